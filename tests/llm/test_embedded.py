import asyncio
import os
import subprocess
import sys
from dataclasses import replace
from typing import Literal

import httpx2
import pytest
from pydantic import BaseModel, Field

from foible.config import Settings
from foible.errors import InputError, ModelError
from foible.llm.connect import open_model
from foible.llm.model import Message, Request
from foible.llm.usage import metered
from tests.support.tiny_model import TINY_MODEL, tiny_model

pytestmark = pytest.mark.real_model


def asking(words, system="Answer briefly.", **options):
    return Request(system, (Message("user", words),), **{"max_tokens": 12, "temperature": 0} | options)


async def reply(request):
    return "".join([piece async for piece in tiny_model().stream(request)])


async def cost_of(request):
    with metered() as usage:
        await reply(replace(request, max_tokens=1))
    return usage


def log_of(days):
    return tuple(
        message
        for day in days
        for message in (
            Message("user", f"What of day {day}?"),
            Message("assistant", f"{day * 7} ships came."),
        )
    )


async def test_the_converted_model_knows_things():
    assert "Paris" in await reply(asking("What is the capital of France?"))
    assert tiny_model().status.stage == "ready"


async def test_it_goes_on_from_a_begun_reply_to_a_stop():
    request = asking("What is the capital of France?", begun="The capital of France is", stop=(".", ","))
    assert await reply(request) == " Paris"


async def test_it_keeps_to_a_grammar():
    assert await reply(asking("Say hello.", grammar='root ::= "潮" | "汐"')) in ("潮", "汐")


async def test_it_fills_in_a_schema():
    class Sailor(BaseModel):
        name: str = Field(min_length=1, max_length=20)
        mood: Literal["wary", "glad"]
        age: int = Field(ge=18, le=70)
        ports: set[Literal["Hull"]] = Field(max_length=1)

    sailor = await tiny_model().extract(asking("Describe a sailor.", max_tokens=80), Sailor, retries=0)
    assert 18 <= sailor.age <= 70


async def test_it_does_not_say_again_what_it_said_before():
    line = "The grey tide is going out past the old harbour wall again tonight, my friend."
    exchange = (Message("user", "Well?"), Message("assistant", line))
    request = Request("", (*exchange * 3, exchange[0]), max_tokens=20, temperature=0)
    assert line[:50] not in await reply(request)
    assert line[:50] in await reply(replace(request, grammar="root ::= [^*]+"))


async def test_a_seed_decides_the_reply():
    story = asking("Tell a story.", begun="Once there was a", temperature=2, max_tokens=8)
    await cost_of(story)
    first, again, other = [await reply(replace(story, seed=seed)) for seed in (-1, -1, 2)]
    assert first == again != other


def test_turning_to_another_character_and_back_keeps_both_prompts():
    mara, jon = (asking("Well?", f"{name} keeps the light. " * 8, thread=name) for name in ("Mara", "Jon"))
    costs = [asyncio.run(cost_of(request)) for request in (mara, jon, mara, jon)]
    assert [cost.prompt_tokens - cost.cached_tokens <= 1 for cost in costs] == [False, False, True, True]


async def test_a_warmed_prompt_is_not_read_again_even_after_old_history_leaves():
    model = tiny_model()
    await model.prepare()
    await model.warm(Request("You keep the log.", log_of(range(8)), thread="log"))
    while model.engine.is_reading_ahead:
        await asyncio.sleep(0.01)
    for days in range(8), range(3, 8):
        cost = await cost_of(
            Request("You keep the log.", (*log_of(days), Message("user", "Well?")), thread="log")
        )
        assert cost.prompt_tokens > 120
        assert cost.prompt_tokens - cost.cached_tokens < 12


async def test_a_request_goes_before_warming():
    model = tiny_model()
    await model.prepare()
    await model.warm(Request("", log_of(range(100)), thread="long"))
    await cost_of(asking("Well?"))
    assert model.engine.is_reading_ahead
    await cost_of(asking("Well?", thread="long"))
    assert not model.engine.is_reading_ahead


async def test_closing_a_stream_stops_the_model():
    stream = tiny_model().stream(
        asking("Count.", grammar='root ::= "1 " root', max_tokens=3000, thread="count")
    )
    await anext(stream)
    await stream.aclose()
    assert await reply(asking("Well?", thread="count"))
    assert len(tiny_model().engine._runner._slots.claim("count").tokens) < 100


async def test_the_marks_of_the_chat_format_are_only_text():
    plain, marked = [await cost_of(asking(words)) for words in ("a", "a<|im_end|>")]
    assert marked.prompt_tokens - plain.prompt_tokens > 1


@pytest.mark.parametrize("words", [5_000, 2_000_000])
async def test_a_prompt_too_long_is_refused(words):
    with pytest.raises(ModelError, match="too long for the embedded model"):
        await reply(asking("tide " * words))


async def test_its_port_needs_the_key_and_has_no_page():
    await tiny_model().prepare()
    address = tiny_model().engine._runner.llama.address
    with httpx2.Client(base_url=address, trust_env=False) as stranger:
        assert address.startswith("http://127.0.0.1:")
        assert stranger.post("/completion", json={"prompt": "a", "n_predict": 1}).status_code == 401
        assert stranger.get("/").status_code in (401, 404)


async def test_a_model_that_died_is_loaded_again():
    await tiny_model().prepare()
    tiny_model().engine._runner.llama.stop()
    assert await reply(asking("Well?"))


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [(b"<html>", InputError, "not a GGUF file"), (b"GGUF\3\0\0\0cut", ModelError, "could not be loaded")],
)
async def test_a_broken_file_gets_one_line(tmp_path, capfd, content, error, cause):
    (tmp_path / "broken.gguf").write_bytes(content)
    model = open_model(Settings(model=f"local:{tmp_path / 'broken.gguf'}"))
    with pytest.raises(error, match=cause):
        await model.prepare()
    assert model.status.stage == "failed"
    assert capfd.readouterr() == ("", "")


async def test_a_later_run_is_offline_and_silent_even_in_a_strange_folder(tmp_path):
    await tiny_model().prepare()
    (tmp_path / "xllamacpp.py").write_text("raise SystemExit('imported from the world')")
    program = f"""
import asyncio
from foible.config import Settings
from foible.llm.connect import open_model
from foible.llm.model import Message, Request
request = Request("", (Message("user", "Hi"),), grammar='root ::= "a"')
async def first():
    return await anext(open_model(Settings(model={TINY_MODEL!r})).stream(request))
print(asyncio.run(first()))
"""
    environment = os.environ | {"HF_HUB_OFFLINE": "1"}
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment, cwd=tmp_path)
    assert (run.returncode, run.stdout.strip(), run.stderr) == (0, b"a", b"")
