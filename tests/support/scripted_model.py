"""A model that says what a test tells it to, and keeps what it was asked."""

import asyncio
import inspect

from foible.llm.answers import compact_schema
from foible.llm.extraction import ask_until_valid
from foible.llm.model import Status
from foible.llm.tokens import estimate_prompt_tokens, estimate_tokens
from foible.llm.usage import Usage, record
from tests.support.script import Script, as_text, pieces_of


class ScriptedModel:
    """`answers` is one answer or a list whose last repeats.

    An answer is text, a dict, a pydantic model, None for anything valid, an exception to raise, or
    a function that returns one of these, of `(request)` or of `(request, schema)`; the schema is
    None for a stream. `extracts`, if given, answers `extract` in the same way, and leaves `answers`
    to `stream`. `extract` parses, validates and retries as a real model's does.
    """

    name = "scripted"
    status = Status()

    def __init__(self, answers=None, *, extracts=..., delay=0.0, steerable=False, context_tokens=None):
        self.steerable = steerable
        self.context_tokens = context_tokens
        self.delay = delay
        self.requests = []
        self.schemas = []
        self.warmed = []
        self.abandoned = 0
        self._replies = Script(answers)
        self._extracts = self._replies if extracts is ... else Script(extracts)

    @property
    def prompts(self):
        """Each request as one text."""
        return [
            "\n".join([sent.system, *(message.text for message in sent.messages)]) for sent in self.requests
        ]

    async def prepare(self):
        pass

    async def warm(self, request):
        self.warmed.append(request)

    async def stream(self, request):
        try:
            for piece in pieces_of(await self._answer(self._replies, request, None)):
                yield piece
                await asyncio.sleep(0)
        except (GeneratorExit, asyncio.CancelledError):
            self.abandoned += 1
            raise

    async def extract(self, request, schema, *, retries=2, validate=None):
        from foible.config import Settings

        async def ask(attempt):
            return await self._answer(self._extracts, attempt, schema)

        return await ask_until_valid(
            ask, request, schema, retries=retries, validate=validate, settings=Settings()
        )

    async def _answer(self, script, request, schema):
        self.requests.append(request)
        self.schemas.append(schema)
        answer = script.next()
        if callable(answer):
            wants_schema = len(inspect.signature(answer).parameters) > 1
            answer = answer(request, schema) if wants_schema else answer(request)
        if inspect.isawaitable(answer):
            answer = await answer
        await asyncio.sleep(self.delay)
        if isinstance(answer, BaseException):
            raise answer
        text = as_text(answer, schema and compact_schema(schema))
        record(Usage(1, estimate_prompt_tokens(request), 0, estimate_tokens(text)))
        return text
