import pytest

from foible.mind.mood import mood_of
from foible.mind.reading import Emotion, MaslowLevel
from foible.mind.seed import mind_of, seed_mind
from foible.mind.state import LinguisticStyle, MentalState
from foible.mind.style import closest_references, measure_style
from foible.world.values import Character, Place, Relationship
from tests.mind.cast import CLERK, PIRATE


@pytest.mark.parametrize(
    ("timid", "bold"),
    [
        (CLERK, PIRATE),
        ({"act": "Timide et anxieuse"}, {"act": "Pirate audacieux et cruel"}),
        ({"act": "胆小，容易紧张"}, {"act": "大胆而残忍的海盗"}),
        ({"mind_mirror": {"timid": 7, "calm": 0}}, {"mind_mirror": {"Forceful": 7, "confident": 7}}),
        ({"sims_traits": {"outgoing": 0, "nice": 9}}, {"sims_traits": {"Outgoing": 10, "nice": 1}}),
    ],
)
def test_a_timid_clerk_and_a_pirate_start_differently(timid, bold):
    clerk, pirate = seed_mind(**timid).personality, seed_mind(**bold).personality
    assert clerk.extraversion + 20 < pirate.extraversion
    assert clerk.neuroticism > pirate.neuroticism + 20
    assert clerk.agreeableness > pirate.agreeableness + 15


def test_a_name_alone_gives_a_plain_mind_and_a_denied_word_counts_for_nothing():
    assert seed_mind() == seed_mind(act="Never timid, not cruel") == MentalState()


def test_the_authors_numbers_outweigh_the_words():
    assert seed_mind(act="quiet", sims_traits={"outgoing": 10}).personality.extraversion > 70


def test_a_flaw_inclines_to_its_distortion():
    assert seed_mind(flaw="Always expects the worst").tendencies.catastrophizing > 50
    assert seed_mind(flaw="A rigid perfectionist").tendencies.should_thinking > 50


def test_the_want_sets_the_need_unless_the_condition_is_dire():
    assert seed_mind(want="To win glory").current_need is MaslowLevel.ESTEEM
    assert seed_mind(want="To win glory", condition="Starving").current_need is MaslowLevel.PHYSIOLOGICAL


def test_a_character_brings_its_mood_age_sayings_and_fears():
    notes = ("identity: Third generation.", "fears: That I am not enough.")
    character = Character(
        "ana",
        "Ana",
        "",
        "",
        Place(),
        age=9,
        mood="wary",
        sayings=("Mind the step.",),
        relationships={"self": Relationship(notes=notes)},
    )
    mind = mind_of(character)
    assert (mind.age, mind.emotion, mood_of(mind)) == (9, Emotion.FEAR, "wary")
    assert [dread.of for dread in mind.dreads] == ["That I am not enough."]
    assert mind.linguistic_style.style_references == ("Mind the step.",)


def test_style_is_measured_in_english_and_chinese():
    english = measure_style(["Must I?", "Thou art a foul, graceless thing.", "Must we sail?", ""])
    assert english.preferences == "Short sentences, many questions"
    assert english.common_modals == ("must",)
    assert set(english.common_adjectives) == {"foul", "graceless"}
    chinese = measure_style(["本座应当出手。", "本座或许错了，你可怜本座么？"])
    assert chinese.common_pronouns[0] == "本座"
    assert set(chinese.common_modals) == {"应当", "或许"}
    assert measure_style(["", "..."]) == LinguisticStyle()


@pytest.mark.parametrize(
    ("event", "line"),
    [("Pay for the rum!", "Rum is paid for first."), ("桃花落了一地", "桃花谢了，有谁怜惜？")],
)
def test_references_are_picked_by_similarity(event, line):
    style = measure_style(
        ["Mind the tide.", "今日不想吃药。", "Rum is paid for first.", "桃花谢了，有谁怜惜？"]
    )
    assert closest_references(style, event, 1) == [line]
