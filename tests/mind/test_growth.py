from dataclasses import replace

import pytest

from foible.mind.needs import bodily_reading
from foible.mind.reading import Emotion, MaslowLevel, Reading
from foible.mind.rules import MindRules
from foible.mind.state import MentalState
from tests.mind.cast import COMPLIMENT, MEAL, THREAT, after

TERROR = Reading(Emotion.FEAR, 95)
STARVING = MentalState(current_need=MaslowLevel.PHYSIOLOGICAL)


def shift(age, **options):
    return after(MentalState(age=age), TERROR, **options).personality.neuroticism - 50


@pytest.mark.parametrize(
    ("age", "scale"), [(0, 3), (11, 3), (12, 1.5), (17, 1.5), (18, 0.5), (25, 0.2), (5000, 0.2), (None, 0.2)]
)
def test_drift_is_scaled_by_age(age, scale):
    assert shift(age) == pytest.approx(shift(40) * scale / 0.2, rel=0.02)
    assert shift(age) > 0


def test_the_age_brackets_can_be_set_in_any_order():
    rules = MindRules(age_brackets=((99, 0.0), (50, 3.0)))
    assert (shift(40, rules=rules), shift(60, rules=rules)) == (shift(5), 0)


def test_only_strong_events_move_a_trait():
    assert after(MentalState(age=8), THREAT, times=50).personality == MentalState().personality


@pytest.mark.parametrize("emotion", Emotion)
def test_a_lifetime_of_strong_events_pins_no_trait_of_a_child(emotion):
    child = after(MentalState(age=6), Reading(emotion, 100), times=8)
    assert all(15 < trait < 85 for trait in child.personality)
    assert all(5 <= trait <= 95 for trait in after(child, Reading(emotion, 100), times=300).personality)


def test_twelve_meals_lead_only_to_safety_and_compliments_feed_nobody():
    assert after(STARVING, MEAL, times=2).current_need is MaslowLevel.PHYSIOLOGICAL
    assert after(STARVING, MEAL, times=3).current_need is MaslowLevel.SAFETY
    assert after(STARVING, MEAL, times=12).current_need is MaslowLevel.SAFETY
    assert after(STARVING, COMPLIMENT, times=12).current_need is MaslowLevel.PHYSIOLOGICAL
    assert after(STARVING, MEAL, rules=MindRules(satisfaction_threshold=1)).satisfied_needs == [
        MaslowLevel.PHYSIOLOGICAL
    ]


@pytest.mark.parametrize("threatened", MaslowLevel)
def test_a_threat_drops_to_its_need_at_once_and_never_lifts(threatened):
    state = MentalState(current_need=MaslowLevel.BELONGING, need_progress=2)
    dropped = after(state, replace(THREAT, threatens_need=threatened))
    assert dropped.current_need == min(threatened, MaslowLevel.BELONGING)
    assert dropped.need_progress == (2 if threatened > MaslowLevel.BELONGING else 0)


def test_a_run_down_body_reaches_the_mind_once():
    assert bodily_reading({"hunger": 5, "social": 3}, MentalState()) is None
    hungry = after(MentalState(), *bodily_reading({"hunger": 1}, MentalState()))
    assert hungry.current_need is MaslowLevel.PHYSIOLOGICAL
    assert bodily_reading({"hunger": 0, "social": 0}, hungry) is None
    bored = after(MentalState(), *bodily_reading({"fun": 0}, MentalState()))
    assert bored.emotion is Emotion.BOREDOM
    assert bodily_reading({"fun": 0}, bored) is None
