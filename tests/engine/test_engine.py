import asyncio
import json

import pytest

from foible.config import Settings
from foible.engine import MindEngine
from foible.errors import InputError, ModelError
from foible.mind.reading import Distortion, Emotion, MaslowLevel, SituationProfile
from tests.card.samples import card
from tests.support.scripted_model import ScriptedModel
from tests.support.scripted_server import Cut, Hang, Refusal, ScriptedServer
from tests.support.tiny_model import tiny_model

LOSS = "The tower burns down with your clock inside."
GRIEF = {
    "emotion": "grief",
    "emotion_intensity": 95,
    "loss": True,
    "situation": {"adversity": 1, "negativity": 1},
    "threatens_need": "safety",
}
WOUND = {
    "what_was_lost": "My life's work",
    "the_void": "Silence at noon",
    "how_it_changed_me": "I build nothing.",
}
TRAITS = {"openness": 80, "conscientiousness": 90, "extraversion": 20, "agreeableness": 35, "neuroticism": 60}


def engine_with(replies="No. Not the clock.", extracts=GRIEF, steerable=False, **options):
    model = ScriptedModel(replies, extracts=extracts, steerable=steerable)
    return MindEngine(card(), model=model, settings=Settings(appraiser="llm", **options))


async def test_the_pipeline_runs_stage_by_stage_on_one_request():
    engine = engine_with()
    before = engine.state
    situation = await engine.analyze_situation(LOSS)
    distortion = await engine.analyze_distortion(situation, engine.state.sufferings)
    impact = engine.compute_impact(situation, distortion)
    assert (situation.adversity, distortion, engine.state) == (1, Distortion.CATASTROPHIZING, before)
    engine.apply_impact(impact)
    assert len(engine.model.requests) == 1
    assert (engine.state.emotion, engine.state.current_need) == (Emotion.SADNESS, MaslowLevel.SAFETY)
    assert (engine.card.mood, engine.state.somatic_state.voice) == ("grief", "breaking")
    assert LOSS in engine.build_system_prompt()
    assert "impatient" not in engine.build_system_prompt()


def test_a_situation_and_a_distortion_can_be_given_by_hand():
    engine = engine_with()
    state = engine.apply_impact(engine.compute_impact(SituationProfile(adversity=0.9), "should_thinking"))
    assert (state.emotion, state.cognitive_bias) == (Emotion.FEAR, Distortion.SHOULD_THINKING)


async def test_only_a_new_trauma_costs_a_third_request(tmp_path):
    (tmp_path / "own.hbs").write_text("Word it: {{event}}")
    engine = engine_with(extracts=[GRIEF, WOUND, GRIEF], mind_suffering_template=tmp_path / "own.hbs")
    assert await engine.process_event(LOSS) == "No. Not the clock."
    _, wording, reply = engine.model.prompts
    assert f"Word it: {LOSS}" in wording
    assert "Silence at noon" in reply
    await engine.process_event(LOSS, speaker="Jon")
    assert len(engine.model.requests) == 5
    assert "No. Not the clock." in engine.model.prompts[-1]
    assert [wound.times for wound in engine.state.sufferings] == [2]


async def test_a_wound_keeps_the_events_words_where_the_model_finds_none():
    engine = engine_with(extracts=[GRIEF, "I would rather not."])
    await engine.process_event(LOSS)
    assert engine.state.sufferings[0].what_was_lost == LOSS


async def test_an_empty_event_costs_nothing():
    engine = engine_with()
    assert (await engine.process_event(" "), engine.model.requests, engine.now) == ("", [], 0)


@pytest.mark.parametrize(
    "answers",
    [
        [Refusal(401)],
        [Refusal(429, headers={"Retry-After": "0"})],
        [Refusal(500, headers={"Retry-After": "0"})],
        [Hang()],
        ["I think she is sad."],
        [GRIEF, Refusal(401)],
        [GRIEF, WOUND, Cut("No, no")],
        [GRIEF, WOUND, ""],
    ],
)
async def test_a_failed_request_raises_and_leaves_the_mind_as_it_was(answers):
    with ScriptedServer(answers) as server:
        timeout = 0.2 if answers == [Hang()] else 30
        engine = MindEngine(
            card(), settings=Settings(base_url=server.url, model="m", retries=1, timeout=timeout)
        )
        before = engine.state
        with pytest.raises(ModelError):
            await engine.process_event(LOSS)
        assert (engine.state, engine.now, engine.card.mood) == (before, 0, "impatient")
        assert len(server.requests) <= len(answers) + 1


async def test_events_sent_together_are_all_felt():
    engine = engine_with(extracts={"emotion": "joy", "emotion_intensity": 30, "fulfills_need": "belonging"})
    await asyncio.gather(*(engine.process_event("A friend calls.") for _ in range(3)))
    assert (engine.state.current_need, engine.now) == (MaslowLevel.ESTEEM, 3)


async def test_a_mind_is_seeded_in_one_request_or_none():
    async def seeded(answer, steerable=False, **options):
        model = ScriptedModel(answer, steerable=steerable)
        engine = await MindEngine.from_card(card(act="Timid"), age=52, model=model, **options)
        return engine.state, len(model.requests)

    state, requests = await seeded(TRAITS | {"need": "esteem", "distortion": "should_thinking"})
    assert (state.personality._asdict(), state.current_need, state.age, requests) == (
        TRAITS,
        MaslowLevel.ESTEEM,
        52,
        1,
    )
    assert state.tendencies.should_thinking > 60
    from_words, requests = await seeded(TRAITS, steerable=True)
    assert (from_words.personality.neuroticism > 70, requests) == (True, 0)
    assert (await seeded(dict.fromkeys(TRAITS, 50)))[0] == from_words
    state, requests = await seeded(TRAITS, sims_traits={"nice": 0}, fears="Deep water")
    assert (state.personality.agreeableness < 30, state.dreads[0].of, requests) == (True, "Deep water", 0)


async def test_a_feeling_fades_as_story_time_passes_and_the_card_follows():
    engine = engine_with(extracts=[GRIEF, WOUND])
    await engine.process_event(LOSS)
    engine.pass_time(hours=3)
    assert engine.card.mood == "grief"
    engine.pass_time(days=30)
    assert (engine.card.mood, len(engine.state.sufferings)) == ("calm", 1)
    engine.card = card(mood="furious")
    assert engine.state.emotion is Emotion.ANGER
    with pytest.raises(InputError):
        engine.pass_time(-1)


async def test_style_is_extracted_in_one_request_and_reaches_the_prompt(tmp_path):
    (tmp_path / "own.hbs").write_text("Style of: {{join lines '|'}}")
    answer = {"preferences": "Dry and exact", "common_modals": ["shall", "invented"]}
    engine = engine_with(extracts=answer, mind_style_extraction_template=tmp_path / "own.hbs")
    style = await engine.extract_style(["It shall strike at noon.", "I never guess."])
    assert (style.common_modals, style.common_pronouns) == (("shall",), ("I",))
    assert [prompt.strip() for prompt in engine.model.prompts] == [
        "Style of: It shall strike at noon.|I never guess."
    ]
    assert "Dry and exact" in engine.build_system_prompt()


async def test_a_small_models_prompt_only_grows_and_names_the_language():
    engine = engine_with('Non."', {"emotion": "fear", "strength": "strong"}, steerable=True)
    await engine.process_event("Un loup est dans la cour.")
    await engine.process_event("门外有狼。")
    first, second = (request for request in engine.model.requests if request.begun)
    assert (second.system, second.messages[0]) == (first.system, first.messages[0])
    assert "French" in first.messages[-1].text
    assert "Chinese" in second.messages[-1].text


async def test_a_long_talk_stays_within_bounds():
    engine = engine_with(extracts={"emotion": "neutral"}, prompt_budget=400)
    for turn in range(60):
        await engine.process_event(f"Remark number {turn} about the weather.")
    assert 1 < len(engine.model.requests[-1].messages) < 30


async def test_a_saved_mind_comes_back_whole_and_the_latest_wins(tmp_path):
    engine, folder = engine_with(extracts=[GRIEF, WOUND]), tmp_path / "new" / "minds"
    first = engine.persist(folder)
    await engine.process_event(LOSS)
    for _ in range(5):
        engine.pass_time(hours=20)
        engine.persist(folder)
    MindEngine(card(name="Another")).persist(folder)
    loaded = MindEngine.from_persistent(folder, card())
    assert (loaded.state, loaded.now, loaded.card.mood) == (engine.state, engine.now, engine.card.mood)
    assert MindEngine.from_persistent(first).card.model_dump() == card().model_dump()
    assert MindEngine.from_persistent(folder).card.name == "Another"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"name": "A card"}, "does not hold a mind"),
        ({"emotion": "joy"}, "pass the card"),
        ({"emotion": "joy", "card": {"name": "A"}}, "not valid: roles"),
    ],
)
def test_a_bad_checkpoint_is_refused_with_its_cause(tmp_path, data, message):
    (tmp_path / "mind.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=message):
        MindEngine.from_persistent(tmp_path / "mind.json")


def test_fabricatios_checkpoints_load_and_then_fade(shared):
    engine = MindEngine.from_persistent(shared / "fabricatio")
    assert (engine.card.name, engine.card.mood, engine.state.emotion_intensity) == ("Mara Voss", "grief", 95)
    engine.pass_time(days=1)
    assert engine.state.emotion_intensity < 90


@pytest.mark.real_model
async def test_a_real_model_answers_an_event():
    engine = await MindEngine.from_card(card(), model=tiny_model(), settings=Settings(seed=1))
    reply = await engine.process_event("A man with a knife breaks down your door.")
    assert any(letter.isalpha() for letter in reply)
    assert engine.state.emotion is Emotion.FEAR


def test_one_entry_of_a_table_in_toml_takes_effect_and_leaves_the_rest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fabricatio.toml").write_text(
        "[ext.character.mind_diamonds_distortion_boost.intellect]\nshould_thinking = 90\n"
    )
    engine = MindEngine(card())

    def distortion(**scores):
        return asyncio.run(engine.analyze_distortion(SituationProfile(**scores)))

    assert distortion(negativity=0.5, intellect=1) is Distortion.SHOULD_THINKING
    assert distortion(deception=1) is Distortion.BLACK_AND_WHITE
