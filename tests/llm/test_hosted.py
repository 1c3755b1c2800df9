"""The providers' own SDKs, pointed at the scripted server."""

import asyncio
import json

import pytest
from pydantic import BaseModel

from foible.config import Settings
from foible.errors import InputError, ModelError
from foible.llm.connect import open_model
from foible.llm.model import Message, Request
from foible.llm.usage import Usage, metered
from tests.support.scripted_server import Cut, Hang, Raw, Refusal, ScriptedServer

pytestmark = pytest.mark.filterwarnings("ignore:Sampling parameters", "ignore:Model .* is deprecated")

KEY = "sk-very-secret-123"
TALK = (Message("user", "Hello."), Message("assistant", "Well?"), Message("user", "The tide?"))
HELLO = Request("You are Mara.", TALK, thread="mara", seed=1)
CLAUDE, GPT, GPT_CHAT = "anthropic:claude-sonnet-4-5", "openai:gpt-5", "openai-chat:gpt-4o"


class Person(BaseModel):
    trade: str
    metric: dict[str, int] = {}


@pytest.fixture
def model_at(monkeypatch):
    monkeypatch.setattr("foible.llm.remote._FIRST_PAUSE", 0.001)

    def open_at(server, name, **options):
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url.removesuffix("/v1"))
        return open_model(Settings(**{"model": name, "api_key": KEY} | options))

    return open_at


async def reply(model):
    return "".join([piece async for piece in model.stream(HELLO)])


def named_events(events):
    return Raw("".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events))


def claude_message(content):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 20, "output_tokens": 0}
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": "c",
        "content": content,
        "usage": usage,
    }


CLAUDE_EVENTS = [
    {"type": "message_start", "message": claude_message([])},
    {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
    {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "Ebbing."}},
    {"type": "content_block_stop", "index": 0},
    {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 3}},
    {"type": "message_stop"},
]
GPT_RESPONSE = {"id": "1", "object": "response", "created_at": 1, "model": "gpt-5", "output": []}
GPT_EVENTS = [
    {"type": "response.created", "response": GPT_RESPONSE | {"status": "in_progress"}},
    {
        "type": "response.output_text.delta",
        "item_id": "2",
        "output_index": 0,
        "content_index": 0,
        "delta": "Ebbing.",
    },
    {"type": "response.completed", "response": GPT_RESPONSE | {"status": "completed"}},
]


async def test_anthropic_is_asked_to_cache_a_thread(model_at):
    with ScriptedServer(named_events(CLAUDE_EVENTS)) as server, metered() as usage:
        assert await reply(model_at(server, CLAUDE)) == "Ebbing."
    (sent,) = server.requests
    assert sent.headers["authorization"] == f"Bearer {KEY}"
    assert sent.body["cache_control"]["type"] == "ephemeral"
    assert "You are Mara." in str(sent.body["system"])
    assert [message["role"] for message in sent.messages] == ["user", "assistant", "user"]
    assert usage == Usage(requests=1, prompt_tokens=25, cached_tokens=20, reply_tokens=3)


async def test_anthropic_answers_a_schema_with_a_tool_call(model_at):
    call = {"type": "tool_use", "id": "1", "name": "answer", "input": {"trade": "pilot", "metric": {"hp": 3}}}
    answer = Raw(json.dumps(claude_message([call]) | {"stop_reason": "tool_use"}), "application/json")
    with ScriptedServer(answer) as server:
        person = await model_at(server, CLAUDE).extract(Request("", TALK), Person)
    assert person == Person(trade="pilot", metric={"hp": 3})
    assert "cache_control" not in server.requests[0].body


def test_openai_serves_one_event_loop_after_another_with_its_usual_key(model_at, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ScriptedServer(named_events(GPT_EVENTS)) as server:
        model = model_at(server, GPT, api_key=None, retries=0)
        assert [asyncio.run(reply(model)) for _ in range(2)] == ["Ebbing."] * 2
    assert server.requests[1].headers["authorization"] == f"Bearer {KEY}"


async def test_a_model_without_tools_is_asked_in_words(model_at):
    with ScriptedServer({"trade": "pilot"}, rejects=("tools",)) as server:
        assert await model_at(server, GPT_CHAT).extract(HELLO, Person) == Person(trade="pilot")
    assert [bool(sent.tool) for sent in server.requests] == [True, False]


@pytest.mark.parametrize(
    ("name", "fault", "cause", "tries"),
    [
        (CLAUDE, Refusal(401, KEY), "refused the key", 1),
        (CLAUDE, Refusal(529, "Overloaded"), "Overloaded", 3),
        (CLAUDE, named_events(CLAUDE_EVENTS[:3]), "cut the stream", 1),
        (GPT, named_events(GPT_EVENTS[:2]), "cut the stream", 1),
        (GPT, Refusal(429, headers={"Retry-After": "3600"}), "wait of 3600 s", 1),
        (GPT_CHAT, Cut("Mind the", cleanly=True), "cut the stream", 1),
        (GPT_CHAT, Cut("Mind the"), "cut the", 1),
        (GPT_CHAT, Hang("Mind the"), "timed out", 1),
    ],
)
async def test_a_fault_ends_in_one_line_that_names_it(model_at, name, fault, cause, tries):
    with ScriptedServer(fault) as server, pytest.raises(ModelError, match=cause) as raised:
        await reply(model_at(server, name, timeout=1.5 if isinstance(fault, Hang) else 30))
    assert len(server.requests) == tries
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(("name", "cause"), [(CLAUDE, "ANTHROPIC_API_KEY"), ("llama3:8b", "provider")])
async def test_a_missing_key_or_provider_is_named(name, cause):
    with pytest.raises(InputError, match=cause):
        await open_model(Settings(model=name)).prepare()
