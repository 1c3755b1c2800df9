import os
import shutil
import subprocess

import pytest

from foible.errors import FoibleError, InputError
from foible.files.document import Document
from foible.files.store import FileEdit
from foible.world.changes import CharacterMoved, GoldChanged
from foible.world.values import Place

MARA = "characters/mara/CHARACTER.yml"


@pytest.fixture(params=["told by the kernel", "comparing"])
def watched(world, request):
    world.open(watch=request.param != "comparing")
    return world


@pytest.fixture
def parses(monkeypatch):
    found, parse = [], Document.parse
    monkeypatch.setattr(Document, "parse", lambda content: found.append(content) or parse(content))
    return found


def git(directory, *words):
    command = ["git", "-C", directory, "-c", "user.name=a", "-c", "user.email=a@example.com", *words]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def repository(directory):
    git(directory, "init", "-q")
    git(directory, "add", ".")
    git(directory, "commit", "-qm", "first")


def present(world, room):
    return [one.id for one in world.view.characters_in(room)]


def test_an_edit_of_the_same_size_in_the_same_instant_is_seen(watched):
    for gold in range(13, 30):
        assert watched.view.character("mara").gold == gold - 1
        watched.add({MARA: watched.text(MARA).replace(str(gold - 1), str(gold))})


def test_new_moved_and_deleted_files_and_folders_are_seen(watched):
    watched.add({"loft/deep/ROOM.yml": "name: Deep", "loft/deep/owl.yml": "character: {name: Owl}"})
    assert present(watched, "loft/deep/") == ["owl"]
    (watched.root / "loft").rename(watched.root / "attic")
    assert (present(watched, "loft/deep/"), present(watched, "attic/deep/")) == ([], ["owl"])
    watched.add({"attic/deep/owl.yml": "character: {name: Owl, location: cellar/}"})
    assert present(watched, "attic/deep/") == ["owl"]
    watched.add({"cellar/ROOM.yml": "name: Cellar"})
    assert present(watched, "cellar/") == ["owl"]
    shutil.rmtree(watched.root / "attic")
    assert watched.view.character_ids() == ["jon", "mara"]


def test_a_git_checkout_is_seen(watched):
    repository(watched.root)
    watched.do("take lamp")
    watched.do("go east")
    git(watched.root, "checkout", "-q", ".")
    assert present(watched, "tavern/") == ["jon", "mara"]
    assert [thing.name for thing in watched.view.things_in("tavern/")] == ["Brass lamp"]


def test_a_world_replaced_whole_is_seen(watched, tmp_path):
    shutil.copytree(watched.root, tmp_path / "saved")
    watched.do("go east")
    shutil.rmtree(watched.root)
    assert watched.view.character_ids() == []
    shutil.copytree(tmp_path / "saved", watched.root)
    assert present(watched, "tavern/") == ["jon", "mara"]


@pytest.mark.parametrize("broken", ['character:\n  name: "Mara" Voss\n', "", "- a list\n"])
def test_a_broken_file_is_reported_skipped_and_never_written(watched, broken):
    sound = watched.text(MARA)
    assert watched.add({MARA: broken}).view.character("mara") is None
    assert [(problem.file, problem.severity) for problem in watched.files.problems] == [(MARA, "error")]
    with pytest.raises(FoibleError):
        watched.commit(GoldChanged("mara", 1, ""))
    assert watched.text(MARA) == broken and not watched.view.is_free(MARA)
    assert watched.add({MARA: sound}).view.character("mara").gold == 12


def test_a_pipe_with_a_yaml_name_does_not_hang(world):
    os.mkfifo(world.root / "tavern" / "pipe.yml")
    assert "not a plain file" in world.files.problems[0].message


def test_opening_and_looking_write_nothing(world):
    before = world.snapshot()
    assert world.do("look") == [] and world.snapshot() == before


def test_a_write_keeps_the_mode_parses_nothing_and_clears_an_interrupted_one(world, parses):
    (world.root / MARA).chmod(0o600)
    world.add({"characters/mara/.CHARACTER.yml.foible-tmp": "half"}).open()
    parses.clear()
    world.commit(GoldChanged("mara", 1, ""))
    assert world.view.character("mara").gold == 1 and parses == []
    assert [(one.name, one.stat().st_mode & 0o777) for one in (world.root / MARA).parent.iterdir()] == [
        ("CHARACTER.yml", 0o600)
    ]


@pytest.mark.parametrize("locked", [MARA, "characters/mara"])
def test_read_only_is_refused_before_anything_is_written(world, locked):
    (world.root / locked).chmod(0o555)
    with pytest.raises(FoibleError, match="read-only"):
        world.commit(GoldChanged("jon", 1, ""), GoldChanged("mara", 1, ""))
    assert world.view.character("jon").gold == 10
    (world.root / locked).chmod(0o755)


@pytest.mark.parametrize(
    "path",
    [
        *(
            "../beside/x.yml",
            "tavern/../../beside/x.yml",
            "door/x.yml",
            "door/new/y.yml",
            "link.yml",
            "{beside}/x.yml",
        ),
        *(
            ".git/config",
            "tavern/.GIT/hooks/x",
            "inner/config",
            "github:a/b/x.yml",
            "a\0b",
            "..\\beside\\x.yml",
        ),
    ],
)
def test_no_path_leads_outside(world, folder, path):
    beside = folder("beside", {"x.yml": "character: {name: Spy}"})
    world.add({".git/config": ""})
    for name, target in {"door": beside.root, "link.yml": beside.root / "x.yml", "inner": ".git"}.items():
        (world.root / name).symlink_to(target)
    path, before = path.format(beside=beside.root), beside.snapshot()
    with pytest.raises(InputError):
        world.files.read(path)
    for content in (b"x", None):
        with pytest.raises(InputError):
            world.files.write([FileEdit(path, None, content)])
    assert beside.snapshot() == before and world.view.character_ids() == ["jon", "mara"]


def crowded(world):
    return world.add({f"quay/n{n}.yml": f"character: {{name: N{n}, location: quay/}}" for n in range(60)})


def test_reopening_parses_only_what_changed(world, parses):
    crowded(world).open()
    world.add({"quay/n1.yml": "character: {name: N1, location: tavern}"})
    parses.clear()
    world.open()
    assert len(parses) == 1 and present(world, "tavern/") == ["jon", "mara", "n1"]


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-9], lambda b: b.replace(b"quay/", b"../x/"), lambda b: b"\xff"]
)
def test_a_damaged_cache_counts_as_none(world, damage):
    crowded(world).open()
    cache = world.root / ".foible/cache/files.json"
    cache.write_bytes(damage(cache.read_bytes()))
    assert len(world.open().draft().characters_in("quay/")) == 60


def test_a_read_only_world_opens(world):
    crowded(world).root.chmod(0o555)
    assert len(present(world, "quay/")) == 60 and not (world.root / ".foible").exists()
    world.root.chmod(0o755)


@pytest.mark.parametrize("named_by", ["stub", "story", "symlink"])
def test_an_outside_home_is_used_once_allowed(world, folder, named_by):
    guests = folder("guests", {"ida/CHARACTER.yml": "character:\n  name: Ida\n  location: quay/\n"})
    if named_by == "symlink":
        (world.root / "characters/ida").symlink_to(guests.root / "ida")
        world.add({"ADVENTURE.yml": "player: {character: characters/ida/}"})
    else:
        path = "characters/ida.yml" if named_by == "stub" else "ADVENTURE.yml"
        world.add({"ADVENTURE.yml": ""}).add({path: "player: {home: ../guests/ida/}"})
    assert world.view.character("ida") is None and world.files.wanted_homes == [str(guests.root / "ida")]
    assert world.open(homes=world.files.wanted_homes).player == "ida"
    world.do("go west", "ida")
    assert "location: tavern/" in guests.text("ida/CHARACTER.yml")
    guests.add({"ida/CHARACTER.yml": "character: {name: Ida, gold: 7}"})
    assert world.view.character("ida").gold == 7


def test_one_character_keeps_its_state_in_two_worlds(world, folder):
    world.add({"tavern/jar.yml": "object: {name: Jar, dispenser: true, instance_template: bun}"})
    world.do("take lamp")
    world.do("take bun")
    story = "player: {character: ../harbour/characters/jon/, location: field/}"
    farm = folder(
        "farm", {"ADVENTURE.yml": story, "field/ROOM.yml": "exits: {in: ../barn/}", "barn/ROOM.yml": ""}
    )
    farm.open(homes=[world.root / "characters"])
    assert [item.name for item in farm.view.character("jon").inventory] == ["lamp", "bun"]
    for line in ("go in", "drop lamp", "take lamp"):
        farm.do(line)
    jon = world.view.character("jon")
    assert jon.place == Place("tavern/")
    assert {item.thing for item in jon.inventory} == {"tavern/lamp.yml", "characters/jon/bun-1.yml"}
    world.commit(CharacterMoved("jon", Place("quay/"), ""))
    farm.add({"ADVENTURE.yml": story})
    assert (present(world, "quay/"), present(farm, "barn/")) == (["jon"], ["jon"])


def test_a_github_home_is_cloned_when_allowed_and_never_pushed(world, folder, tmp_path, monkeypatch):
    origin = folder("hub/ann/people", {"don.yml": "character:\n  name: Don\n  gold: 1\n"})
    repository(origin.root)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name, value in {
        "COUNT": "1",
        "KEY_0": f"url.{tmp_path}/hub/.insteadOf",
        "VALUE_0": "https://github.com/",
    }.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    world.add({"characters/don.yml": "character:\n  home: github:ann/people/don.yml\n  location: quay/\n"})
    assert world.files.wanted_homes == ["github:ann/people"] and not (tmp_path / "cache").exists()
    world.open(homes=["github:ann/people"])
    assert present(world, "quay/") == ["don"]
    assert world.commit(GoldChanged("don", 5, ""))[0].path == "github:ann/people/don.yml"
    assert world.open(homes=["github:ann/people"]).draft().character("don").gold == 5
    assert "gold: 1" in git(origin.root, "show", "HEAD:don.yml") and "gold: 1" in origin.text("don.yml")
    world.add({"characters/don.yml": "character: {home: 'github:ann/missing/don.yml'}"})
    assert "could not be cloned" in world.open(homes=["github:ann/missing"]).problems[0].message


def test_comparing_sees_what_a_command_touches_in_a_world_too_large_to_compare_whole(world, monkeypatch):
    monkeypatch.setattr("foible.files.scanner._FOLDERS_A_CALL", 0)
    world.open(watch=False)
    assert present(world, "tavern/") == ["jon", "mara"] and world.view.room("quay/").name == "The quay"
    world.add({MARA: "character: {name: Mara, location: quay/}", "quay/ROOM.yml": "name: The mole"})
    world.add({"tavern/oar.yml": "object: {name: Oar}"})
    view = world.view
    assert [one.id for one in view.characters_in("tavern/")] == ["jon"]
    assert (view.room("quay/").name, len(view.things_in("tavern/"))) == ("The mole", 2)
