from dataclasses import replace

import pytest

from foible.mind.losses import names_a_loss
from foible.mind.others import hearsay, sympathise
from foible.mind.reading import Emotion, Reading
from foible.mind.rules import MindRules
from foible.mind.seed import seed_mind
from foible.mind.state import MentalState
from foible.mind.wounds import new_wound, reword
from tests.mind.cast import BEREAVEMENT, BIRTH, SMALL_TALK, THREAT, after

YEAR = 365 * 24 * 60
DROWNED = "Your brother drowned in the night."


def wounded(*events):
    state = MentalState()
    for event in events:
        state = after(state, BEREAVEMENT, event, name="Mara Voss")
    return state


@pytest.mark.parametrize(
    "reading",
    [
        BIRTH,
        replace(BIRTH, loss=True),
        Reading(Emotion.FEAR, 100),
        replace(BEREAVEMENT, emotion_intensity=80),
    ],
)
def test_only_a_real_loss_above_the_threshold_wounds(reading):
    assert after(MentalState(), reading, "The child comes.").sufferings == ()


def test_the_threshold_of_suffering_can_be_set():
    assert not after(MentalState(), BEREAVEMENT, rules=MindRules(suffering_intensity_threshold=96)).sufferings


def test_twenty_copies_of_a_loss_deepen_one_wound():
    (once,), (often,) = wounded(DROWNED).sufferings, wounded(*[DROWNED] * 20).sufferings
    assert often.times == 20
    assert once.anticipatory_dread < often.anticipatory_dread <= 100


@pytest.mark.parametrize(
    ("first", "second", "wounds"),
    [
        (DROWNED, "Your brother is dead. The sea took him.", 1),
        (DROWNED, 'Jon says, "They found your brother\'s body."', 1),
        ("Your inn is lost.", "The bank has seized the inn.", 1),
        ("你的父亲去世了。", "父亲已经死了", 1),
        ("Ta mère est morte.", "Votre mère est décédée hier.", 1),
        ("Ophelia has drowned.", "Ophelia is dead.", 1),
        (DROWNED, "Your sister drowned in the night.", 2),
        (DROWNED, "Your brother betrayed you.", 2),
        ("Your father is murdered.", "Ophelia has drowned.", 2),
        ("Tom drowned.", "Anna drowned.", 2),
        ("Your friend Tom is dead.", "Your friend Anna is dead.", 2),
        ('Jon says, "Your sight is gone."', 'Jon says, "Your voice is gone."', 2),
        ("Mara's manuscript is lost.", "Mara's violin is lost.", 2),
        ("你的父亲去世了。", "你的母亲去世了。", 2),
    ],
)
def test_one_loss_told_twice_is_one_wound_and_two_losses_are_two(first, second, wounds):
    assert len(wounded(first, second).sufferings) == wounds


def test_a_wound_is_never_deleted():
    state = wounded(DROWNED)
    assert after(state, BIRTH, times=50, now=9 * YEAR).sufferings == state.sufferings


def test_a_wound_in_better_words_still_knows_its_repeat():
    state = wounded(DROWNED)
    assert new_wound(MentalState(), state).what_was_lost == DROWNED
    worded = reword(state, "The only one who understood me", "", "I keep ashore.")
    again = after(worded, BEREAVEMENT, DROWNED)
    assert new_wound(worded, again) is None
    assert again.sufferings[0].what_was_lost == "The only one who understood me"
    assert again.sufferings[0].the_void == state.sufferings[0].the_void


def test_a_long_event_is_remembered_by_its_gravest_sentence():
    (wound,) = wounded("The road was long. " * 40 + DROWNED + " The rain went on." * 40).sufferings
    assert wound.what_was_lost.startswith(DROWNED)
    assert len(wound.what_was_lost) <= 160


@pytest.mark.parametrize(
    "state",
    [
        wounded(DROWNED),
        after(MentalState(), sympathise(BEREAVEMENT, 50), "Jon's brother drowned."),
        after(MentalState(), hearsay(BEREAVEMENT), "A whole crew drowned off the point."),
        seed_mind(fears=["That the wreck was my fault."]),
        seed_mind(fears=["害怕沉船"]),
    ],
    ids=["lived", "witnessed", "heard", "noted", "noted in Chinese"],
)
def test_what_resembles_a_dread_frightens_more(state):
    def fear(reading, event):
        return after(state, reading, event, now=YEAR)

    assert (
        fear(THREAT, "The boat starts to sink.").emotion_intensity
        > 10 + fear(THREAT, "A wolf growls.").emotion_intensity
    )
    assert fear(SMALL_TALK, "A storm is on its way.").emotion is Emotion.FEAR
    assert fear(SMALL_TALK, "Did you sleep well last night?") is state


def test_anothers_loss_leaves_a_few_dreads_and_no_wound():
    state = MentalState()
    for lost in ("father", "mother", "son", "daughter", "horse", "wife", "sister", "sister"):
        state = after(state, sympathise(BEREAVEMENT, 100), f"The miller's {lost} died.")
    assert state.sufferings == ()
    assert len(state.dreads) == 5


@pytest.mark.parametrize(
    ("text", "is_loss"),
    [
        ("Your brother drowned.", True),
        ("Ta mère est morte cette nuit.", True),
        ("你的父亲去世了。", True),
        ("Your brother is not dead.", False),
        ("Ta mère n'est pas morte.", False),
        ("你的父亲没有死。", False),
        ("Is your brother dead?", False),
        ("I am dead tired.", False),
        ("Ta mère a allumé le feu.", False),
        ("你妈妈在烧水。", False),
        ("我妈笑死了。", False),
        ("Mon frère est mort de rire.", False),
        ("Si ta mère meurt, écris-moi.", False),
        ("他的父亲去世了。", False),
        ("Son père est mort.", False),
        ("Mara's son was killed in the war.", True),
        ("Your son killed a rat.", False),
        ("Your father's watch is dead.", False),
        ("Your wife is dead right.", False),
        ("你妈妈笑死了。", False),
        ("你的母亲昨夜病逝。", True),
    ],
)
def test_a_plain_loss_is_told_from_mere_talk(text, is_loss):
    assert names_a_loss(text, "Mara Voss") is is_loss


def test_a_speakers_loss_is_not_the_listeners():
    assert names_a_loss("Ma mère est morte.")
    assert not names_a_loss("Ma mère est morte.", spoken=True)
