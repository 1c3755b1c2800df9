import re
from dataclasses import replace

import pytest

from foible.config import Settings
from foible.dialogue.alignment import build_system_prompt, lasting, present
from foible.mind.reading import Distortion, Emotion, MaslowLevel
from foible.mind.state import BigFiveProfile, Dread, LinguisticStyle, MentalState, QualitativeSuffering

WOUND = QualitativeSuffering("My brother, drowned", "An empty chair", "I check every knot", 85)
STYLE = LinguisticStyle(
    "Terse, nautical", ("we",), ("must",), ("foul",), ("Mind the tide.", "Rum first.", "Pay the ferryman.")
)
MIND = MentalState(
    BigFiveProfile(extraversion=25, neuroticism=80),
    current_need=MaslowLevel.SAFETY,
    emotion=Emotion.FEAR,
    emotion_intensity=85,
    cause="The bell rings.",
    cognitive_bias=Distortion.CATASTROPHIZING,
    sufferings=(WOUND,),
    dreads=(Dread("Being left in a fire"),),
    linguistic_style=STYLE,
)
HOSTED = {"model": "openai:any"}


def prompt(state=MIND, event="", **options):
    return build_system_prompt(state, "Mara", Settings(**options), event=event)


def turn(state=MIND, event="Hello.", **options):
    settings = Settings(**options)
    return " ".join([lasting(state, "Mara", settings), *present(state, "Mara", event, settings)])


@pytest.mark.parametrize(
    "words",
    [
        "expects the worst",
        "to feel safe",
        "fear (85/100)",
        "short, stammering sentences",
        "“The bell rings.” This is only the start.",
        "hands trembling, voice shaking, heart racing",
        "My brother, drowned. An empty chair. I check every knot. Mara lives in dread",
        "Being left in a fire",
        "Terse, nautical",
        "we, must and foul",
        "Mind the tide.",
    ],
)
def test_every_part_of_the_mind_reaches_the_system_prompt(words):
    assert words in prompt()


def test_the_prompt_carries_the_few_wounds_and_lines_that_matter_now():
    others = tuple(QualitativeSuffering(f"Keepsake {n}", anticipatory_dread=99) for n in range(50))
    burdened = replace(MIND, sufferings=(*others, WOUND))
    assert prompt(burdened).count("Suffering:") == 3
    assert "brother" not in prompt(burdened)
    assert "brother" in prompt(burdened, "The boat is sinking.")
    assert "brother" in turn(burdened, "The boat is sinking.")
    assert "ferryman" not in prompt()
    assert "ferryman" in prompt(event="The ferryman is here.")


def test_a_turn_tells_of_a_dread_when_the_event_recalls_it():
    assert "left in a fire" not in turn()
    assert "left in a fire" in turn(event="Smoke fills the room.")
    assert "Pay the ferryman." in turn(event="Will you pay the ferryman?", **HOSTED)


@pytest.mark.parametrize("emotion", Emotion)
@pytest.mark.parametrize("intensity", [20, 55, 90])
def test_a_turns_prose_has_no_numbers_brackets_or_guessed_gender(emotion, intensity):
    state = replace(MIND, emotion=emotion, emotion_intensity=intensity)
    assert not re.search(r"[\d\[\]()_]|\b(he|she|his|her|him)\b", turn(state, **HOSTED))
    assert all(text.startswith("Mara") for text in present(state, "Mara", "Hello.", Settings()))


@pytest.mark.parametrize("render", [prompt, turn])
@pytest.mark.parametrize(
    ("option", "value", "gone", "come"),
    [
        ("personality_high", 90, "expects the worst", "says little"),
        ("personality_low", 10, "says little", "expects the worst"),
        ("emotion_intensity_high", 90, "hands trembling", "nervously"),
        ("need_focus", {"safety": "You want walls."}, "to feel safe", " You want walls."),
        ("bias_examples", {"catastrophizing": "Doom."}, "only the start", "Doom."),
        ("personality_rules", {"high_neuroticism": "frets"}, "expects the worst", "Mara frets; is reserved"),
        ("emotion_somatic_map", {"fear": [{"voice": "squeaky"}, {}]}, "voice shaking", "voice squeaky"),
    ],
)
def test_each_setting_changes_its_own_words_and_leaves_the_rest(render, option, value, gone, come):
    changed = render(**{f"mind_{option}": value})
    assert gone in render()
    assert gone not in changed
    assert come in changed


def test_a_feeling_shapes_speech_only_above_the_middle_threshold():
    afraid = replace(MIND, emotion_intensity=50)
    assert "speaks nervously" in prompt(afraid)
    assert "speaks" not in prompt(afraid, mind_emotion_intensity_mid=60)


def test_the_system_prompt_is_a_template(tmp_path):
    (tmp_path / "own.hbs").write_text("{{name}}: {{mood}}, heart {{somatic_state.heart_rate}}")
    assert prompt(mind_system_prompt_template=tmp_path / "own.hbs") == "Mara: terror, heart racing"


def test_a_small_model_is_told_of_a_wound_only_when_the_event_recalls_it():
    assert "My brother" not in turn(event="Good morning.")
    assert "My brother" in turn(event="A man has drowned.")
    assert "My brother" in turn(event="Good morning.", **HOSTED)
