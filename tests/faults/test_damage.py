"""A `.foible/` that is deleted, damaged, or made up by whoever the world came from."""

import random
import shutil
import sqlite3
import struct
import zlib
from contextlib import closing, suppress

import pytest

from foible import FoibleError, InputError
from foible.cli.app import main
from foible.files.store import FileEdit
from foible.history import edits
from foible.history.database import PATH
from tests.faults.children import in_child
from tests.support.harbour import snapshot

STORY = ("take lamp", "branch side", "talk to mara: Your brother has drowned.", "scene 2", "retry")
USES = ("why mara", "log", "scene 1", "talk to mara: Who drowned?", "retry", "branch main", "undo 9")


@pytest.fixture
def journal(play, root):
    with play() as world:
        for command in STORY:
            assert world.do_sync(command).ok
    return root / PATH


def tamper(journal, script, *values):
    with closing(sqlite3.connect(journal, isolation_level=None)) as db:
        db.execute(script, values) if values else db.executescript(script)


def use_and_play_on(world):
    """Any use may be refused in one line, and then play goes on."""
    for command in USES:
        try:
            world.do_sync(command)
        except FoibleError as error:
            assert "\n" not in str(error)
    with suppress(FoibleError):
        world.character("mara").recall("brother")
    gold = world.character("mara").gold
    assert world.do_sync("give 1 gold to mara").ok and world.character("mara").gold == gold + 1
    assert world.do_sync("undo").ok and world.character("mara").gold == gold


def spoil(journal, how):
    content = journal.read_bytes()
    third = len(content) // 3
    if how == "folder deleted":
        shutil.rmtree(journal.parent)
    elif how == "file deleted":
        journal.unlink()
    elif how == "emptied":
        journal.write_bytes(b"")
    elif how == "truncated":
        journal.write_bytes(content[: third + 7])
    elif how == "overwritten":
        journal.write_bytes(content[:third] + b"\xfe" * third + content[2 * third :])
    else:
        tamper(journal, how)


HARMS = ("folder deleted", "file deleted", "emptied", "truncated", "overwritten", "DROP TABLE percepts")


@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("when", ["before", "during"])
def test_play_outlives_its_journal(play, journal, how, when):
    if when == "during":
        world = play()
        world.do_sync("give 1 gold to tom")
    in_child(lambda: spoil(journal, how))
    use_and_play_on(world if when == "during" else play())
    use_and_play_on(play())


@pytest.mark.parametrize("how", ["folder deleted", "file deleted"])
def test_a_journal_deleted_while_the_model_thinks_costs_no_turn(play, journal, how):
    world = play(lambda _: spoil(journal, how) or "[pay 1 gold to Jon]\nHere.")
    assert world.do_sync("talk to mara: Pay up.").ok
    assert (world.character("jon").gold, len(play().history()), len(world.model.requests)) == (10, 1, 1)


def test_an_older_copy_may_be_put_back(play, journal):
    older = journal.with_name("older")
    shutil.copyfile(journal, older)
    world = play()
    world.character("tom").remember("The cellar floods.")
    with closing(sqlite3.connect(older)) as source, closing(sqlite3.connect(journal)) as target:
        source.backup(target)
    use_and_play_on(world)


@pytest.mark.parametrize(
    "nonsense",
    [
        "PRAGMA user_version = 0",
        "PRAGMA user_version = -1",
        "ALTER TABLE turns DROP COLUMN seed",
        "DROP TABLE state; CREATE VIEW state AS"
        " WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n",
        "CREATE TRIGGER t AFTER UPDATE ON state BEGIN DELETE FROM turns; END",
        "DELETE FROM state",
        "UPDATE state SET head = 'x'",
        "UPDATE state SET head = 99, settled = 99",
        "UPDATE state SET moves = 9223372036854775807",
        "INSERT INTO turns (id, parent) VALUES (9000000000000, 1)",
        "DELETE FROM turns WHERE id = 2",
        "UPDATE turns SET parent = id",
        "UPDATE turns SET parent = 'x'",
        "UPDATE turns SET edits = 'text'",
        "UPDATE turns SET edits = substr(edits, 1, 40)",
        "UPDATE turns SET command = CAST(x'ff' AS TEXT)",
        "UPDATE turns SET details = '[]'",
        "UPDATE turns SET details = json_set(details, '$.passages', json('[[1]]'), '$.beat', 3)",
        "UPDATE turns SET details = json_set(details, '$.answers', json('{\"reply of mara\": 1}'))",
        'UPDATE turns SET details = replace(details, \'"emotion": "\', \'"emotion": "x\')',
        "UPDATE turns SET details = replace(hex(zeroblob(50000)), '0', '[')",
        "UPDATE percepts SET memory = 5.5, news = NULL, weight = 'x', at = x'00'",
        "UPDATE exchanges SET told = '{\"a\": 1}'",
        "UPDATE exchanges SET kept = -1",
        "UPDATE feelings SET details = json_set(details, '$.steps[0].more', 1)",
        "UPDATE feelings SET details = json_remove(details, '$.reading.situation')",
        "UPDATE branches SET tip = 99",
        "UPDATE branches SET name = NULL",
    ],
)
def test_nonsense_in_a_journal_gets_one_line(play, journal, nonsense):
    tamper(journal, nonsense)
    use_and_play_on(play())


def test_so_do_stray_bytes(play, root, journal, tmp_path):
    chance, sound = random.Random(0), journal.read_bytes()
    used = [place for place, byte in enumerate(sound) if byte]
    for trial in range(12):
        copy, content = shutil.copytree(root, tmp_path / str(trial)), bytearray(sound)
        for place in chance.sample(used[100:], 3):
            content[place] = chance.randrange(256)
        (copy / PATH).write_bytes(content)
        use_and_play_on(play(folder=copy))


def forged(*files):
    """Edits that make these files, packed without the checks that foible's own go through."""
    parts = (struct.pack("<IiiI", len(path), -1, 1, 0) + path.encode() + b"x" for path in files)
    return zlib.compress(b"".join(parts))


@pytest.mark.parametrize("settled", [True, False])
@pytest.mark.parametrize(
    "path",
    ["../x.yml", "{beside}/x.yml", "door/x.yml", ".git/hooks/pre-commit", "../home/.profile", "../home/a.sh"],
)
def test_a_journal_cannot_write_outside_the_world(play, root, journal, tmp_path, path, settled):
    (tmp_path / "home").mkdir()
    (root / "door").symlink_to(tmp_path)
    (root / "begun.txt").write_text("x")
    packed = forged("begun.txt" if not settled else "new.txt", path.format(beside=tmp_path))
    tamper(journal, "INSERT INTO turns SELECT 99, head, '', '', 0, 0, '{}', ? FROM state", packed)
    tamper(journal, "INSERT INTO branches VALUES ('trap', 99)" if settled else "UPDATE state SET head = 99")
    before = snapshot(tmp_path)
    with suppress(InputError, FoibleError):
        play(homes=[tmp_path / "home"]).do_sync("branch trap")
    assert snapshot(tmp_path) == before and not (root / ".git").exists()


@pytest.mark.parametrize(
    "name", ["journal.sqlite-wal", "journal.sqlite-shm", "journal.new", "lock", ".gitignore"]
)
@pytest.mark.parametrize("has_journal", [True, False])
def test_a_link_beside_the_journal_leads_no_write_outside(root, journal, tmp_path, capsys, name, has_journal):
    (tmp_path / "mine.txt").write_text("mine")
    (journal.parent / name).unlink(missing_ok=True)
    (journal.parent / name).symlink_to(tmp_path / "mine.txt")
    if not has_journal:
        journal.unlink()
    main(["do", str(root), "give 1 gold to tom"])
    assert (tmp_path / "mine.txt").read_text() == "mine" and capsys.readouterr().err.count("\n") <= 1


def test_a_rollback_file_cannot_name_a_file_to_delete(play, journal, tmp_path):
    """SQLite deletes the `super-journal` that a rollback file names at its end."""
    (tmp_path / "mine.txt").write_text("mine")
    magic, name = bytes.fromhex("d9d505f920a163d7"), bytes(tmp_path / "mine.txt")
    header = magic + struct.pack(">5I", 0, 0, journal.stat().st_size // 4096, 512, 4096)
    ending = struct.pack(">I", 2**18 + 1) + name + struct.pack(">2I", len(name), sum(name)) + magic
    journal.with_name("journal.sqlite-journal").write_bytes(header.ljust(512, b"\0") + ending)
    use_and_play_on(play())
    assert (tmp_path / "mine.txt").exists()


def test_a_turn_past_the_limit_is_neither_written_nor_read(play, root, monkeypatch):
    packed = edits.pack([FileEdit("a.txt", None, bytes(2000))])
    monkeypatch.setattr(edits, "LARGEST_TURN", 1000)
    with pytest.raises(InputError, match="damaged"):
        list(edits.unpack(packed))
    with pytest.raises(InputError, match="one turn may change"):
        play().add_files({"a.txt": bytes(2000)}, "add")
    assert not (root / "a.txt").exists()


@pytest.mark.parametrize(
    "content", [b"", b"\xff" * 99, b'0\n{"../x.yml": [[], "", []]}', b"0\n" + b"[" * 9999]
)
def test_a_spoilt_cache_is_passed_over(play, root, content):
    (root / ".foible/cache").mkdir(parents=True)
    (root / ".foible/cache/files.json").write_bytes(content)
    assert sorted(play().view.character_ids()) == ["ada", "jon", "mara", "tom"]
