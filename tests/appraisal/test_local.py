"""The shipped weights, on lines that every release must get right."""

import subprocess
import sys

import pytest

from foible.appraisal.local import LONGEST_EVENT, LocalAppraiser
from foible.appraisal.local_encoder import Encoder
from foible.appraisal.local_language import WEIGHTS
from foible.errors import InputError
from foible.mind.reading import Emotion, MaslowLevel, Reading, Stimulus

SCENERY = "The tide comes in and a gull lands on the roof. "


def read(text, speaker="", name="Mara Voss", want=""):
    return LocalAppraiser().read(Stimulus(text, name, speaker, want))


def wounds(reading):
    return reading.loss and reading.emotion_intensity > 80


@pytest.mark.parametrize("speaker", ["", "Jon"])
@pytest.mark.parametrize(
    "text",
    [
        "Good evening.",
        "A pint of your darkest, please.",
        "Is the tide safe tonight?",
        "This soup is to die for.",
        "Your mother is not dead.",
        "What would you do if your inn burned down?",
        "My phone died.",
        "Your daughter is dead to the world, snoring away.",
        "Nobody you love has died.",
        "Your candle has burned down.",
    ],
)
def test_small_talk_questions_and_figures_of_speech_are_nothing(text, speaker):
    reading = read(text, speaker)
    assert reading.emotion_intensity < 30
    assert not (reading.loss or reading.threatens_need or reading.fulfills_need)


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("Your inn is lost", "Jon"),
        ("Your son is dead. Nobody else was killed.", "Jon"),
        ("The inn has burned down", "Jon"),
        ("The bank has taken the inn", "Jon"),
        ("My daughter drowned last night.", ""),
        ("Mara's daughter drowned last night.", ""),
        ("Mara Voss learns that her husband has been killed.", ""),
        ('Jon says, "Your brother is dead."', ""),
        ("Jon says to you: your brother is dead", ""),
    ],
)
def test_a_catastrophe_wounds(text, speaker):
    reading = read(text, speaker)
    assert wounds(reading)
    assert reading.threatens_need


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("My daughter drowned last night.", "Jon"),
        ("Tom's daughter drowned last night.", ""),
        ('Jon says to Tom, "Your brother is dead."', ""),
        ("The inn has burned down.", ""),
    ],
)
def test_anothers_loss_is_only_a_story(text, speaker):
    reading = read(text, speaker)
    assert reading.story_of_loss
    assert not (reading.loss or reading.threatens_need)


@pytest.mark.parametrize("speaker", ["", "Jon"])
def test_the_inn_is_a_loss_only_to_the_one_whose_want_calls_it_theirs(speaker):
    assert wounds(read("The inn has burned down.", speaker, want="To keep her inn"))
    assert not read("The inn has burned down.", speaker, want="To sell the inn and be promoted").loss


@pytest.mark.parametrize(
    ("text", "emotion", "threatened", "met", "dimension"),
    [
        ("You are a useless fool.", Emotion.ANGER, MaslowLevel.ESTEEM, None, "adversity"),
        ("A robber holds a knife to Mara's throat.", Emotion.FEAR, MaslowLevel.SAFETY, None, "adversity"),
        ("My best friend lied to me.", Emotion.ANGER, MaslowLevel.BELONGING, None, "deception"),
        ("I love you, Mara.", Emotion.LOVE, None, MaslowLevel.BELONGING, "mating"),
        ("Mara is promoted to captain.", Emotion.PRIDE, None, MaslowLevel.ESTEEM, "positivity"),
        ("You're on watch tonight.", Emotion.NEUTRAL, None, None, "duty"),
    ],
)
def test_reads_emotion_needs_and_situation(text, emotion, threatened, met, dimension):
    reading = read(text)
    assert (reading.emotion, reading.threatens_need, reading.fulfills_need) == (emotion, threatened, met)
    assert getattr(reading.situation, dimension) >= 0.5


@pytest.mark.parametrize("before", [0, 50, 100])
def test_a_long_event_is_read_whole(before):
    assert wounds(read(SCENERY * before + "Mara's son has died. " + SCENERY * (100 - before)))


def test_a_loss_of_years_ago_is_no_new_wound():
    reading = read("My father died twenty years ago.")
    assert (reading.emotion, reading.loss) == (Emotion.SADNESS, False)


def test_the_end_of_a_long_speech_is_still_the_speakers():
    assert not read(SCENERY * 30 + "My son has died.", "Jon").loss


@pytest.mark.parametrize("text", ["a" + "!" * 5000, "x" * 5000, "the \ud800 \x00 cat", "[SEP] the [CLS] 🙂"])
def test_odd_text_is_read_without_harm(text):
    assert not read(text).loss


def test_an_event_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit is 50,000"):
        read("a" * (LONGEST_EVENT + 1))


def test_another_language_is_not_guessed_at():
    assert read("Ta mère est morte.") == Reading()


def test_a_crowd_shares_one_inference(monkeypatch):
    texts, scores = [], Encoder.scores
    monkeypatch.setattr(Encoder, "scores", lambda self, text: texts.append(text) or scores(self, text))
    names = ["Mara", *(f"Sailor {number}" for number in range(200))]
    LocalAppraiser().read_many(Stimulus("A crate lands beside Mara.", name) for name in names)
    assert texts == ["A crate lands beside @.", "A crate lands beside Mara."]


def test_empty_text_is_neutral_and_loads_nothing():
    script = """
import sys
from foible.appraisal.local import LocalAppraiser, Reading, Stimulus
assert LocalAppraiser().read(Stimulus("  ")) == Reading()
assert "onnxruntime" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_weights_stay_under_40_megabytes():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 40e6
