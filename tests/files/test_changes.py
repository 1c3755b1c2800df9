import difflib
import random
from dataclasses import replace

import pytest

from foible.errors import ConflictError, InputError
from foible.files.store import FileEdit
from foible.mind.reading import Emotion, Reading, SituationProfile
from foible.mind.rules import MindRules
from foible.mind.seed import mind_of
from foible.mind.update import feel
from foible.world import changes as change
from foible.world.commands import perform
from foible.world.values import Advertisement, Capacity, Character, Item, Memory, Place, Relationship

JON, MARA = "characters/jon/CHARACTER.yml", "characters/mara/CHARACTER.yml"


def changed_lines(edit):
    lines = difflib.unified_diff(edit.before.decode().splitlines(), edit.after.decode().splitlines(), n=0)
    return [line for line in list(lines)[2:] if line[0] in "+-"]


def moved(character, emotion, strength, now=1):
    reading = Reading(emotion, strength, SituationProfile(adversity=0.7, negativity=0.9))
    mind = feel(mind_of(character), reading, f'News: "the boat" # {now}', now)[0]
    return change.MindChanged(character.id, mind, emotion.value, f"Thought {now}.", "news")


def test_a_move_edits_one_line_and_then_each_mirror(world):
    world.add({"CHARACTERS.yml": "solo:\n  jon:\n    location: tavern/  # usually\n"})
    edits = world.do("go east")
    assert edits[0].path == JON
    assert {edit.path: changed_lines(edit)[1:] for edit in edits} == {
        JON: ["+  location: quay/"],
        "ADVENTURE.yml": ["+  location: quay/   # a mirror"],
        "CHARACTERS.yml": ["+    location: quay/  # usually"],
    }


def test_a_draft_shows_its_changes_to_nobody_else(world):
    before, draft = world.snapshot(), world.view
    draft.apply([change.CharacterMoved("mara", Place("quay/"), ""), change.TimePassed(30, "")])
    assert ([one.id for one in draft.characters_in("quay/")], draft.now) == (["mara"], 30)
    assert (world.view.characters_in("quay/"), world.view.now, world.snapshot()) == ([], 0, before)


def test_an_overlay_moves_makes_and_removes(world):
    overlay = {"tavern/lamp.yml": None, MARA: None, "quay/new.yml": b"character: {name: New}"}
    assert len(world.view.things_in("tavern/")) == 1
    branch = world.files.draft(overlay)
    assert (branch.things_in("tavern/"), branch.character_ids()) == ([], ["jon", "new"])
    branch.apply([change.GoldChanged("new", 3, "")])
    assert branch.edits() == [
        FileEdit("quay/new.yml", overlay["quay/new.yml"], b"character: {name: New, gold: 3}")
    ]
    assert world.view.character_ids() == ["jon", "mara"]


def test_an_edit_starts_from_what_the_draft_read(world):
    draft, read = world.view, world.text(MARA).encode()
    gold = draft.character("mara").gold
    world.add({MARA: read.replace(b"12", b"99")}).files.refresh()
    draft.apply([change.GoldChanged("mara", gold + 1, "")])
    assert draft.edits()[0].before == read != world.files.read(MARA)


def test_taking_writes_both_sides_and_reversing_restores_the_tree(world):
    world.add({"tavern/jar.yml": "object: {name: Jar, dispenser: true, instance_template: bun}"})
    before = world.snapshot()
    edits = world.do("take lamp") + world.do("take bun") + world.do("summon a courier")
    assert "location: characters/jon/inventory" in world.text("tavern/lamp.yml")
    assert "inventory:\n    - tavern/lamp.yml\n    - characters/jon/bun-1.yml\n" in world.text(JON)
    assert world.view.character("courier").ephemeral
    edits += world.do("give 1 gold to courier")
    assert world.view.character("courier").file == "characters/courier/CHARACTER.yml"
    world.files.write(FileEdit(edit.path, edit.after, edit.before) for edit in reversed(edits))
    assert world.snapshot() == before


def test_a_ref_keeps_its_notes_through_a_pointer_file(world):
    entry = "{item: Almanac, type: ref, prototype: quay/book.yml, annotations: [page 2], pages: 80}"
    world.add({
        "quay/book.yml": "object: {name: Almanac}",
        "tavern/Almanac.yml": "mine: true",
        JON: f"character:\n  name: Jon\n  location: tavern/\n  inventory:\n    - {entry}\n",
    })  # fmt: skip
    (item,) = world.view.character("jon").inventory
    pointer = world.do("drop almanac")[1]
    assert pointer.before is None and b"prototype: ../quay/book.yml" in pointer.after
    assert world.text("tavern/Almanac.yml") == "mine: true"
    world.do("take almanac")
    assert world.view.character("jon").inventory == (item,)
    assert not (world.root / pointer.path).exists()


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Owes me a coat  # still", "Owes me a coat"),
        ("{bond: 7, note: Old friend}  # still", "bond: 7, note: Old friend"),
        ("[Tall, Late]  # still", "Late"),
    ],
)
def test_a_relationship_gains_a_score_and_keeps_its_words(world, written, kept):
    world.add({MARA: f"character:\n  name: Mara\nrelationships:\n  Jon: {written}\n"})
    new = replace(world.view.character("mara").relationships["jon"], score=72, last_warmed=5)
    world.commit(change.RelationshipChanged("mara", "jon", new, ""))
    assert world.open().draft().character("mara").relationships == {"jon": new}
    assert kept in world.text(MARA) and "# still" in world.text(MARA)


def test_other_values_are_written_in_the_authors_form(world):
    text = "character:\n  gold: a little\n  location: {home: quay/}\nsims:\n  needs: {Hunger: 50}\n"
    world.add({MARA: text}).commit(
        change.NeedsChanged("mara", {"hunger": 2.5}, 60, ""),
        change.GoldChanged("mara", 4, ""),
        change.CharacterMoved("mara", Place("tavern/"), ""),
    )
    for expected in ("{Hunger: -50}", "gold: 4", "gold_note: a little", "{home: quay/, current: tavern/}"):
        assert expected in world.text(MARA)


def test_the_thought_stands_beside_the_feeling(world):
    for now, emotion in enumerate((Emotion.FEAR, Emotion.SADNESS), 1):
        world.commit(moved(world.view.character("mara"), emotion, 45 * now, now))
    text = world.text(MARA)
    assert "  mind:   # written by the engine\n    emotion: sadness  #~ Thought 2.\n" in text
    assert text.count("#~") == 1
    assert world.view.character("mara").thoughts == ("Not enough for the rent.", "written by the engine")


def any_change(chance, character, now):
    memory = Memory(
        chance.choice(["A: b # c", "雾", "x\ny", f"No. {now}"]), chance.choice([0.5, 0.9]), now, "feeling"
    )
    other = chance.choice(["jon", "quay/", *character.relationships])
    bond = replace(character.relationships.get(other, Relationship()), score=chance.randint(-20, 100))
    return chance.choice([
        *[moved(character, chance.choice(list(Emotion)), chance.uniform(0, 100), now)] * 3,
        change.Remembered(character.id, memory, ""),
        change.Forgotten(character.id, chance.choice(character.memories or [memory]), ""),
        change.RelationshipChanged(character.id, other, replace(bond, counted=(f"gift {now}",)), ""),
        change.DetailChanged(character.id, "condition", memory.text, ""),
        change.MetricChanged(character.id, "Hit points", now, ""),
        change.GoldChanged(character.id, now, ""),
        change.ItemGained(character.id, Item(f"stone {now}", weight=now % 400 / 100), ""),
        *[change.ItemLost(character.id, item, "") for item in character.inventory[:1]],
    ])  # fmt: skip


def check_took_effect(one, before, after):
    match one:
        case change.MindChanged():
            assert (after.mood, mind_of(after).sufferings) == (one.mood, one.mind.sufferings)
        case change.Remembered():
            assert after.memories == (*before.memories, one.memory)
        case change.Forgotten():
            assert len(after.memories) == len(before.memories) - (one.memory in before.memories)
        case change.RelationshipChanged():
            assert after.relationships == {**before.relationships, one.other: one.relationship}
        case change.ItemGained():
            assert sorted(map(repr, after.inventory)) == sorted(map(repr, (*before.inventory, one.item)))
        case change.ItemLost():
            assert after.inventory == before.inventory[1:]


def live(world, id, chance, turns):
    comments = "\n".join(world.view.source(world.view.character(id).file).document.comments).split("\n")
    for now in range(turns):
        before = world.view.character(id)
        world.commit(one := any_change(chance, before, now * 200))
        check_took_effect(one, before, world.view.character(id))
    text = world.text(before.file)
    assert text.count("#~") <= 1 and all(comment in text for comment in comments)


def test_a_long_life_stays_editable_and_reads_back(world):
    live(world, "mara", random.Random(1), 400)
    lived = world.view.character("mara")
    assert world.open().draft().character("mara") == lived


def test_every_real_character_takes_every_change(adventure):
    for id in adventure.view.character_ids():
        live(adventure, id, random.Random(id), 14)
        (edit, *_) = adventure.commit(change.CharacterMoved(id, Place("end/"), ""))
        assert len(changed_lines(edit)) <= 2
    lived = adventure.view.characters_in("end/")
    assert len(lived) == 50 and adventure.open().draft().characters_in("end/") == lived


def everything(view):
    rooms = view.room_paths()
    return [view.character(id) for id in view.character_ids()], [view.things_in(room) for room in rooms]


def test_after_any_play_each_thing_is_in_one_place_and_memory_agrees_with_disk(world):
    world.add({
        "tavern/jar.yml": "object: {name: Jar, dispenser: true, instance_template: bun}",
        "quay/rack.yml": "object: {name: Rack, type: [dispenser], prototype: ../kinds/map.yml}",
        "kinds/map.yml": "object: {name: Map}",
        "quay/kitten.yml": "character: {name: Kitten, inventory: [bell]}",
    })  # fmt: skip
    chance, played, files = random.Random(2), 0, world.files
    verbs = [
        "take {}",
        "take {}",
        "drop {}",
        "give {} to mara",
        "ask mara for {}",
        "annotate {}: x",
        "go east",
        "go west",
    ]
    for turn in range(500):
        line = (
            chance.choice(verbs).format(chance.choice(["lamp", "bun", "map", "kitten"]))
            if turn % 60
            else "reset"
        )
        draft = world.view
        outcome = perform(draft, "jon", line, seed=turn, rules=MindRules())
        draft.apply(outcome.changes)
        files.write(draft.edits())
        played += bool(outcome.changes)
        people, lying = everything(world.view)
        assert (people, lying) == everything(draft)
        things = [item.thing for one in people for item in one.inventory] + [
            t.path for room in lying for t in room
        ]
        assert things.count("tavern/lamp.yml") == 1
        if outcome.changes and played % 10 == 0:
            with type(files).open(world.root, untouched=True) as afresh:
                assert everything(afresh.draft()) == (people, lying)
    assert played > 100


NEW = Character(
    "ida",
    "Ida: the “Second”",
    "characters/ida/CHARACTER.yml",
    "characters/ida/",
    Place("quay/"),
    aliases=("Idy",),
    age=30,
    pronouns="she/her",
    real_person=True,
    portable=True,
    weight=3,
    roles=("no", "pilot"),
    activated_role="pilot",
    look="Tall\nand grey",
    act="Hums",
    want="Rest",
    flaw="Proud",
    mood="calm",
    advertisements=(Advertisement("SUMMON", "Come."),),
    about=(("personality", "Dry."), ("backstory", "Long.")),
    sayings=("Well.",),
    thoughts=("I wonder.", "Or not."),
    memories=(Memory("It sank."), Memory("Oh", 1.0, 3, "pinned")),
    relationships={
        "jon": Relationship(50, "Fine", ("fears: x",), 3, ("greeting",)),
        "self": Relationship(notes=("a",)),
    },
    tavern={"first_mes": "Hello.\n\n  {{user}}!\n", "examples": ["a\r\nb"]},
    metric={"HP": 8.5},
    gold=2,
    inventory=(Item("rope"), Item("Map", "ref", condition="torn")),
    capacity=Capacity(5, None, False),
    sims_traits={"neat": 2},
    mind_mirror={"calm": 6},
    needs={"hunger": 4.5},
    needs_at=9,
)


@pytest.mark.parametrize(
    "differences",
    [
        {},
        {"look": "", "about": (("description", "She is a spy."), ("gold", "99"), ("gold", "a/b/c.yml"))},
        {"about": (("location", "tavern/"), ("inherits", "mara"))},
        {"ephemeral": True, "file": "", "home": ""},
    ],
)
def test_a_new_character_reads_back_equal(world, differences):
    new = replace(NEW, **differences)
    new = replace(new, mind=moved(new, Emotion.FEAR, 90).mind)
    world.commit(change.CharacterMade(new, ""))
    assert world.open().draft().character("ida") == new


def test_a_new_character_covers_nothing_and_stays_inside(world):
    with pytest.raises(ConflictError):
        world.commit(change.CharacterMade(replace(NEW, file=MARA), ""))
    with pytest.raises(InputError):
        world.commit(change.CharacterMade(replace(NEW, id="../x", file=""), ""))


@pytest.mark.parametrize("story", [None, 'title: "Onward" (wearily)\n'])
def test_the_clock_runs_without_a_sound_adventure_file(world, story):
    (world.root / "ADVENTURE.yml").unlink()
    world.add({"ADVENTURE.yml": story} if story else {})
    for now in (5, 90):
        world.commit(change.TimePassed(now, ""))
    assert world.open().draft().now == 90
    assert world.text("ADVENTURE.yml") == (story or "story_minutes: 90\n")


def test_what_an_author_adds_to_a_pointer_outlasts_its_file(world):
    pointer = "# tavern/map.yml\n\nobject:\n  name: Map\n  dropped_by: jon\n  folds: 4  # Smells of tar.\n"
    world.add({"tavern/map.yml": pointer}).do("take map")
    assert world.view.character("jon").inventory[0].extra == {"folds": 4, "comments": ["Smells of tar."]}
