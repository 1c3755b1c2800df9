import asyncio
import re

import pytest

from foible.compose.characters import CharacterCompose
from foible.compose.sketch import Sketch
from foible.config import Settings
from foible.errors import InputError, ModelError
from tests.card.samples import FIELDS, card
from tests.support.scripted_model import ScriptedModel
from tests.support.scripted_server import Refusal, ScriptedServer


class Agent(CharacterCompose):
    def __init__(self):
        self.model = "the agent's own attribute"


compose = Agent().compose_characters


async def test_a_string_gives_a_card_in_one_request():
    model = ScriptedModel(FIELDS)
    made = await compose("a clockmaker", model=model, setting="Prague, 1410")
    assert made.model_dump() == card().model_dump()
    [prompt] = model.prompts
    assert "a clockmaker" in prompt and "Prague, 1410" in prompt


async def test_a_list_gives_a_list_in_order_with_a_bound_on_requests_at_once():
    running, most = 0, 0

    async def answer(request):
        nonlocal running, most
        number = int(request.messages[0].text.split()[-1])
        running += 1
        most = max(most, running)
        await asyncio.sleep((9 - number) / 1000)
        running -= 1
        return "No." if number == 4 else FIELDS | {"name": f"P{number}"}

    cast = await compose([f"person {n}" for n in range(9)], model=ScriptedModel(answer), concurrency=3)
    assert [each and each.name for each in cast] == [None if n == 4 else f"P{n}" for n in range(9)]
    assert most == 3
    assert await compose([], model=ScriptedModel()) == []


async def test_no_two_people_share_a_name_however_it_is_spelt():
    model = ScriptedModel([FIELDS | {"name": name} for name in ("Zoë", "ZOE", "otto", "Bea")])
    cast = await compose(["one", "two"], model=model, taken=["Otto"])
    assert [each.name for each in cast] == ["Zoë", "Bea"]
    assert "'ZOE' is taken" in model.prompts[2]


async def test_a_retry_says_what_was_wrong_and_post_processing_comes_last():
    def adult(card):
        if card.mood == "impatient":
            raise ValueError("make her calm")

    model = ScriptedModel([FIELDS | {"activated_role": "thief"}, FIELDS, FIELDS | {"mood": "calm"}])
    shout = lambda card: card.model_copy(update={"name": card.name.upper()})  # noqa: E731
    made = await compose("x", model=model, validator=adult, post_process=shout)
    assert (made.name, made.mood) == ("ILSE BRANDT", "calm")
    assert "must be one of the roles" in model.prompts[1] and "make her calm" in model.prompts[2]


@pytest.mark.parametrize(("options", "tries"), [({}, 3), ({"retries": 0}, 1), ({"max_validations": 5}, 5)])
async def test_none_means_that_no_valid_card_came(options, tries):
    model = ScriptedModel(FIELDS)
    assert await compose("x", model=model, validator=lambda card: False, **options) is None
    assert len(model.requests) == tries


async def test_a_refused_key_raises_and_stops_the_rest():
    with ScriptedServer(Refusal(401)) as server, pytest.raises(ModelError, match=r"401|key"):
        await compose(["x"] * 20, base_url=server.url, model="scripted", concurrency=2)
    assert len(server.requests) <= 2


async def test_bad_arguments_are_refused_before_any_request():
    model = ScriptedModel(FIELDS)
    for requirements in (" ", ["fine", None], "x" * 20_001):
        with pytest.raises(InputError):
            await compose(requirements, model=model)
    with pytest.raises(TypeError, match="retrys"):
        await compose("x", model=model, retrys=1)
    assert not model.requests


async def test_a_proposed_diff_fits_the_card():
    model = ScriptedModel([{"reason": "r", "roles": ["widow"]}, {"reason": "He died", "mood": "numb"}])
    diff = await Agent().propose_diff(card(), "Her husband dies.", model=model)
    assert card().apply(diff).mood == "numb"
    assert "Her husband dies." in model.prompts[0] and FIELDS["want"] in model.prompts[0]
    assert await Agent().propose_diff(card(), "Rain.", model=ScriptedModel("Hm.")) is None


async def test_a_small_model_writes_a_sketch_and_cannot_reuse_an_initial_that_was_not_asked_for():
    sketch = dict.fromkeys(Sketch.model_fields, "x") | {"full_name": "Tom Pike", "occupation": "cook"}
    sketch["appearance"] = "Tall, thin, and " + "very " * 31 + "v."
    model = ScriptedModel([sketch, FIELDS], steerable=True)
    made = await compose("Tom, a cook", model=model, taken=["Mara Voss", "Tam"])
    assert (made.name, made.roles, made.activated_role) == ("Tom Pike", ["cook"], "cook")
    assert made.look == "Tall, thin."
    pattern = model.schemas[0].model_json_schema()["properties"]["full_name"]["pattern"]
    assert re.match(pattern, "Tom Pike") and not re.match(pattern, "Tom Voss")
    assert await compose("一个厨子", model=model) == card()


async def test_a_small_models_diff_changes_only_the_moment():
    answer = {"current_location": "In the road.", "health": "Bruised.", "mood_in_one_word": "dazed"}
    diff = await Agent().propose_diff(card(), "She falls.", model=ScriptedModel(answer, steerable=True))
    changed = {"reason": "She falls.", "where": "In the road.", "condition": "Bruised.", "mood": "dazed"}
    assert diff.model_dump(exclude_none=True) == changed


@pytest.mark.real_model
async def test_a_real_model_follows_the_form():
    settings = Settings(model="local:HuggingFaceTB/SmolLM2-135M-Instruct", seed=1)
    made = await compose("a ferryman", settings=settings, taken=["Elijah Thorne", "Jack Reed"])
    assert made.name[0] not in "ETJR"
    assert made.want.startswith("To ")


async def test_a_validator_may_assert_and_one_taken_name_needs_no_list():
    def calm(card):
        assert card.mood == "calm", "make her calm"

    model = ScriptedModel([FIELDS, FIELDS | {"mood": "calm"}, FIELDS | {"mood": "calm", "name": "Bea"}])
    made = await compose("x", model=model, validator=calm, taken=FIELDS["name"], seed=3, timeout=5)
    assert made.name == "Bea"
    assert "make her calm" in model.prompts[1]


async def test_a_hook_that_could_not_work_is_refused_and_not_skipped():
    async def never(card):
        return False

    with pytest.raises(TypeError, match="validator must be a plain function"):
        await compose("x", model=ScriptedModel(FIELDS), validator=never)
    with pytest.raises(TypeError, match="post_process must return a card"):
        await compose("x", model=ScriptedModel(FIELDS), post_process=lambda card: card.name)
