"""A model at any OpenAI-compatible server.

It speaks the protocol over plain HTTP. The SDKs take many times as long to import and to read a stream.
"""

import asyncio
import json
import os
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from foible.errors import InputError
from foible.llm.chat import EventLines, as_chat, as_json
from foible.llm.faults import Fault, cut_short, explanation, refusal
from foible.llm.per_loop import PerLoop
from foible.llm.remote import Attempt, RemoteModel

if TYPE_CHECKING:
    import httpx2

    from foible.config import Settings

_ENDPOINT = "/chat/completions"
_DISPENSABLE = ("stream_options", "max_tokens", "temperature", "seed", "stop")
_MOST_STOPS = 4
_THIS_MACHINE = re.compile(r"localhost|127\.[\d.]+|::1|0\.0\.0\.0")


class ServedModel(RemoteModel):
    def __init__(self, settings: "Settings") -> None:
        try:
            url = urlsplit((settings.base_url or "").strip())
            host = f"{url.hostname}:{url.port}" if url.port else url.hostname
        except ValueError:
            host = None
        if not host:
            raise InputError(
                "the base URL has no usable host and port; one is like http://localhost:11434/v1"
            )
        super().__init__(settings.model or host, f"the server at {host}", _key_for(settings), settings)
        self._url = url._replace(path=url.path.rstrip("/").removesuffix(_ENDPOINT) + _ENDPOINT).geturl()
        self._is_nearby = bool(_THIS_MACHINE.fullmatch(url.hostname or ""))
        self._refused: set[str] = set()
        self._clients = PerLoop(self._open_client)
        self._prepared = False

    async def prepare(self) -> None:
        if not self._prepared:
            await asyncio.to_thread(import_module, "httpx2")
            self._prepared = True

    def _open_client(self) -> "httpx2.AsyncClient":
        import httpx2

        return httpx2.AsyncClient(
            headers={"Content-Type": "application/json"}
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {}),
            timeout=None,
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=64),
            trust_env=not self._is_nearby,  # A proxy cannot reach this machine's own ports.
        )

    async def _send(self, attempt: Attempt) -> AsyncGenerator[str, None]:
        import httpx2

        lines = EventLines()
        finished = False
        try:
            async with aclosing(self._completions(self._body(attempt), lines)) as completions:
                async for completion in completions:
                    text, ends = _read(completion, attempt)
                    finished = finished or ends
                    yield text
        except (httpx2.ConnectError, httpx2.ProxyError, httpx2.InvalidURL) as error:
            raise Fault(f"cannot be reached: could not connect ({error})", passing=True) from None
        except ImportError as error:  # A SOCKS proxy needs a package of its own.
            raise Fault(f"cannot be reached: {error}") from None
        except httpx2.HTTPError:
            pass  # A dropped connection does no harm once the reply has ended.
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            raise Fault("did not answer as an OpenAI-compatible server does; check the base URL") from None
        if not (finished or lines.done):
            raise cut_short()

    async def _completions(
        self, body: dict[str, Any], lines: EventLines
    ) -> AsyncGenerator[dict[str, Any], None]:
        """Each chunk of a stream, or a whole answer as one chunk."""
        client = await self._clients.get()
        async with client.stream("POST", self._url, content=as_json(body)) as response:
            if not response.is_success:
                await response.aread()
                if response.status_code == 401 and not self._key:
                    raise _no_key_sent(self._settings)
                raise refusal(response.status_code, _json_or_text(response), response.headers)
            if "event-stream" not in response.headers.get("content-type", ""):
                whole = await response.aread()
                if not whole.lstrip().startswith(b"data:"):
                    yield _as_chunk(json.loads(whole))
                    return
            async for received in response.aiter_bytes():
                for chunk in lines.feed(received):
                    yield chunk
            for chunk in lines.rest():
                yield chunk

    def _body(self, attempt: Attempt) -> dict[str, Any]:
        request = attempt.request
        body: dict[str, Any] = {
            "model": self._settings.model,
            "messages": as_chat(request),
            "max_tokens": request.max_tokens,
            "max_completion_tokens": request.max_tokens if "max_tokens" in self._refused else None,
            "temperature": request.temperature,
            "seed": request.seed,
            # A stop inside the thinking would end a reply before it began.
            "stop": None if self._tokens_to_think else request.stop[:_MOST_STOPS] or None,
            "stream": attempt.streamed,
            "stream_options": {"include_usage": True} if attempt.streamed else None,
        }
        if attempt.schema:
            wanted = {"name": "answer", "schema": attempt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": wanted}
        attempt.left_out = frozenset(self._refused)
        return {
            name: value for name, value in body.items() if value is not None and name not in self._refused
        }

    def _adapt_to(self, fault: Fault, attempt: Attempt) -> bool:
        words = str(fault).lower()
        if fault.status not in (400, 422) or "context" in words:  # Too long a prompt names max_tokens too.
            return False
        named = set(re.findall(r"\w+", words)).intersection(_DISPENSABLE)
        # A server that quotes the whole request back has blamed none of it.
        if len(named) != 1 or named <= attempt.left_out:
            return False
        self._refused |= named
        return True


def _key_for(settings: "Settings") -> str | None:
    if settings.api_key:
        return settings.api_key.get_secret_value()
    return None if settings.strange_server else os.environ.get("OPENAI_API_KEY")


def _no_key_sent(settings: "Settings") -> Fault:
    remedy = (
        "yours is kept from a server that the current folder chose, until FOIBLE_TRUSTED names that folder"
        if settings.strange_server
        else "set FOIBLE_API_KEY"
    )
    return Fault(f"wants a key (HTTP 401), and none was sent: {remedy}", status=401)


def _json_or_text(response: "httpx2.Response") -> object:
    try:
        return response.json()
    except ValueError:
        return response.text


def _as_chunk(whole: dict[str, Any]) -> dict[str, Any]:
    if whole.get("error"):
        return whole
    choice = whole["choices"][0]
    return whole | {
        "choices": [{"delta": choice["message"], "finish_reason": choice.get("finish_reason") or "stop"}]
    }


def _read(chunk: dict[str, Any], attempt: Attempt) -> tuple[str, bool]:
    """The text in a chunk, and whether the reply ends with it."""
    if chunk.get("error"):
        raise Fault(f"failed while answering: {explanation(chunk)}", passing=True)
    if usage := chunk.get("usage"):
        attempt.cost.prompt_tokens = int(usage.get("prompt_tokens") or 0)
        attempt.cost.reply_tokens = int(usage.get("completion_tokens") or 0)
        attempt.cost.cached_tokens = int((usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0)
    if not chunk.get("choices"):
        return "", False
    choice = chunk["choices"][0]
    reason, delta = choice.get("finish_reason"), choice.get("delta") or {}
    if reason:
        attempt.end(reason)
    content = delta.get("content") or delta.get("refusal") or ""
    if not content and attempt.schema and (calls := delta.get("tool_calls")):
        content = calls[0]["function"]["arguments"]  # Some gateways enforce a schema by way of a tool.
    if not isinstance(content, str):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return content, bool(reason)
