"""Mangles good input. Each fuzzer sets up a world in a folder, and yields a function that tries one case.

A case may be refused with one of foible's own errors. Any other exception is a fault.
"""

import json
from contextlib import contextmanager, suppress

import yaml

from foible import FoibleError, InputError, open_world
from foible.compose.exchange import export_character, import_files
from foible.files.check import check_world
from foible.files.document import Document, value_at
from foible.world.completion import possible_commands
from foible.world.invariants import total_gold, violations
from tests.faults.wandering import contents, demo_copy
from tests.files.test_splicer import any_file, any_path, nudged
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel
from tests.tavern import samples

_PIECES = (
    *"\"'`\\/:;#&*!|>%@,-?[]{}()<.~$ \t\n\r\0\x1b\x85\xa0\u2028\u202e\ufeff\udc80İßǅ²٣½雾😀",
    *(" to ", " for ", " from ", " all ", " me ", " the ", " gold ", " hours", "../", ": ", "- ", "{{", "}}"),
    *("0", "-1", "1e999", "nan", "9" * 19, "9" * 5000, "e\u0301", "self", "null", "<<: ", "&a ", "*a", "---"),
)
_ODD_VALUES = (
    *(
        None,
        True,
        0,
        -1,
        2.5,
        10**30,
        float("inf"),
        float("nan"),
        "",
        " ",
        "7",
        "no",
        "../..",
        "雾",
        "a" * 300,
    ),
    *([], {}, [None], [[]], [{}], {"": None}, {"name": None}, {"a": {"b": [1]}}, ["x", 1], "{{random:}}"),
)


def mangled(chance, text, others=()):
    for _ in range(chance.choice((1, 1, 2, 4))):
        start = chance.randint(0, len(text))
        end = min(start + chance.choice((0, 0, 1, 5, 20)), len(text))
        borrowed = chance.choice(others or [text])
        piece = chance.choice(
            (chance.choice(_PIECES), chance.choice(_PIECES), "", text[start:end] * 3, borrowed[start:][:40])
        )
        text = text[:start] + piece + text[end:]
    return text


def retyped(chance, data):
    """With one value of the wrong kind somewhere in it."""
    if not (data and isinstance(data, dict | list)) or chance.random() < 0.08:
        return chance.choice((*_ODD_VALUES, mangled(chance, str(data))))
    data = data.copy()
    key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[key] = retyped(chance, data[key])
    return data


def _playing(root, reply=lambda _: "Aye.", **options):
    return open_world(root, model=ScriptedModel(reply, extracts=None), appraiser="local", **options)


def _try(world, line):
    with suppress(InputError):
        return world.do_sync(line)


@contextmanager
def commands(folder):
    """What a player types, and the deeds that a model proposes."""
    more = ["wait 3 hours", "give 2 gold to dorota", "summon a courier", "feed dumpling to hen", "pin oom: x"]
    more += ["why dorota", "undo 2", "branch b", "log 3", "event It rains.", "where is hen", "mark notice: x"]
    deeds = ["pay 1 gold to wim", "metric nerve -5", "look: Wet", "condition: Ill", "leave east", "take hats"]
    replies = []
    with _playing(demo_copy(folder), lambda _: replies[-1]) as world:
        gold = total_gold(world.view)

        def case(chance):
            lines = possible_commands(world.view, "wim")
            line = chance.choice(chance.choice((lines, lines, more)))
            line += "Hello." * line.endswith(": ")
            replies[:] = [f"[{mangled(chance, chance.choice(deeds))}]\n{mangled(chance, 'I promise.')} Aye."]
            world.model.requests.clear()
            with suppress(FoibleError):
                turn = world.do_sync(mangled(chance, line, lines) if chance.random() < 0.8 else line)
                assert turn.ok or not turn.changes
            assert (violations(world.view), total_gold(world.view)) == ([], gold)
            assert world.runner.files.problems == []

        yield case


@contextmanager
def locations(folder):
    """Places in code, as typed, and places of any kind, as written in a file."""
    for path, text in {
        "code/app/main.py": "import os\n\ndef run():\n    pass\n",
        "secret.py": "HIDDEN",
    }.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    places = ["@code/", "@code/app/", "@code/app/main.py", "@code/app/main.py:2-4", "@code/../secret.py"]
    places += ["tavern/", "../../quay/ROOM.yml", "characters/jon/inventory", "The Quay", "main.py", "run"]
    verbs = ("go to", "enter", "look at", "look at lines 1-2", "follow import", "search for", "party: review")
    root = make_harbour(folder)
    with _playing(root, lambda _: None, repos={"code": folder / "code"}) as world:

        def case(chance):
            place = chance.choice(places)
            place = mangled(chance, place, places) if chance.random() < 0.8 else place
            if chance.random() < 0.3:
                written = json.dumps({"character": {"name": "Ada", "location": place}})
                (root / "characters/ada/CHARACTER.yml").write_text(written)
                lines = ["where is ada", "summon ada", "look"]
            else:
                lines = [
                    f"{chance.choice(verbs)} {place}",
                    chance.choice(("back", "up", "look", "leave code")),
                ]
            for turn in filter(None, (_try(world, line) for line in lines)):
                assert "HIDDEN" not in turn.text
            world.model.requests.clear()

        yield case


@contextmanager
def splicer(folder):
    """Whatever still parses must be edited exactly, or refused."""
    real = [file.read_text() for file in sorted(demo_copy(folder).rglob("*.yml"))]

    def case(chance):
        text = mangled(chance, chance.choice(real) if chance.random() < 0.3 else any_file(chance))
        with suppress(InputError):
            document = Document.parse(text.encode(errors="replace"))
            for _ in range(3 if isinstance(document.data, dict) else 0):
                path = any_path(chance, document.data)
                remark = (("a",), "A thought.") if chance.random() < 0.3 else None
                document = document.set(path, nudged(chance, value_at(document.data, path)), remark)
                assert _read_afresh(document) == document.data, text

    yield case


def _read_afresh(document):
    try:
        return Document.parse(document.content).data
    except InputError as error:
        return error


@contextmanager
def cards(folder):
    """One that is taken in can be talked to, exported and undone."""
    root = make_harbour(folder)
    first = contents(root)
    with _playing(root) as world:
        own = json.loads(export_character(world, "mara", "json", private=True))
        book = {"entries": {"0": {"key": ["/b.ll/i"], "keysecondary": [], "content": "Cracked.", "order": 1}}}

        def case(chance):
            card = chance.choice((samples.v2(), samples.v3(), samples.DATA, own, book))
            card = retyped(chance, card) if chance.random() < 0.8 else card
            text = samples.as_json(card)
            forms = (text, text, samples.as_zip({"card.json": text}), yaml.safe_dump(card).encode())
            content = chance.choice((*forms, samples.as_png("zTXt", chara={**samples.v2(), "data": card})))
            if chance.random() < 0.3:
                content = mangled(chance, content.decode("latin-1")).encode("latin-1", "replace")
            try:
                (arrival,) = import_files(world, [("card", content)])
            except InputError:
                assert world.history() == []
                return
            try:
                assert world.runner.files.problems == []
                who = arrival.id if arrival.kind == "character" else "mara"
                for line in (f"hello {who}", f"talk to {who}: Ring the bell."):
                    world.do_sync(line)
                assert export_character(world, who, "json")
            finally:
                world.model.requests.clear()
                world.do_sync("undo 9")
            assert contents(root) == first

        yield case


@contextmanager
def world_files(folder):
    """With any one value of the wrong kind, a world can be checked and played."""
    root = demo_copy(folder)
    with _playing(root) as world:
        for line in ("talk to dorota: Your brother has drowned.", "take ledger", "west", "take dumpling"):
            world.do_sync(line)
        files, start = sorted(root.rglob("*.yml")), world.runner.journal.head

        def case(chance):
            file = chance.choice(files)
            sound = file.read_bytes()
            file.write_text(yaml.safe_dump(retyped(chance, yaml.load(sound, yaml.CSafeLoader))))
            try:
                check_world(root)
                for id in world.view.character_ids():
                    json.dumps(world.character(id).as_json(), allow_nan=False)
                rooms = [room.strip("/") for room in world.view.room_paths()]
                _try(
                    world, f"go to {file.parent.name if file.parent.name in rooms else chance.choice(rooms)}"
                )
                for line in chance.choices(possible_commands(world.view, "wim") or ["look"], k=4):
                    _try(world, line + "Hello." * line.endswith(": "))
                for line in ("look", "event The roof falls in.", "Good evening.", "wait 1 day", "reset"):
                    _try(world, line)
            finally:
                world.model.requests.clear()
                world.do_sync(f"undo {len(world.history()) - start}")
                file.write_bytes(sound)

        yield case


FUZZERS = (commands, locations, splicer, cards, world_files)
