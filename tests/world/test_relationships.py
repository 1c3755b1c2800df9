import pytest

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.world.ephemeral import keep_what_matters
from foible.world.levels import level_of
from foible.world.minds import first_mind, mind_now
from foible.world.needs import needs_now
from foible.world.relationships import is_rival, react, relationship, sensed_from_afar
from foible.world.voice import felt_needs, manner_of_speech

LEVELS = [
    (0, 15, "Stranger", -0.1, 0.5),
    (16, 40, "Acquaintance", 0, 0.75),
    (41, 60, "Familiar", 0.1, 1),
    (61, 80, "Friend", 0.2, 1.25),
    (81, 90, "Bonded", 0.3, 1.5),
    (91, 100, "Soulmate", 0.5, 2),
]


def score(game, id="mara"):
    return relationship(game[id], game["jon"]).score


@pytest.mark.parametrize(("lowest", "highest", "name", "success", "effect"), LEVELS)
def test_every_level_has_its_effects(game, lowest, highest, name, success, effect):
    assert level_of(lowest).name == level_of(highest).name == name
    game.edit("mara", relationships={"jon": {"score": lowest}})
    granted = [bool(game.weigh("ask mara for compass", seed=seed).changes) for seed in range(400)]
    assert sum(granted) / 400 == pytest.approx(0.5 + success, abs=0.07)
    assert granted[:20] == [bool(game.weigh("ask mara for compass", seed=seed).changes) for seed in range(20)]
    assert game.weigh("give 5 gold to mara").happenings[0].reading.emotion_intensity == 25 * effect
    assert game.weigh("comfort mara").happenings[0].reading.emotion_intensity == 35 * effect
    assert ("warmly" in game.weigh("hello mara").text) == (lowest >= 61)


@pytest.mark.parametrize("key", ["jon", "Jon", "jon_reed", "Jon Reed", "characters/jon/"])
def test_an_authors_key_is_found_and_kept(game, key):
    game.edit("mara", relationships={key: {"score": 70}})
    game.do("hello mara")
    [(kept, body)] = game.data("characters/mara/CHARACTER.yml")["relationships"].items()
    assert (kept, body["score"]) == (key, 71)


def test_a_greeting_counts_once(game):
    game.do(*["hello mara", "wait 1 day"] * 5)
    assert score(game) == 46


def test_handing_a_gift_back_and_forth_earns_nothing(game):
    game.do("take lamp", "give lamp to mara")
    assert score(game) == 50
    for _ in range(3):
        assert game.act("mara", "give lamp to jon").ok
        assert game.do("wait 1 day", "give lamp to mara").happenings[0].reading is None
    game.act("mara", "give compass to jon")
    game.do("give compass to mara")
    assert score(game) == 50
    game.do(*["give 1 gold to mara"] * 5)
    assert score(game) == 52


def test_compliments_cannot_be_farmed_but_insults_always_cost(game):
    def feel(reading):
        game.apply(react(game["mara"], game["jon"], reading, game.view.now))

    for _ in range(10):
        feel(Reading(Emotion.PRIDE, 45))
    assert score(game) == 47
    for _ in range(10):
        game.do("wait 1 day")
        feel(Reading(Emotion.PRIDE, 45))
    assert score(game) == 52
    feel(Reading(Emotion.SADNESS, 90, SituationProfile(negativity=0.9)))
    assert score(game) == 52
    feel(Reading(Emotion.ANGER, 70))
    feel(Reading(Emotion.ANGER, 70))
    assert score(game) == 38


def test_a_rival_is_made_by_the_author_or_by_ill_treatment(game):
    def rival():
        return is_rival(relationship(game["zoe"], game["jon"]))

    assert not rival()
    game.do("hello zoe")
    assert not rival()
    game.apply(react(game["zoe"], game["jon"], Reading(Emotion.ANGER, 70), 0))
    assert rival() and score(game, "zoe") == 0
    for written, expected in (({"score": 5}, True), ({"score": -20}, True), ("Pays on time.", False)):
        game.edit("zoe", relationships={"jon": written})
        assert rival() == expected


def test_things_and_places_have_scores_that_matter(game):
    game.edit("mara", relationships={"jon": {"score": 45}, "lamp": {"score": 70}, "pub/": {"score": 50}})
    assert game.do("take lamp").happenings[0].reading.emotion is Emotion.ANGER
    assert score(game) == 42
    assert "delighted" in game.do("give lamp to mara").text
    game.apply(react(game["mara"], None, Reading(Emotion.DISGUST, 80), 0))
    scores = {key: one.score for key, one in game["mara"].relationships.items()}
    assert scores == {"jon": 50, "lamp": 75, "pub/": 46}


def test_only_an_absent_soulmate_senses_only_a_strong_feeling(game):
    game.edit("zoe", relationships={"mara": {"score": 99}})
    game.edit("don", relationships={"mara": {"score": 90}})
    terror = Reading(Emotion.FEAR, 90)
    assert sensed_from_afar(game.view, game["mara"], terror) == []
    game.edit("don", relationships={"mara": {"score": 91}})
    [echo] = sensed_from_afar(game.view, game["mara"], terror)
    assert (echo.witnesses, echo.reading.emotion_intensity) == (("don",), 45)
    assert sensed_from_afar(game.view, game["mara"], Reading(Emotion.FEAR, 30)) == []


def test_a_strong_feeling_makes_a_passer_by_stay(game):
    game.do("summon a courier named Pim")
    assert react(game["pim"], game["jon"], Reading(Emotion.JOY, 30), 0) == []
    game.apply(keep_what_matters(game.view, react(game["pim"], game["jon"], Reading(Emotion.LOVE, 80), 0)))
    assert game.data("characters/pim/CHARACTER.yml")["relationships"]["jon"]["score"] == 4


def test_needs_run_down_reach_the_mind_and_are_met(game):
    assert first_mind(game["mara"]).current_need > MaslowLevel.PHYSIOLOGICAL
    game.do("wait 14 hours")
    assert game.touched == ["ADVENTURE.yml"]
    now = game.view.now
    assert needs_now(game["mara"], now) == {"hunger": 1}
    assert mind_now(game["mara"], now).current_need is MaslowLevel.PHYSIOLOGICAL
    assert felt_needs(game["mara"], now) == "Mara Voss is faint with hunger."
    assert "Looks hungry." in game.do("look at mara").text
    game.do("feed a cookie to mara", "sleep 4 hours")
    assert needs_now(game["mara"], game.view.now) == {"hunger": 4}
    assert needs_now(game["jon"], game.view.now) == {"hunger": 0, "energy": 6}


def test_stats_are_heard_as_words(game):
    assert manner_of_speech(game["mara"]) == ""
    game.edit("mara", sims_traits={"nice": 0, "outgoing": 9, "neat": 5}, mind_mirror={"timid": 1, "calm": 4})
    assert (
        manner_of_speech(game["mara"])
        == "Mara Voss grumbles and snaps; talks freely to anyone; gives orders."
    )
