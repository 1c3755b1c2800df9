from dataclasses import replace

import pytest

from foible.mind.body import outward_signs
from foible.mind.fading import DAY, HOUR, anchored, as_of
from foible.mind.mood import mood_of, reconcile, thought_of
from foible.mind.others import hearsay, sympathise
from foible.mind.reading import Distortion, Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.seed import seed_mind
from foible.mind.state import BigFiveProfile, CognitiveTendencies, MentalState
from foible.mind.steps import explain
from foible.mind.update import feel
from foible.mind.words import emotion_named
from tests.mind.cast import BEREAVEMENT, BIRTH, CLERK, INSULT, PIRATE, SMALL_TALK, THREAT, after

FEELINGS = [emotion for emotion in Emotion if emotion is not Emotion.NEUTRAL]


def feeling(emotion, intensity, **traits):
    return MentalState(BigFiveProfile(**traits), emotion=emotion, emotion_intensity=intensity, felt_at=0)


def test_grief_outlasts_a_nod_from_a_stranger_and_yet_fades():
    grieving = after(MentalState(), BEREAVEMENT)
    nodded_at = after(grieving, Reading(Emotion.JOY, 20), now=1)
    assert nodded_at.emotion is Emotion.SADNESS
    assert nodded_at.emotion_intensity > 90
    assert 70 < as_of(grieving, DAY).emotion_intensity < 90
    assert as_of(grieving, 30 * DAY).emotion is Emotion.NEUTRAL
    assert as_of(grieving, 30 * DAY).sufferings == grieving.sufferings


@pytest.mark.parametrize("reading", [SMALL_TALK, Reading(Emotion.JOY, 10), Reading(Emotion.NEUTRAL, 90)])
def test_small_talk_changes_nothing_however_late(reading):
    for state in (seed_mind(**CLERK, mood="wary"), after(MentalState(), BEREAVEMENT)):
        assert feel(state, reading, "Nice weather.", 9 * DAY) == (state, ())


def test_the_pace_of_fading_follows_kind_strength_and_personality():
    def kept(emotion, intensity, **traits):
        return as_of(feeling(emotion, intensity, **traits), HOUR).emotion_intensity / intensity

    assert kept(Emotion.SURPRISE, 60) < kept(Emotion.ANGER, 60) < kept(Emotion.SADNESS, 60)
    assert kept(Emotion.FEAR, 30) < kept(Emotion.FEAR, 60) < kept(Emotion.FEAR, 95)
    assert kept(Emotion.FEAR, 60, neuroticism=10) < kept(Emotion.FEAR, 60, neuroticism=90)


def test_a_feeling_from_a_later_time_has_not_faded():
    visitor = replace(feeling(Emotion.FEAR, 80), felt_at=5000)
    assert as_of(visitor, 3).emotion_intensity == 80
    assert as_of(anchored(visitor, 3), HOUR).emotion_intensity < 80


def test_busy_turns_do_not_round_slow_fading_away():
    state = grieving = feeling(Emotion.SADNESS, 95)
    for minute in range(1, 600):
        need = {"fulfills_need" if minute % 2 else "threatens_need": state.current_need}
        state = after(state, Reading(**need), now=minute)
    assert as_of(state, 600).emotion_intensity == as_of(grieving, 600).emotion_intensity < 92


def test_trifles_do_not_pile_up_into_passion():
    assert after(MentalState(), Reading(Emotion.ANGER, 30), times=100).emotion_intensity == 38


def test_relief_ends_a_stronger_fear():
    assert after(feeling(Emotion.FEAR, 90), Reading(Emotion.RELIEF, 55)).emotion is Emotion.RELIEF


def test_a_timid_clerk_fears_the_insult_that_angers_a_pirate():
    for reading in (INSULT, replace(INSULT, emotion=Emotion.FEAR)):
        assert after(seed_mind(**CLERK), reading).emotion is Emotion.FEAR
        assert after(seed_mind(**PIRATE), reading).emotion is Emotion.ANGER


@pytest.mark.parametrize("field", ["want", "flaw"])
def test_an_event_that_touches_the_want_or_the_flaw_hits_harder(field):
    def felt(words):
        return after(MentalState(), THREAT, "The guild turns on Mara.", name="Mara", **{field: words})

    assert felt("The trust of the guild").emotion_intensity > felt("Mara's garden").emotion_intensity == 50


def test_a_happy_or_harmless_event_distorts_nothing():
    prone = MentalState(tendencies=CognitiveTendencies(100, 100, 100, 100, 100))
    judged = {"distortion": Distortion.CATASTROPHIZING, "situation": SituationProfile(*[1] * 8)}
    for reading in (BIRTH, SMALL_TALK):
        assert after(prone, replace(reading, **judged)).cognitive_bias == ""
    shaken = after(prone, BEREAVEMENT)
    assert shaken.cognitive_bias
    assert after(shaken, BIRTH).cognitive_bias == ""


@pytest.mark.parametrize(
    ("situation", "distortion"),
    [
        (SituationProfile(adversity=1), Distortion.CATASTROPHIZING),
        (SituationProfile(deception=1), Distortion.BLACK_AND_WHITE),
        (SituationProfile(negativity=0.9, sociality=1), Distortion.PERSONALIZATION),
        (SituationProfile(negativity=1), Distortion.EMOTIONAL_REASONING),
        (SituationProfile(duty=1), Distortion.SHOULD_THINKING),
    ],
)
def test_above_the_threshold_the_rule_decides(situation, distortion):
    prone = MentalState(tendencies=CognitiveTendencies(40, 40, 40, 40, 40))
    other = next(each for each in Distortion if each is not distortion)
    reading = Reading(Emotion.SADNESS, 60, situation, distortion=other, thought="The model's thought.")
    state = after(prone, reading, "The cargo is spoilt.")
    assert state.cognitive_bias is distortion
    assert thought_of(state) == f"“The cargo is spoilt.” {DEFAULT_RULES.bias_examples[distortion]}"


def test_below_the_threshold_the_model_decides():
    judged = replace(THREAT, distortion=Distortion.SHOULD_THINKING, thought="I ought to have known.")
    assert thought_of(after(MentalState(), judged)) == "I ought to have known."
    assert after(MentalState(), THREAT).cognitive_bias == ""
    eager = MindRules(cbt_confidence_threshold=30)
    assert after(MentalState(), judged, rules=eager).cognitive_bias is Distortion.CATASTROPHIZING


@pytest.mark.parametrize("emotion", FEELINGS)
def test_the_body_differs_between_mild_and_strong(emotion):
    mild, strong = (after(MentalState(), Reading(emotion, intensity)) for intensity in (30, 90))
    assert len({mild.somatic_state, strong.somatic_state, MentalState().somatic_state}) == 3
    assert outward_signs(strong)
    assert outward_signs(as_of(strong, 400 * DAY)) == ""


@pytest.mark.parametrize("emotion", FEELINGS)
@pytest.mark.parametrize("intensity", [20, 40, 41, 70, 71, 100])
def test_the_mood_that_is_written_agrees_with_the_mind(emotion, intensity):
    state = feeling(emotion, intensity)
    assert reconcile(state, mood_of(state)) is state
    assert mood_of(replace(seed_mind(mood=mood_of(state)), mood="")) == mood_of(state)


@pytest.mark.parametrize(
    ("mood", "emotion", "intensity"),
    [
        ("Furious!", Emotion.ANGER, 85),
        ("a little sad", Emotion.SADNESS, 30),
        ("not afraid, only ashamed", Emotion.SHAME, 55),
        ("contemplative", Emotion.NEUTRAL, 0),
        ("très inquiète", Emotion.FEAR, 55),
        ("非常高兴", Emotion.JOY, 85),
        ("GRIEVING", Emotion.SADNESS, 95),
    ],
)
def test_a_mood_edited_by_hand_wins(mood, emotion, intensity):
    grieving = after(MentalState(), BEREAVEMENT)
    edited = reconcile(grieving, mood)
    assert (edited.emotion, edited.emotion_intensity, mood_of(edited)) == (emotion, intensity, mood)
    assert edited.sufferings == grieving.sufferings


def test_a_feeling_written_into_the_mind_by_hand_wins():
    written = MentalState(emotion=Emotion.SADNESS, emotion_intensity=95)
    assert mood_of(reconcile(written, "wary")) == "grief"


def test_an_authors_mood_holds_until_it_is_moved_or_anchored():
    wary, furious = seed_mind(mood="wary"), seed_mind(mood="furious")
    assert mood_of(as_of(furious, 9 * DAY)) == "furious"
    assert mood_of(as_of(anchored(furious, 0), 9 * DAY)) == "calm"
    assert mood_of(as_of(anchored(wary, 0), 9 * DAY)) == "wary"
    assert mood_of(after(wary, BEREAVEMENT)) == "grief"


@pytest.mark.parametrize(("word", "emotion"), [("Grief", "sadness"), ("RAGE", "anger"), ("anxiety", "fear")])
def test_words_for_strengths_name_emotions(word, emotion):
    assert emotion_named(word) == emotion
    assert all(emotion_named(each.value) is each for each in Emotion)


def test_a_friend_a_stranger_and_a_rival_feel_differently():
    friend, stranger, rival = (after(MentalState(), sympathise(INSULT, score)) for score in (80, 0, -30))
    assert (friend.emotion, stranger.emotion, rival.emotion) == (Emotion.ANGER, Emotion.NEUTRAL, Emotion.JOY)
    assert friend.current_need == MentalState().current_need
    assert sympathise(BIRTH, 50, hostile=True).emotion is Emotion.JEALOUSY
    assert sympathise(BEREAVEMENT, -30).emotion is Emotion.SADNESS
    assert hearsay(INSULT).emotion_intensity < INSULT.emotion_intensity


def test_every_change_records_its_cause():
    _, steps = feel(feeling(Emotion.JOY, 60), BEREAVEMENT, "Your son is dead.", HOUR)
    told = list(map(str, steps))
    assert "feeling: joy 60 → joy 48 (time has passed)" in told
    assert "feeling: joy 48 → sadness 95 (the stronger feeling takes over)" in told
    assert "suffering: none → Your son is dead. (a real loss leaves a wound)" in told
    assert explain(BEREAVEMENT) == "sadness 95; adversity, negativity; threatens belonging; a real loss"


def test_a_touchy_worrier_is_not_driven_to_fury_by_a_run_of_mild_remarks():
    touchy = MentalState(
        BigFiveProfile(agreeableness=20, neuroticism=95), CognitiveTendencies(catastrophizing=75)
    )
    remark = Reading(Emotion.ANGER, 35, SituationProfile(adversity=0.2, negativity=0.4, sociality=0.6))
    card = {"want": "To pilot the north channel", "flaw": "Dreads the north channel"}
    state = after(touchy, remark, "Nobody trusts the north channel.", times=10, **card)
    assert (mood_of(state), state.cognitive_bias) == ("anger", "")


def test_the_timid_are_hurt_where_a_bond_is_at_stake():
    spurned = replace(INSULT, threatens_need=MaslowLevel.BELONGING)
    assert after(seed_mind(**CLERK), spurned).emotion is Emotion.SADNESS


def test_a_distortion_that_strikes_again_has_a_new_thought_unless_a_setting_gives_it():
    worrier = MentalState(tendencies=CognitiveTendencies(catastrophizing=75))
    assert len({thought_of(after(worrier, THREAT, times=times)) for times in (1, 2, 3)}) == 3
    own = MindRules(bias_examples={Distortion.CATASTROPHIZING: "We sink."})
    assert "We sink." in thought_of(after(worrier, THREAT, times=3, rules=own), own)
