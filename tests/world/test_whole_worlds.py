import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foible.files.store import WorldFiles
from foible.mind.rules import MindRules
from foible.world.commands import perform
from foible.world.completion import HELP, possible_commands
from foible.world.invariants import total_gold, violations

MOVES = ("take", "drop", "give", "ask", "go ", "tear", "eat", "summon", "goodbye", "annotate")


def wander(game, players, seed, turns):
    """Random legal-looking commands by several players, checking the world after each."""
    chance, gold, broken = random.Random(seed), total_gold(game.view), violations(game.view)
    done = 0
    for turn in range(turns):
        player = chance.choice(players)
        lines = [line for line in possible_commands(game.view, player) if line.startswith(MOVES)]
        line = chance.choice([*lines, "reset", "summon a courier"])
        outcome = game.weigh(line + "note" * line.endswith(": "), player, turn)
        before = census(game.view)
        game.apply(outcome.changes)
        if line.startswith(("drop", "give", "ask", "go ", "annotate")):
            assert census(game.view) == before, line
        done += outcome.ok
        assert set(violations(game.view)) <= set(broken), line
        assert total_gold(game.view) == gold, line
    assert done > turns / 2


def census(view):
    """How many things and people there are, counting those that are only a name in an inventory."""
    lying = sum(len(view.things_in(room)) for room in view.room_paths())
    return lying + sum(len(one.inventory) + (not one.place.holder) for one in everyone(view).values())


def everyone(view):
    return {id: view.character(id) for id in view.character_ids()}


@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_each_thing_in_one_place(game, seed):
    game.edit("zoe", portable=True)
    assert violations(game.view) == []
    wander(game, ["jon", "mara", "zoe", "kitten"], seed, turns=100)
    reopened = WorldFiles.open(game.root)
    assert everyone(reopened.draft()) == everyone(game.view)
    reopened.close()


def test_any_line_gets_an_answer_or_is_speech(game):
    verbs = [usage.split()[0] for usage, _ in HELP] + ["go to", "talk to", "pick", "feed", "unlock", "pay"]
    words = [
        *verbs,
        "mara",
        "to",
        "for",
        "from",
        "the",
        "5",
        "gold",
        "a",
        "lamp",
        ":",
        '"',
        "hours",
        "²",
        "İ",
    ]
    view = game.view

    @settings(max_examples=400)
    @given(st.sampled_from(verbs), st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=5))
    def check(verb, rest):
        outcome = perform(view, "jon", " ".join([verb, *rest]), seed=0, rules=MindRules())
        assert outcome is None or (outcome.text and (outcome.ok or not outcome.changes))

    check()


def test_the_demo_is_sound(demo):
    assert (list(demo.files.problems), violations(demo.view)) == ([], [])
    assert demo.do("talk to the innkeeper: Good evening.").happenings[0].target == "dorota"
    for line in demo.view.intro.splitlines():
        if line.startswith(("Try: ", "Then: ")):
            demo.do(line.partition(": ")[2])
    wander(demo, ["wim", "mitzi", "hen"], seed=0, turns=60)


def test_the_demos_secrets_can_be_found(demo):
    assert "Freind" in demo.do("west", "take dumpling", "eat dumpling", "read blotter").text
    assert "locked" in demo.refusal("down")
    demo.do(
        "ask mitzi for key",
        seed=next(n for n in range(20) if demo.weigh("ask mitzi for key", seed=n).changes),
    )
    demo.do("down", "take stone", "go to yard", "tear off form", "annotate form: Not sure.", "drop stone")
    assert "does not like that" in demo.do("take seal").text
    demo.do("take hen", "war story", "go to parlour", "give seal to honorine", "summon oom")
    assert demo["oom"].place.room == "parlour/"


def test_a_real_world_can_be_looked_at_and_played(start, shared):
    game = start(shared / "worlds/adventure-4")
    view = game.view
    for id in view.character_ids():
        for line in ("look", "examine me", "inventory", f"where is {id}"):
            assert perform(view, id, line, seed=0, rules=MindRules()).ok, (id, line)
    wander(game, ["palm", "marieke"], seed=0, turns=25)
