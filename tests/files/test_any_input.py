"""Whatever is typed into whichever field, the world opens, plays, and reads the same as when reopened."""

import random

import pytest

from foible.files.check import check_world
from foible.files.emit import dump
from foible.files.store import WorldFiles
from foible.world import changes as change
from foible.world.values import Item, Memory, Place, Relationship

WORDS = """
name id location home home_room elsewhere inventory gold relationships memories mind mood metric needs
sims sims_traits mind_mirror about look description want role roles age aliases ontology inherits
prototype type inventory_capacity advertisements exits to lock dispenser instance_template carried_as
dropped_by annotations player character score bond notes text item source ref refs current self jon
weight hunger story_minutes
"""
KEYS = WORDS.split()
SCALARS = [
    *(
        None,
        True,
        0,
        -5,
        2.5,
        10**17,
        "",
        "x",
        "12",
        "nowhere",
        "..",
        "/",
        "a\0b",
        "github:",
        "@r/f.py:1",
        "#",
    ),
    *("jon", "mara", "a", "quay/", "tavern", "loft/", "quay/a.yml", "b.yml", "tavern/lamp.yml", "inventory"),
    *("characters/jon/inventory", "quay/a/inventory", "characters/mara/", "../../x.yml", "~/x", "dispenser"),
]
ROOTS = {
    "characters/mara/CHARACTER.yml": "character",
    "characters/mara/CARD.yml": "card",
    "characters/mara/x.yml": "object",
    "quay/a.yml": "character",
    "quay/b.yml": "object",
    "tavern/lamp.yml": "object",
    "loft/ROOM.yml": "room",
    "ADVENTURE.yml": "player",
    "CHARACTERS.yml": "mara",
}


def junk(chance, depth=0):
    kind = chance.randrange(5 if depth < 3 else 3)
    if kind < 3:
        return chance.choice(SCALARS)
    items = [junk(chance, depth + 1) for _ in range(chance.randrange(4))]
    return items if kind == 3 else {chance.choice(KEYS): item for item in items}


def everything(view):
    people = [view.character(id) for id in view.character_ids()]
    rooms = [(view.room(path), view.things_in(path), view.characters_in(path)) for path in view.room_paths()]
    return people, rooms, list(view.strays()), view.title, view.now, view.start


def some_changes(person):
    yield from (change.ItemLost(person.id, item, "") for item in person.inventory[:1])
    yield change.ItemGained(person.id, Item("stone"), "")
    yield change.CharacterMoved(person.id, Place("quay/"), "")
    yield change.GoldChanged(person.id, 3, "")
    yield change.RelationshipChanged(person.id, "jon", Relationship(50), "")
    yield change.Remembered(person.id, Memory("It rained.", at=1), "")
    yield change.NeedsChanged(person.id, {"hunger": 1}, 1, "")
    yield change.TimePassed(9, "")


@pytest.mark.parametrize("seed", range(3))
def test_any_value_in_any_field(world, seed):
    chance, files = random.Random(seed), world.files
    for _ in range(60):
        path = chance.choice(list(ROOTS))
        keys = chance.sample(KEYS, 12) + chance.sample(["location", "inventory", "id", "prototype"], 2)
        world.add({path: dump({ROOTS[path]: {"name": "N"} | {key: junk(chance) for key in keys}})})
        if chance.random() < 0.1:
            (world.root / path).unlink()
        check_world(world.root)
        with WorldFiles.open(world.root, untouched=True) as afresh:
            assert everything(world.view) == everything(afresh.draft())
            assert files.player == afresh.player
        person = chance.choice(everything(world.view)[0])
        world.commit(*some_changes(person))
        assert "It rained." in str(world.view.character(person.id).memories)
        assert (world.view.character(person.id).gold, world.view.now) == (3, 9)
