import pytest

from foible.world.actions import Action, parse_action
from foible.world.offers import offers


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("give brass key to Jon", Action("give", "brass key", "Jon")),
        ("[Gives the key to the cellar to Jon.]", Action("give", "the key to the cellar", "Jon")),
        ("hand Jon the key", Action("give", "the key", "Jon")),
        ("pay 3 gold to Jon", Action("pay", to="Jon", amount=3)),
        ("give three coins to Jon", Action("pay", to="Jon", amount=3)),
        ("picks up the lamp", Action("take", "the lamp")),
        ("leave east", Action("leave", "east")),
        ("goes up", Action("leave", "up")),
        ("leave", Action("leave")),
        ("condition: limping", Action("condition", "limping")),
        ("Look: soaked to the skin", Action("look", "soaked to the skin")),
        ("metric hp -5", Action("metric", "hp", amount=-5)),
    ],
)
def test_a_plain_line_is_read(line, action):
    assert parse_action(line) == action == parse_action(action.line)


@pytest.mark.parametrize("line", ["", "none", "metric hp 100", "give", "take", "good grief", "look at Jon"])
def test_anything_else_is_no_action(line):
    assert parse_action(line) is None


def test_a_character_acts_by_the_players_rules(game):
    assert game.act("mara", "take the lamp").text == "Mara Voss picks up the Brass Lamp."
    for line in (
        "give compass to Jon",
        "pay 3 gold to Jon",
        "condition: limping",
        "metric HP -5",
        "leave east",
    ):
        assert game.act("mara", line).ok
    mara = game["mara"]
    assert (game.carried("mara"), game.carried("jon")) == (["Brass Lamp"], ["compass"])
    assert (mara.gold, mara.condition, mara.metric, mara.place.room) == (9, "limping", {"hp": 25}, "lane/")
    assert "window" not in mara.where


def test_what_the_rules_refuse_changes_nothing(game):
    game.do("take lamp", "take kitten")
    for line in (
        "take lamp",
        "take kitten",
        "take 5 gold from Jon",
        "give lamp to Zoe",
        "give compass to Don",
        "pay 13 gold to Jon",
        "pay -3 gold to Jon",
        "leave down",
        "metric hp +11",
        "metric mana +1",
        "look: " + "very " * 70,
    ):
        outcome = game.act("mara", line)
        assert (outcome.ok, outcome.changes, outcome.happenings) == (False, (), ()), line


def test_a_metric_stops_at_zero(game):
    game.edit("mara", metric={"hp": 3})
    assert game.act("mara", "metric hp -10").text == "Mara Voss loses 3 hp."
    assert not game.act("mara", "metric hp -1").ok


@pytest.mark.parametrize(
    ("heard", "phrases"),
    [
        ("May I borrow your compass?", ["hands Jon Reed the compass"]),
        ("You owe me five gold.", ["pays Jon Reed 5 gold"]),
        ("Lend me 500 gold.", []),
        ("Take the lamp, it's dark.", ["takes the Brass Lamp"]),
        ("Don't take the lamp.", []),
        ("Get out!", ["leaves for the Wet Lane"]),
        ("Go and wait in the lane.", ["leaves for the Wet Lane"]),
        ("Don't leave me.", []),
        ("I'll go east.", []),
        ("*punches her*", ["is hurt by the blow"]),
        ("Take off your hat.", ["takes off the hat"]),
        ("Is the tide safe tonight?", []),
        ("The lamp is dented.", []),
        ("I have 5 gold, and I'll take the lamp.", []),
        ("Your inn is lost.", []),
    ],
)
def test_a_line_heard_offers_the_legal_actions_that_bear_on_it(game, heard, phrases):
    game.edit("mara", relationships={"jon": {"score": 100}})
    assert [action.phrase for action in offers(game.view, "mara", "jon", heard).actions] == phrases


def test_a_spoken_request_is_granted_just_when_ask_would_be(game):
    for seed in range(20):
        actions, withheld = offers(game.view, "mara", "jon", "Give me the compass.", seed=seed)
        granted = bool(game.weigh("ask mara for compass", seed=seed).changes)
        assert (len(actions), withheld) == ((1, "") if granted else (0, "keeps the compass"))
    game.edit("mara", relationships={"jon": {"score": 100}, "compass": {"score": 70}})
    assert offers(game.view, "mara", "jon", "Give me the compass.") == ([], "keeps the compass")
    assert offers(game.view, "mara", "jon", "Lend me 500 gold.") == ([], "will not pay")
    assert offers(game.view, "mara", "jon", "What a fine compass.") == ([], "")
