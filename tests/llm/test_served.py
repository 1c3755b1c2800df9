import asyncio
import json
import socket
from email.utils import formatdate
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from foible.config import Settings
from foible.errors import InputError, ModelError, NoValidAnswer
from foible.llm.connect import is_embedded, open_model
from foible.llm.faults import refusal
from foible.llm.model import Message, Request
from foible.llm.usage import metered
from tests.support.scripted_server import Cut, Hang, Raw, Refusal, ScriptedServer

KEY = "sk-very-secret-123"
HELLO = Request("You are Mara.", (Message("user", "Hello."),))
GOOD = {"title": "pilot", "mood": "wary"}


class Person(BaseModel):
    title: str = Field(description="A trade")
    mood: Literal["wary", "glad"] = "glad"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("foible.llm.remote._FIRST_PAUSE", 0.001)


def model_at(server, **options):
    return open_model(Settings(**{"base_url": server.url, "model": "scripted", "api_key": KEY} | options))


async def reply(model, request=HELLO):
    return "".join([piece async for piece in model.stream(request)])


def events(*chunks):
    return Raw("".join(f"data: {json.dumps(chunk, ensure_ascii=False)}\r\n\r\n" for chunk in chunks))


def delta(reason=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": reason}]}


async def test_a_reply_comes_in_pieces_and_is_counted():
    with ScriptedServer("Mind the tide.") as server, metered() as outer, metered() as usage:
        pieces = [piece async for piece in model_at(server).stream(HELLO)]
    assert pieces == ["Mind", " the", " tide."]
    (sent,) = server.requests
    assert sent.path == "/v1/chat/completions"
    assert sent.headers["authorization"] == f"Bearer {KEY}"
    assert sent.messages == [
        {"role": "system", "content": "You are Mara."},
        {"role": "user", "content": "Hello."},
    ]
    assert (usage.requests, usage.prompt_tokens, usage.reply_tokens) == (1, 6, 4)
    assert outer == usage


def test_one_model_serves_one_event_loop_after_another():
    with ScriptedServer("Aye.") as server:
        model = model_at(server, retries=0)
        assert [asyncio.run(reply(model)) for _ in range(3)] == ["Aye."] * 3


async def test_fifty_streams_run_at_once_and_do_not_mix():
    with ScriptedServer(lambda sent: f"to {sent.prompt}", delay=0.3) as server:
        model = model_at(server)
        asked = [Request("", (Message("user", str(number)),)) for number in range(50)]
        replies = await asyncio.gather(*(reply(model, request) for request in asked))
    assert replies == [f"to {number}" for number in range(50)]
    assert server.most_at_once > 1


@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [
        (Refusal(401, f"Incorrect key {KEY[:9]}***"), "refused the key", 1),
        (Refusal(403, f"{KEY} may not\ndo that"), r"\[key\] may not do that", 1),
        (Refusal(404, "model 'x' not found"), "model 'x' not found", 1),
        (Refusal(400, "max_tokens exceeds the context length"), "context length", 1),
        (Refusal(422, "bad input: {'max_tokens': 300, 'temperature': 0.7}"), "bad input", 1),
        (Refusal(307, headers={"Location": "/elsewhere"}), "HTTP 307", 1),
        (Refusal(429, headers={"Retry-After": "3600"}), "wait of 3600 s", 1),
        (Refusal(429), "HTTP 429.*tried 3 times", 3),
        (Refusal(500, "x" * 5000), "HTTP 500.*tried 3 times", 3),
        (Cut(), "cut the stream", 3),
        (Cut("Mind the"), "cut the stream", 1),
        (Cut("Mind the", cleanly=True), "cut the stream", 1),
        (Hang(), "timed out", 1),
        (Hang("Mind the"), "timed out", 1),
        (Raw("<html>Welcome</html>", "text/html"), "check the base URL", 1),
        (Raw("data: [1]\n\n"), "check the base URL", 1),
        (events(delta(content="Mind"), {"error": {"message": "out of memory"}}), "out of memory", 1),
        (events(delta("content_filter")), "content filter", 1),
    ],
)
async def test_a_fault_ends_in_one_line_that_names_it(fault, cause, tries):
    with ScriptedServer(fault) as server, pytest.raises(ModelError, match=cause) as raised:
        await reply(model_at(server, timeout=0.5 if isinstance(fault, Hang) else 30))
    line = str(raised.value)
    assert len(server.requests) == tries
    assert "\n" not in line and KEY[:9] not in line and len(line) < 500


@pytest.mark.parametrize("fault", [Refusal(500), Refusal(429), Cut()])
async def test_a_passing_fault_is_tried_again(fault):
    with ScriptedServer([fault, "Aye.", fault, GOOD]) as server:
        assert await reply(model_at(server)) == "Aye."
        assert await model_at(server).extract(HELLO, Person, retries=0) == Person(**GOOD)


async def test_retry_after_is_obeyed():
    now = asyncio.get_running_loop().time
    with ScriptedServer([Refusal(429, headers={"Retry-After": "0.3"}), "Aye."]) as server:
        start = now()
        assert await reply(model_at(server)) == "Aye."
    assert now() - start >= 0.3


def test_retry_after_may_be_a_date_or_nonsense():
    assert refusal(429, "", {"retry-after": formatdate(0, usegmt=True)}).wait == 0
    assert refusal(429, "", {"retry-after": "soon"}).wait is None


async def test_a_dead_server_is_no_invalid_answer():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        model = open_model(Settings(base_url=f"http://me:hunter2@127.0.0.1:{unheard.getsockname()[1]}/v1"))
        with pytest.raises(ModelError, match="cannot be reached") as raised:
            await model.extract(HELLO, Person)
    assert not isinstance(raised.value, NoValidAnswer)
    assert "hunter2" not in str(raised.value)


async def test_a_reply_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr("foible.llm.remote._MOST_CHARACTERS", 100)
    with ScriptedServer("on " * 100) as server, pytest.raises(ModelError, match="did not end"):
        await reply(model_at(server))


async def test_closing_the_stream_hangs_up():
    with ScriptedServer(Hang("Mind the")) as server:
        stream = model_at(server).stream(HELLO)
        await anext(stream)
        await asyncio.create_task(stream.aclose())
        async with asyncio.timeout(10):
            while not server.abandoned:
                await asyncio.sleep(0.01)
    assert server.abandoned == 1


@pytest.mark.parametrize(
    ("answer", "heard"),
    [
        ("<think> She lies. </think>\n\nNo.", "No."),
        (events(delta(reasoning_content="Hm."), delta(content="潮\u2028é"), delta("stop")), "潮\u2028é"),
        (Raw('{"choices": [{"message": {"content": "Whole."}}]}', "application/json"), "Whole."),
        ("No.\nJon: Yes!", "No."),
    ],
)
async def test_only_the_reply_is_heard(answer, heard):
    with ScriptedServer(answer) as server:
        assert await reply(model_at(server), Request("", HELLO.messages, stop=("\nJon:",))) == heard


async def test_a_model_that_thinks_its_tokens_away_gets_more():
    with ScriptedServer([events(delta(content="<think>Hm"), delta("length")), "Aye."]) as server:
        assert await reply(model_at(server)) == "Aye."
    assert [sent.body["max_tokens"] for sent in server.requests] == [300, 4396]


async def test_options_that_a_server_refuses_are_left_out_from_then_on():
    with ScriptedServer("Aye.", rejects=("stream_options", "max_tokens")) as server:
        model = model_at(server)
        assert await asyncio.gather(reply(model), reply(model)) == ["Aye."] * 2
        server.requests.clear()
        await reply(model)
    (sent,) = server.requests
    assert sent.body["max_completion_tokens"] == 300


async def test_the_schema_is_sent_once_and_without_waste():
    with ScriptedServer(GOOD) as server:
        await model_at(server).extract(HELLO, Person)
    (sent,) = server.requests
    assert sent.prompt == "You are Mara.\nHello."
    assert sent.schema == {
        "type": "object",
        "required": ["title"],
        "properties": {
            "title": {"description": "A trade", "type": "string"},
            "mood": {"enum": ["wary", "glad"], "type": "string"},
        },
    }


async def test_a_server_that_rejects_json_schema_is_asked_in_words_from_then_on():
    with ScriptedServer(GOOD, rejects=("json_schema",)) as server:
        model = model_at(server, retries=0)
        for _ in range(2):
            assert await model.extract(HELLO, Person, retries=0) == Person(**GOOD)
    assert ["response_format" in sent.body for sent in server.requests] == [True, False, False]
    assert server.requests[-1].schema == server.requests[0].schema


async def test_a_refusal_for_another_cause_does_not_cost_the_schema():
    with ScriptedServer([Refusal(400, "too long"), Refusal(400, "too long"), GOOD]) as server:
        model = model_at(server)
        with pytest.raises(ModelError, match="too long"):
            await model.extract(HELLO, Person)
        await model.extract(HELLO, Person)
    assert "response_format" in server.requests[-1].body


async def test_each_retry_says_what_was_wrong():
    def no_cooks(person):
        if person.title == "cook":
            raise ValueError("there is a cook already")

    with ScriptedServer(
        ["She is a pilot.", {"title": "x", "mood": "cross"}, {"title": "cook"}, GOOD]
    ) as server:
        assert await model_at(server).extract(HELLO, Person, retries=3, validate=no_cooks) == Person(**GOOD)
    _, after_prose, after_misfit, after_refusal = (sent.messages[-1]["content"] for sent in server.requests)
    assert "not JSON" in after_prose and '"required":["title"]' in after_prose
    assert "mood: Input should be 'wary' or 'glad'" in after_misfit
    assert "there is a cook already" in after_refusal
    assert len(server.requests[-1].messages) == 4


async def test_prose_every_time_is_no_valid_answer():
    with (
        ScriptedServer("I would rather not.") as server,
        pytest.raises(NoValidAnswer, match=r"3 tries.*not JSON"),
    ):
        await model_at(server).extract(HELLO, Person)
    assert len(server.requests) == 3


@pytest.mark.parametrize(("strange", "sent"), [(False, f"Bearer {KEY}"), (True, None)])
async def test_the_usual_key_goes_only_to_a_server_that_the_user_chose(monkeypatch, strange, sent):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\r\n")
    with ScriptedServer() as server:
        await reply(model_at(server, api_key=None, strange_server=strange))
    assert server.requests[0].headers.get("authorization") == sent


async def test_no_proxy_stands_before_this_machine(monkeypatch):
    with ScriptedServer("Proxy.") as proxy, ScriptedServer("Direct.") as server:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
        assert await reply(model_at(server)) == "Direct."


@pytest.mark.parametrize("ending", ["/", "/chat/completions", " "])
async def test_a_base_url_may_be_pasted_carelessly(ending):
    with ScriptedServer() as server:
        await reply(model_at(server, base_url=server.url + ending))
    assert server.requests[0].path == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"base_url": "http://localhost:port/v1"}, "host and port"),
        ({"base_url": "http://localhost/v1", "api_key": "“quoted”"}, "copy it again"),
        ({"model": "gpt-5"}, "needs a provider"),
        ({"model": "local:missing.gguf"}, "no GGUF file"),
        ({"model": "local:models/missing.gguf"}, "no GGUF file"),
    ],
)
def test_settings_that_name_no_model_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        open_model(Settings(**options))


def test_the_embedded_model_is_the_default():
    assert is_embedded(Settings()) and is_embedded(Settings(model="local:a.gguf"))
    assert not is_embedded(Settings(model="openai:x")) and not is_embedded(
        Settings(base_url="http://localhost")
    )


@pytest.mark.parametrize("content_type", ["text/event-stream", "text/plain"])
@pytest.mark.parametrize("ending", ["data: [DONE]\n\n", "data: [DONE]", f"data: {json.dumps(delta('stop'))}"])
async def test_a_plain_server_may_end_a_stream_in_its_own_way(ending, content_type):
    with ScriptedServer(Raw(events(delta(content="Aye.")).body + ending, content_type)) as server:
        assert await reply(model_at(server)) == "Aye."


async def test_a_stream_that_ends_inside_an_event_was_cut():
    cut = Raw(events(delta(content="Aye")).body + 'data: {"choices": [{"del')
    with ScriptedServer(cut) as server, pytest.raises(ModelError, match="cut the stream"):
        await reply(model_at(server))


async def test_a_structured_answer_may_come_as_a_tool_call():
    message = {"content": None, "tool_calls": [{"function": {"name": "f", "arguments": json.dumps(GOOD)}}]}
    with ScriptedServer(Raw(json.dumps({"choices": [{"message": message}]}), "application/json")) as server:
        assert await model_at(server).extract(HELLO, Person) == Person(**GOOD)


@pytest.mark.parametrize(("strange", "remedy"), [(False, "set FOIBLE_API_KEY"), (True, "FOIBLE_TRUSTED")])
async def test_a_key_that_was_never_sent_is_not_called_refused(strange, remedy):
    with ScriptedServer(Refusal(401)) as server, pytest.raises(ModelError, match=f"none was sent.*{remedy}"):
        await reply(model_at(server, api_key=None, strange_server=strange))
