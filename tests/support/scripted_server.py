"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import asyncio
import contextlib
import json
import threading
from dataclasses import dataclass, field

from foible.llm.tokens import estimate_tokens
from tests.support.script import Script, as_text, pieces_of


@dataclass
class Refusal:
    """An HTTP error, such as `Refusal(429, headers={"Retry-After": "1"})`."""

    status: int
    message: str = "scripted refusal"
    headers: dict = field(default_factory=dict)


@dataclass
class Hang:
    """Silence until the client leaves, from the start or after some words."""

    after: str = ""


@dataclass
class Cut:
    """Some words and no finish reason. The connection drops, unless the body ends `cleanly`."""

    after: str = ""
    cleanly: bool = False


@dataclass
class Raw:
    """A body sent as it is."""

    body: str
    content_type: str = "text/event-stream"


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body.get("messages", [])

    @property
    def prompt(self):
        return "\n".join(str(message.get("content") or "") for message in self.messages)

    @property
    def tool(self):
        return self.body["tools"][0].get("function") if self.body.get("tools") else None

    @property
    def schema(self):
        """The JSON schema asked for, as a response format, as a tool or in the prompt."""
        if wanted := self.body.get("response_format", {}).get("json_schema"):
            return wanted["schema"]
        if self.tool:
            return self.tool["parameters"]
        _, found, rest = self.prompt.partition("JSON schema:\n")
        return json.JSONDecoder().raw_decode(rest)[0] if found else None


class ScriptedServer:
    """`with ScriptedServer(["Hello."]) as server:` serves at `server.url`.

    `answers` is one answer or a list whose last repeats. An answer is text, a dict, a pydantic
    model, None for anything valid, a `Refusal`, `Hang`, `Cut` or `Raw`, or a function of the
    `Received` request that returns one of these. `rejects` names the request fields, or the type of
    response format, that get a 400.
    """

    def __init__(self, answers=None, *, delay=0.0, piece_delay=0.0, rejects=(), models=("scripted",)):
        self.delay = delay
        self.piece_delay = piece_delay
        self.rejects = rejects
        self.models = models
        self.requests = []
        self.abandoned = 0
        self.most_at_once = 0
        self._at_once = 0
        self._script = Script(answers)

    @property
    def environment(self):
        return {"FOIBLE_BASE_URL": self.url, "FOIBLE_MODEL": self.models[0]}

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)), daemon=True)
        self._thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self, listening):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._converse, "127.0.0.1", 0, backlog=512)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        listening.set()
        await self._closing.wait()
        server.close()

    async def _converse(self, reader, writer):
        gone = (ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError)
        with contextlib.closing(writer), contextlib.suppress(*gone):
            while True:
                request = await _read(reader)
                if request.path.endswith("/models"):
                    _send_json(
                        writer, 200, {"data": [{"id": name, "object": "model"} for name in self.models]}
                    )
                    continue
                self.requests.append(request)
                self._at_once += 1
                self.most_at_once = max(self.most_at_once, self._at_once)
                try:
                    await self._answer(request, reader, writer)
                finally:
                    self._at_once -= 1

    async def _answer(self, request, reader, writer):
        answer = self._choose(request)
        await self._pause(self.delay, reader)
        if isinstance(answer, Refusal):
            _send_json(writer, answer.status, {"error": {"message": answer.message}}, answer.headers)
        elif isinstance(answer, Raw):
            _send(writer, 200, answer.body.encode(), {"Content-Type": answer.content_type})
        elif isinstance(answer, Hang | Cut):
            await self._break_off(answer, request, reader, writer)
        elif request.body.get("stream"):
            text = as_text(answer, request.schema)
            await self._stream(text, request, reader, writer)
            last = _completion(request, "delta", {}, finished=True)
            writer.write(
                _event(last | {"usage": _usage(request, text)}) + _chunk("data: [DONE]\n\n") + _chunk("")
            )
        else:
            text = as_text(answer, request.schema)
            whole = _completion(request, "message", _message(request, text), finished=True)
            _send_json(writer, 200, whole | {"usage": _usage(request, text)})

    def _choose(self, request):
        for name in (request.body.get("response_format", {}).get("type"), *request.body):
            if name in self.rejects:
                return Refusal(400, f"{name} is not supported")
        answer = self._script.next()
        return answer(request) if callable(answer) else answer

    async def _break_off(self, fault, request, reader, writer):
        if request.body.get("stream") and (fault.after or isinstance(fault, Cut)):
            await self._stream(fault.after, request, reader, writer)
        if isinstance(fault, Hang):
            await reader.read()
            self.abandoned += 1
        elif fault.cleanly:
            writer.write(_chunk(""))
        raise ConnectionAbortedError

    async def _stream(self, text, request, reader, writer):
        writer.write(_head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"}))
        for piece in [text] if request.tool else pieces_of(text):
            writer.write(_event(_completion(request, "delta", _message(request, piece))))
            await self._pause(self.piece_delay, reader)

    async def _pause(self, seconds, reader):
        if seconds:
            await asyncio.sleep(seconds)
            if reader.at_eof() or reader.exception():
                self.abandoned += 1
                raise ConnectionAbortedError


async def _read(reader):
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    return Received(first.split()[1], headers, json.loads(body or "{}"))


def _message(request, text):
    if not request.tool:
        return {"role": "assistant", "content": text}
    call = {"name": request.tool["name"], "arguments": text}
    return {
        "role": "assistant",
        "tool_calls": [{"index": 0, "id": "1", "type": "function", "function": call}],
    }


def _completion(request, key, message, finished=False):
    reason = ("tool_calls" if request.tool else "stop") if finished else None
    return {
        "id": "scripted",
        "object": "chat.completion.chunk" if key == "delta" else "chat.completion",
        "created": 1,
        "model": request.body.get("model", ""),
        "choices": [{"index": 0, key: message, "finish_reason": reason}],
    }


def _usage(request, text):
    read, written = estimate_tokens(request.prompt), estimate_tokens(text)
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


def _head(status, headers):
    lines = [f"HTTP/1.1 {status} Scripted", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def _send(writer, status, body, headers):
    writer.write(_head(status, {"Content-Length": len(body), **headers}) + body)


def _send_json(writer, status, value, headers=None):
    _send(writer, status, json.dumps(value).encode(), {"Content-Type": "application/json", **(headers or {})})


def _chunk(text):
    return b"%x\r\n%s\r\n" % (len(text.encode()), text.encode())


def _event(value):
    return _chunk(f"data: {json.dumps(value)}\n\n")
