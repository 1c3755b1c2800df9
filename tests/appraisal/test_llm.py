import pytest

from foible.appraisal.choose import open_appraiser
from foible.appraisal.llm import LONGEST_EVENT, LlmAppraiser
from foible.config import Settings
from foible.errors import InputError
from foible.mind.reading import Distortion, Emotion, MaslowLevel, Reading, SituationProfile, Stimulus
from tests.support.scripted_model import ScriptedModel

ANSWER = {
    "emotion": "fear",
    "emotion_intensity": 70,
    "loss": False,
    "situation": {"adversity": 0.9},
    "threatens_need": "safety",
    "fulfills_need": "none",
    "distortion": "catastrophizing",
    "thought": "We are all done for.",
}
WOLF = Stimulus("A wolf is at the door.")


async def read(answers, stimulus=WOLF, settings=None, **options):
    model = ScriptedModel(answers, **options)
    return await LlmAppraiser(settings or Settings(), model).appraise(stimulus), model


async def test_one_request_reads_everything_and_sees_the_want_and_the_flaw():
    reading, model = await read(ANSWER, Stimulus("Get out.", "Mara", "Jon", "the guild's trust", "panics"))
    assert reading == Reading(
        Emotion.FEAR,
        70,
        SituationProfile(adversity=0.9),
        MaslowLevel.SAFETY,
        distortion=Distortion.CATASTROPHIZING,
        thought="We are all done for.",
    )
    (prompt,) = model.prompts
    assert all(part in prompt for part in ("Get out.", "Mara", "Jon says", "the guild's trust", "panics"))


@pytest.mark.parametrize(
    ("loose", "field", "value"),
    [
        ({"emotion": "Grief"}, "emotion", Emotion.SADNESS),
        ({"emotion_intensity": 120}, "emotion_intensity", 100),
        ({"emotion_intensity": "85%"}, "emotion_intensity", 85),
        ({"emotion_intensity": 0.8}, "emotion_intensity", 80),
        ({"situation": {"Duty": 80, "mating": "10"}}, "situation", SituationProfile(duty=0.8, mating=0.1)),
        ({"situation": {"duty": 1.2, "mating": -1}}, "situation", SituationProfile(duty=1)),
        ({"threatens_need": "Self-Esteem"}, "threatens_need", MaslowLevel.ESTEEM),
        ({"threatens_need": None}, "threatens_need", None),
        ({"distortion": "Black-and-white thinking"}, "distortion", Distortion.BLACK_AND_WHITE),
        ({"thought": None}, "thought", ""),
    ],
)
async def test_a_loose_answer_is_understood_at_the_first_try(loose, field, value):
    reading, model = await read(ANSWER | loose)
    assert (getattr(reading, field), len(model.requests)) == (value, 1)


async def test_a_bare_answer_is_filled_in_from_its_word_and_the_event():
    reading, _ = await read({"Emotion": "grief", "negativity": 1}, Stimulus("Your son has drowned."))
    assert reading == Reading(Emotion.SADNESS, 85, SituationProfile(negativity=1), loss=True)


async def test_a_retry_says_what_was_wrong():
    reading, model = await read([ANSWER | {"emotion": "purple"}, ANSWER])
    assert reading.emotion is Emotion.FEAR
    assert "emotion" in model.requests[1].messages[-1].text
    assert "must be one of neutral" in model.requests[1].messages[-1].text


async def test_empty_text_costs_nothing_and_a_long_one_is_read_whole_or_refused():
    reading, model = await read(ANSWER, Stimulus(" \n"))
    assert (reading, model.requests) == (Reading(), [])
    longest = "a" * (LONGEST_EVENT - 1) + "z"
    assert longest in (await read(ANSWER, Stimulus(longest)))[1].prompts[0]
    with pytest.raises(InputError, match="20,000 characters"):
        await read(ANSWER, Stimulus(longest + "!"))


@pytest.mark.parametrize(
    "option", ["threat_analysis", "fulfill_analysis", "bias_judgment", "impact_analysis", "diamonds"]
)
async def test_each_analysis_template_is_a_section_of_the_one_request(option, tmp_path):
    (tmp_path / "own.hbs").write_text("Own words on: {{event}}")
    _, model = await read(ANSWER, settings=Settings(**{f"mind_{option}_template": tmp_path / "own.hbs"}))
    (prompt,) = model.prompts
    assert "Own words on: A wolf is at the door." in prompt


async def test_a_small_model_wounds_only_where_the_event_is_plainly_a_loss():
    wild = {"emotion": "sadness", "strength": "strong", "loss": True, "emotion_intensity": 100}
    harmless, _ = await read(wild, Stimulus("今天天气不错。"), steerable=True)
    assert not harmless.loss
    assert (harmless.emotion_intensity, harmless.threatens_need) == (35, None)
    grave, _ = await read(wild, Stimulus("你的父亲病了。"), steerable=True)
    assert (grave.emotion_intensity, grave.loss) == (65, False)
    assert (await read(wild, Stimulus("你的父亲去世了。"), steerable=True))[0].loss


@pytest.mark.parametrize(
    ("options", "text", "requests"),
    [
        ({}, "A wolf is at the door.", 0),
        ({}, "门外有一只狼。", 1),
        ({"appraiser": "llm"}, "A wolf is at the door.", 1),
        ({"model": "openai:any"}, "A wolf is at the door.", 1),
        ({"model": "openai:any", "appraiser": "local"}, "A wolf is at the door.", 0),
    ],
)
async def test_which_appraiser_reads_an_event(options, text, requests):
    model = ScriptedModel(ANSWER)
    await open_appraiser(Settings(**options), model).appraise(Stimulus(text))
    assert len(model.requests) == requests
