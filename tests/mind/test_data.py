import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from foible.mind.data import describe, from_data, to_data
from foible.mind.fading import as_of
from foible.mind.mood import mood_of, reconcile
from foible.mind.reading import Distortion, Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.seed import seed_mind
from foible.mind.state import Dread, MentalState
from foible.mind.update import feel
from tests.mind.cast import BEREAVEMENT, CLERK, INSULT, PIRATE, after

needs = st.none() | st.sampled_from(MaslowLevel)
readings = st.builds(
    Reading,
    emotion=st.sampled_from(Emotion),
    emotion_intensity=st.floats(0, 120),
    situation=st.tuples(*[st.floats(0, 1)] * 8).map(SituationProfile._make),
    threatens_need=needs,
    fulfills_need=needs,
    loss=st.booleans(),
    distortion=st.none() | st.sampled_from(Distortion),
    thought=st.sampled_from(["", "All is lost."]),
    story_of_loss=st.booleans(),
)
events = st.sampled_from(["Your son drowned.", "A storm!", "房子烧了。", "no: 'x' # y", ""])
lives = st.lists(st.tuples(readings, events, st.sampled_from([0, 1, 90, 5000])), max_size=12)
seeds = st.sampled_from([CLERK, PIRATE, {"age": 7, "fears": ["A wreck"], "sayings": ["Aye."]}])
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["", "grief", "²", "1e999"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from([*describe(MentalState()), "mind", "needs", "of", "openness", 3]), inner
        )
    ),
    max_leaves=12,
)


@given(seeds, st.sampled_from(["", "wary", "furious", "busy"]), lives)
def test_any_life_leaves_a_sound_mind_that_survives_its_file(words, mood, life):
    base, state, now = seed_mind(**words), seed_mind(**words, mood=mood), 0
    for reading, event, minutes in life:
        before, now = state, now + minutes
        state, steps = feel(before, reading, event, now)
        assert (state, steps) == feel(before, reading, event, now)
        assert steps or state is before
        assert 0 <= state.emotion_intensity <= 100
        assert all(0 < trait < 100 for trait in state.personality)
        assert state.current_need <= before.current_need + 1
        assert len(state.sufferings) >= len(before.sufferings)
        assert as_of(state, now + 30).emotion_intensity <= as_of(state, now).emotion_intensity
        assert json.loads(json.dumps(steps)) == [list(step) for step in steps]
        read = reconcile(from_data(json.loads(json.dumps(to_data(state, base))), base), mood_of(state))
        assert read == state
        assert to_data(read, base) == to_data(state, base)
    problems = []
    assert from_data(json.loads(json.dumps(describe(state))), report=problems.append) == state
    assert problems == []


@given(anything)
def test_anything_at_all_gives_a_mind_that_can_go_on(data):
    state = after(from_data(data), BEREAVEMENT, now=5)
    assert state.emotion is Emotion.SADNESS
    assert json.dumps(describe(state), allow_nan=False)


def test_the_short_form_holds_only_what_has_changed():
    seed = seed_mind(**PIRATE, fears=["The gallows"], sayings=["Arr."], age=40)
    assert to_data(seed, seed) == {}
    assert from_data({}, seed) == from_data(None, seed) == seed
    assert yaml.safe_dump(to_data(after(seed, INSULT, "Jon sneers.", now=7), seed), sort_keys=False) == (
        "emotion: anger\nemotion_intensity: 67\nsince: 7\ncause: Jon sneers.\n"
    )


def test_a_mind_is_read_as_people_type_it():
    problems = []
    typed = """
        Emotion: Grief
        need: Self-Actualisation
        personality: {Neuroticism: "90", openness: }
        sufferings: My brother
        dreads: [deep water, {of: fire, strength: "80"}]
        cognitive_bias: none
        thought:
        style: {common_modals: must}
    """
    state = from_data(yaml.safe_load(typed), report=problems.append)
    assert problems == []
    assert (state.emotion, state.emotion_intensity) == (Emotion.SADNESS, 85)
    assert state.current_need is MaslowLevel.SELF_ACTUALIZATION
    assert state.personality == (50, 50, 50, 50, 90)
    assert state.sufferings[0].what_was_lost == "My brother"
    assert state.dreads == (Dread("deep water"), Dread("fire", 80))
    assert state.linguistic_style.common_modals == ("must",)


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        ({"personality": {"openness": "lots"}}, "mind.personality.openness should be a number, not 'lots'"),
        ({"personality": [1]}, "mind.personality should be a mapping"),
        ({"current_need": "cake"}, "mind.current_need should be a need, not 'cake'"),
        ({"emotion_intensity": 120}, "mind.emotion_intensity is out of range, and counts as 100"),
        ({"emotoin": "joy"}, "mind.emotoin is not a known field"),
    ],
)
def test_one_bad_field_is_named_and_the_rest_are_read(bad, problem):
    problems = []
    state = from_data({"emotion": "fear", "sufferings": ["The farm"]} | bad, report=problems.append)
    assert (state.emotion, len(state.sufferings), len(problems)) == (Emotion.FEAR, 1, 1)
    assert problems[0].startswith(problem)


def test_fabricatios_mind_loads_whole(shared):
    problems = []
    (file,) = (shared / "fabricatio").glob("MentalState_*.json")
    theirs = json.loads(file.read_text())
    ours = describe(from_data(theirs, report=problems.append))
    assert problems == []
    assert ours["personality"] == theirs["mind"]["personality"]
    assert ours["linguistic_style"] == theirs["mind"]["linguistic_style"]
    assert ours["tendencies"] == theirs["mind"]["cognitive_tendencies"]
    assert ours["sufferings"][0].items() >= theirs["sufferings"][0].items()
    assert (ours["mood"], ours["emotion_intensity"], ours["age"]) == ("grief", 95, 30)
    assert (ours["current_need"], ours["cognitive_bias"]) == ("physiological", "catastrophizing")


@pytest.mark.parametrize("level", [2, 2.0, "2", " Safety."])
def test_a_need_is_read_by_level_or_by_name(level):
    assert from_data({"needs": {"current_level": level}}).current_need is MaslowLevel.SAFETY
