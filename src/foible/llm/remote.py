"""What all models behind a network share: retries, a timeout, and one line for a failure."""

import asyncio
import itertools
import random
from abc import abstractmethod
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from foible.errors import InputError, ModelError
from foible.llm.answers import JsonSchema
from foible.llm.extraction import ReplyingModel, with_schema_in_prompt
from foible.llm.faults import Fault, one_line
from foible.llm.filters import ReplyFilter
from foible.llm.model import Request, Status
from foible.llm.tokens import estimate_prompt_tokens, estimate_tokens
from foible.llm.usage import Usage, record

if TYPE_CHECKING:
    from foible.config import Settings

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8.0
_TIMEOUTS_IN_A_WHOLE_REPLY = 10
_MOST_CHARACTERS = 1_000_000
_TOKENS_TO_THINK_IN = 4096
_WORDS_OF_A_SCHEMA_REFUSAL = ("json_schema", "response_format", "grammar")


@dataclass(slots=True)
class Attempt:
    """One request on the wire. The transport fills in how it ended."""

    request: Request
    schema: JsonSchema | None
    streamed: bool
    cost: Usage = field(default_factory=lambda: Usage(requests=1))
    left_out: frozenset[str] = frozenset()
    """The options that the server was already known to refuse."""
    out_of_tokens: bool = False

    def end(self, reason: str) -> None:
        if reason in ("content_filter", "error"):
            raise Fault(f"broke off the reply ({reason.replace('_', ' ')})", passing=reason == "error")
        self.out_of_tokens = reason == "length"


class RemoteModel(ReplyingModel):
    steerable = False
    context_tokens: int | None = None
    status = Status()

    def __init__(self, name: str, place: str, key: str | None, settings: "Settings") -> None:
        self.name = name
        self._place = place
        self._key = (key or "").strip() or None
        self._settings = settings
        self._takes_schemas = True
        self._tokens_to_think = 0
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise InputError("the API key holds a character that no key has; copy it again")

    @abstractmethod
    async def prepare(self) -> None: ...

    @abstractmethod
    def _send(self, attempt: Attempt) -> AsyncGenerator[str, None]:
        """Yield the reply's text, or "" as a sign of life. Raise `Fault` on any failure."""

    def _adapt_to(self, fault: Fault, attempt: Attempt) -> bool:
        """Whether the next attempt will leave out something that the server refused."""
        return False

    async def warm(self, request: Request) -> None:
        """Nothing is free at a server."""

    async def _reply(self, request: Request, schema: JsonSchema | None) -> AsyncGenerator[str, None]:
        failures = itertools.count(1)
        schema_refused = False
        while True:
            room = self._tokens_to_think
            attempt = self._plan(request, schema, in_prompt=schema_refused or not self._takes_schemas)
            spoke = False
            try:
                async with aclosing(self._watched(attempt)) as pieces:
                    async for piece in pieces:
                        spoke = True
                        yield piece
            except Fault as fault:
                if spoke:  # Words already shown cannot be taken back.
                    raise self._error(fault) from None
                if self._adapt_to(fault, attempt):
                    continue
                if attempt.schema and _may_blame_schema(fault):
                    schema_refused = True
                else:
                    await asyncio.sleep(self._pause_after(fault, next(failures)))
                continue
            if schema_refused:  # It answered without the schema, so the schema was the cause.
                self._takes_schemas = False
            if spoke or not attempt.out_of_tokens:
                return
            if room:
                raise self._error(Fault("spent all its tokens on thinking, and said nothing"))
            self._tokens_to_think = _TOKENS_TO_THINK_IN

    def _plan(self, request: Request, schema: JsonSchema | None, *, in_prompt: bool) -> Attempt:
        if self._tokens_to_think:
            request = replace(request, max_tokens=request.max_tokens + self._tokens_to_think)
        if schema and in_prompt:
            return Attempt(with_schema_in_prompt(request, schema, self._settings), None, streamed=False)
        return Attempt(request, schema, streamed=schema is None)

    async def _watched(self, attempt: Attempt) -> AsyncGenerator[str, None]:
        """One attempt, timed, trimmed and counted."""
        await self.prepare()
        now, patience = asyncio.get_running_loop().time, self._settings.timeout
        deadline = now() + patience * _TIMEOUTS_IN_A_WHOLE_REPLY
        trimmed, heard, length = ReplyFilter(attempt.request.stop), [], 0
        try:
            async with aclosing(self._send(attempt)) as pieces:
                while not trimmed.stopped:
                    async with asyncio.timeout(patience):
                        piece = await anext(pieces, None)
                    if piece is None:
                        break
                    heard.append(piece)
                    length += len(piece) + 1
                    if length > _MOST_CHARACTERS or now() > deadline:
                        raise Fault("sent a reply that did not end")
                    if text := trimmed.feed(piece):
                        yield text
            if text := trimmed.rest():
                yield text
        except TimeoutError:
            raise Fault(f"timed out: no answer for {patience:g} s (FOIBLE_TIMEOUT sets the wait)") from None
        finally:
            if heard and not attempt.cost.prompt_tokens:
                attempt.cost.prompt_tokens = estimate_prompt_tokens(attempt.request)
                attempt.cost.reply_tokens = estimate_tokens("".join(heard))
            record(attempt.cost)

    def _pause_after(self, fault: Fault, failures: int) -> float:
        """Seconds to wait before the next try. Raises if there is to be none."""
        if not fault.passing or failures > self._settings.retries:
            raise self._error(fault, f" (tried {failures} times)" if failures > 1 else "") from None
        if fault.wait is None:
            return min(_FIRST_PAUSE * 3.0 ** (failures - 1), _LONGEST_PAUSE) * random.uniform(0.8, 1.2)
        if fault.wait > self._settings.timeout:
            raise self._error(fault, f"; it asks for a wait of {fault.wait:.0f} s") from None
        return fault.wait

    def _error(self, fault: Fault, remark: str = "") -> ModelError:
        return ModelError(one_line(f"{self._place} {fault}", self._key) + remark)


def _may_blame_schema(fault: Fault) -> bool:
    """Servers word this refusal in many ways, and some give it as a failure of their own."""
    named = any(word in str(fault).lower() for word in _WORDS_OF_A_SCHEMA_REFUSAL)
    return fault.status in (400, 422) or (named and fault.status >= 500)
