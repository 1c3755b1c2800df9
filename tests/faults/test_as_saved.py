"""A whole world, saved as editors and people save files, plays as the clean one does."""

import asyncio
import random
import re
import sys
import unicodedata

import pytest
import yaml

from foible.files.check import check_world
from tests.faults.wandering import Wanderer, contents, demo_copy
from tests.support.harbour import make_harbour

NUMBER = re.compile(r"(?<=: )-?\d+(?:\.\d+)?(?=\s*(?:[,}#]|$))", re.MULTILINE)
KEY = re.compile(
    r"^ *(?:character|room|object|player|name|location|gold|inventory|exits|portable|description|needs"
    r"|relationships|aliases|want|flaw|mood|dispenser|locked|prototype|advertisements):",
    re.MULTILINE,
)
SAVED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": lambda text: text.rstrip("\n"),
    "document marks": lambda text: f"---\n{text}...\n",
    "numbers in quotes": lambda text: NUMBER.sub(lambda number: f'"{number[0]}"', text),
    "flags in words": lambda text: text.replace(": true", ": Yes").replace(": false", ': "FALSE"'),
    "capitals": lambda text: KEY.sub(lambda key: key[0].title(), text),
    "empty values": lambda text: re.sub(r"(?m)^(  name: .*)$", r"\1\n  notes:\n  tags: ~", text, count=1),
}


def story(root, steps=None):
    """What 60 seeded commands say, and everyone's state after them."""
    chance, said = random.Random(2), []
    with Wanderer(root) as wanderer:
        world, played = wanderer.world, []
        for step in steps or (wanderer.choose(chance) for _ in range(60)):
            played.append(step)
            said.append(asyncio.run(wanderer.play(step)).text)
        return played, said, [world.character(id).as_json() for id in sorted(world.view.character_ids())]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return story(demo_copy(tmp_path_factory.mktemp("clean")))


@pytest.mark.parametrize("how", SAVED)
def test_every_file_saved_so_plays_alike(clean, tmp_path, how):
    root = demo_copy(tmp_path)
    before = contents(root)
    for file in root.rglob("*.yml"):
        file.write_bytes(SAVED[how](file.read_text(encoding="utf-8")).encode())
    assert contents(root) != before and check_world(root).ok
    assert story(root, clean[0]) == clean
    for file in filter(lambda file: file.relative_to(root).as_posix() in before, root.rglob("*.yml")):
        text = file.read_bytes().decode()
        assert yaml.load(text.removeprefix("\ufeff"), yaml.CSafeLoader)
        assert text.startswith("\ufeff") == (how == "BOM")
        assert ("\n" in text.replace("\r\n", "")) == (how not in ("CRLF", "CR"))


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
def test_accents_and_chinese_in_names_and_paths(play, tmp_path, on_disk):
    files = {
        "雾港 café/ROOM.yml": "room:\n  name: 雾港\n  exits:\n    北: ../Tavern\n",
        "雾港 café/théière.YAML": "object:\n  name: théière\n  portable: true\n",
        "characters/zoë/Character.yml": "character:\n  name: Zoë 李\n  location: 雾港 Café\n  gold: '3'\n",
    }
    files = {unicodedata.normalize(on_disk, path): text for path, text in files.items()}
    root = make_harbour(tmp_path / "我的 世界", **files)
    before, world = contents(root), play(folder=root, player="ZOË")
    for line in ("take THÉIÈRE", "go 北", "give théière to mara", "give 3 gold to mara", "say 你好", "reset"):
        assert world.do_sync(line).ok, line
    assert world.character("mara").gold == 15 and check_world(root).ok
    assert world.do_sync("undo 9").ok and contents(root) == before


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "gbk"])
def test_another_encoding_is_named_and_never_written(play, root, encoding):
    file = root / "characters/tom/CHARACTER.yml"
    file.write_bytes(saved := "character:\n  name: René\n  location: tavern/\n".encode(encoding))
    (problem,) = check_world(root).problems
    assert problem.file == "characters/tom/CHARACTER.yml" and "UTF-8" in problem.message
    assert play().do_sync("event The roof falls in.").ok and file.read_bytes() == saved


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_folder_name_in_another_encoding_is_named(play, root):
    (root / "characters/tom").rename(root / "characters/ren\udce9")
    assert "Rename it" in check_world(root).problems[0].message
    assert play().do_sync("event The roof falls in.").ok
