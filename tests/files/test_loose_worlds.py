"""Worlds that leave things out, or list them without giving them files."""

import pytest

from foible.cli.app import main
from foible.files.check import check_world
from foible.mind.rules import MindRules
from foible.world.commands import perform


def told(world, line, player="jon"):
    return perform(world.view, player, line, seed=1, rules=MindRules()).text


@pytest.fixture
def roomless(folder):
    return folder(
        "cast",
        {
            "jon/CHARACTER.yml": "name: Jon\ninventory: [rope]\n",
            "ann/CHARACTER.yml": "character:\n  name: Ann\n  location: start/\n",
        },
    )


def test_a_world_with_no_rooms_is_one_place(roomless):
    assert "Here: Ann." in told(roomless, "look")
    for line in ("drop rope", "take rope", "give rope to ann"):
        roomless.do(line)
    assert [item.name for item in roomless.view.character("ann").inventory] == ["rope"]
    assert "location: start/" in roomless.text("ann/CHARACTER.yml")
    assert check_world(roomless.root).problems == []


def test_the_first_room_ends_the_common_place(roomless):
    assert roomless.view.character("ann").place.room == "./"
    roomless.add({"start/ROOM.yml": "name: Start\n"})
    view = roomless.view
    assert (view.character("ann").place.room, view.room("./"), view.start) == ("start/", None, "start/")
    (problem,) = check_world(roomless.root).problems
    assert (problem.file, problem.severity) == ("jon/CHARACTER.yml", "warning")


def test_a_character_at_the_root_is_known_by_its_name(folder):
    assert folder("one", {"CHARACTER.yml": "name: Ann Lee\n"}).view.character_ids() == ["ann-lee"]


@pytest.mark.parametrize(
    ("path", "written", "kind"),
    [
        ("tavern/bo.yml", "relationships:\n  jon: A regular.\n", "character"),
        ("tavern/bo.yml", "name: Bo\npronouns: he/him\n", "character"),
        ("tavern/bo.yml", "bo:\n  name: Bo\n  gold: 3\n", "character"),
        ("characters/bo.yml", "name: Bo\nlocation: tavern/\n", "character"),
        ("tavern/bo.yml", "name: Bo\nweight: 3\n", "thing"),
        ("tavern/bo.yml", "persona:\n  name: Bo\n  pronouns: he/him\n", None),
        ("tavern/BO.yml", "name: Bo\nmood: dark\n", None),
        ("characters/jon/bo.yml", "relationships:\n  mara: A friend.\n", None),
        ("tavern/relationships.yml", "relationships:\n  mara: A friend.\n", None),
    ],
)
def test_a_file_with_no_known_root_is_told_by_its_fields(world, path, written, kind):
    view = world.add({path: written}).view
    assert (len(view.character_ids()) == 3) == (kind == "character")
    assert ("Bo" in told(world, "look")) == bool(kind)


def test_check_names_a_file_that_is_nothing_and_not_an_npc_at_home(world):
    world.add({"tavern/bo.yml": "name: Bo\n", "tavern/cy.yml": "npc: {name: Cy}\n"})
    assert [problem.file for problem in check_world(world.root).problems] == ["tavern/bo.yml"]


@pytest.mark.parametrize("listed", ["[cy]", "[../characters/cy/]", "{host: {reference: ../characters/cy/}}"])
def test_a_room_places_those_it_lists_unless_they_say_otherwise(world, listed):
    world.add({"characters/cy/CHARACTER.yml": "name: Cy\n"}).open()
    world.add({"quay/ROOM.yml": f"name: Quay\nnpcs: {listed}\nresidents: [mara]\n"})
    assert [one.id for one in world.view.characters_in("quay/")] == ["cy"]
    assert world.view.room("quay/").features == ()


def test_what_a_room_lists_without_a_file_can_be_looked_at(world):
    room = """\
        name: The Lantern
        objects:
          - lamp.yml
          - lost.yml
          - a rusty spoon
          - {name: Trapdoor, hidden: true}
          - dartboard: Full of holes.
        npcs:
          old_salt: {description: Asleep.}
        """
    world.add({"tavern/ROOM.yml": room})
    assert "Around you: a rusty spoon, dartboard, old salt." in told(world, "look")
    assert told(world, "look at dartboard") == "dartboard\nFull of holes."
    assert "only be looked at" in told(world, "take spoon")


def test_a_container_shows_what_is_neither_secret_nor_locked_away(world):
    contents = "contents: {top: [{name: Pear, description: Ripe.}, lamp.yml], secret: [a will]}"
    world.add({"tavern/box.yml": f"object:\n  name: Box\n  {contents}\n"})
    assert told(world, "examine box") == "Box\nIt holds: Pear."
    assert told(world, "look at pear") == "Pear\nRipe."
    world.add({"tavern/box.yml": f"object:\n  name: Box\n  locked: true\n  {contents}\n"})
    assert "Pear" not in told(world, "examine box") + told(world, "look at pear")


def test_a_guard_is_shown_and_stops_nobody(world):
    world.add(
        {"tavern/ROOM.yml": "exits:\n  east: {to: ../quay/, guard: Pilots only, guard_js: return false}"}
    )
    assert told(world, "go east").startswith("Pilots only. Nobody stops you.\nThe quay")


@pytest.mark.parametrize("said", ["portable: false, location: quay/", "location: [quay/, tavern/]"])
def test_reset_leaves_what_its_author_placed(world, said):
    world.add({"tavern/bell.yml": f"object: {{name: Bell, {said}}}\n"})
    assert world.do("reset") == []


def test_reset_finds_a_real_world_at_home(adventure):
    assert list(adventure.view.strays()) == []


def test_an_instance_inherits_from_a_template_that_is_written_later(world):
    world.add({"tavern/jar.yml": "object:\n  dispenser: true\n  instance_template: cookie\n"})
    world.do("take cookie")
    world.add({"prototypes/cookie.yml": "object:\n  name: cookie\n  description: Oat.\n"})
    assert world.view.thing("characters/jon/cookie-1.yml").description == "Oat."


def test_a_dispenser_that_names_nothing_gives_what_it_is_named_after(world):
    world.add({"tavern/soda.yml": "object: {name: Soda Machine, type: dispenser}\n"})
    assert told(world, "take soda") == "You take the soda from the Soda Machine."


def test_remarks_for_programmers_are_no_thoughts(world):
    written = """\
        inherits:
          - skills/character  # A character in the adventure
        # I am more than my ancestry.
        character:
          name: Cy
          id: cy  # Must be unique
          emoji: 🐱
          #   🐱 — cats
          gold: 1  # My last coin.
        """
    world.add({"tavern/cy.yml": written})
    assert world.view.character("cy").thoughts == ("I am more than my ancestry.", "My last coin.")


def test_a_player_can_play_their_own_card(world):
    world.add({"characters/jon/CARD.yml": "advertisements: {SUMMON: {description: Old habits}}\n"})
    assert told(world, "summon jon") == "Jon plays SUMMON.\nOld habits."


def test_check_folds_warnings_that_are_alike(world, capsys):
    exits = "".join(f"  way{number}: ../gone{number}/\n" for number in range(30))
    world.add({"quay/ROOM.yml": f"exits:\n{exits}", "tavern/bad.yml": 'motto: "Onward" (wearily)\n'})
    assert main(["check", str(world.root)]) == 1
    first, *warnings, summary = capsys.readouterr().out.splitlines()
    assert "bad.yml:1: error" in first and len(warnings) == 5 and "the 25 not shown" in summary
    main(["check", str(world.root), "--all"])
    assert len(capsys.readouterr().out.splitlines()) == 32


def test_files_can_be_made_in_a_room_at_the_root(folder):
    world = folder(
        "hut",
        {
            "ROOM.yml": "name: Hut\n",
            "jon.yml": "player: {name: Jon, inventory: [rope]}\n",
            "jar.yml": "object: {dispenser: true, instance_template: bun}\n",
        },
    )
    for line in ("drop rope", "take bun", "drop bun"):
        world.do(line)
    assert [thing.path for thing in world.view.things_in("./")] == ["bun-1.yml", "jar.yml", "rope.yml"]


@pytest.mark.parametrize(
    "inventory",
    [
        "[cane, {item: dagger, hidden: true}]",
        "[cane, {item: dagger, Concealed: 'yes'}]",
        "{carried: [cane], secret_stash: [dagger]}",
    ],
)
def test_what_is_carried_in_secret_is_not_seen(world, inventory):
    world.add({"tavern/cy.yml": f"npc:\n  name: Cy\n  inventory: {inventory}\n"})
    assert "Carrying: cane." in told(world, "examine cy")
    assert not any("Cy" in told(world, f"{verb} dagger") for verb in ("look at", "take", "where is"))
    assert "dagger" in told(world, "inventory", "cy")
    world.do("give dagger to jon", "cy")
    assert [item.name for item in world.view.character("cy").inventory] == ["cane"]


def test_a_hidden_object_is_not_listed_until_it_has_been_moved(world):
    world.add({"tavern/key.yml": "object: {name: Key, hidden: true}\n"})
    assert "Key" not in told(world, "look")
    for line in ("take key", "go east", "drop key"):
        world.do(line)
    assert "Key" in told(world, "look")
