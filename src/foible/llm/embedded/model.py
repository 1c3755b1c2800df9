"""A GGUF model on this machine, as the rest of foible sees it."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TYPE_CHECKING

from foible.llm.answers import JsonSchema
from foible.llm.embedded.engine import engine_for
from foible.llm.embedded.slots import CONTEXT_TOKENS
from foible.llm.embedded.source import find_source
from foible.llm.extraction import ReplyingModel
from foible.llm.filters import ReplyFilter
from foible.llm.model import Request, Status
from foible.llm.usage import Usage, record

if TYPE_CHECKING:
    from foible.config import Settings


class EmbeddedModel(ReplyingModel):
    steerable = True
    context_tokens: int | None = CONTEXT_TOKENS

    def __init__(self, name: str, settings: "Settings") -> None:
        source = find_source(name)
        self.name = f"local:{source.name}"
        self.engine = engine_for(source)
        self._settings = settings

    @property
    def status(self) -> Status:
        return self.engine.progress.status

    async def prepare(self) -> None:
        await anext(self.engine.run(None), None)

    async def warm(self, request: Request) -> None:
        self.engine.read_ahead(request)

    async def _reply(self, request: Request, schema: JsonSchema | None) -> AsyncGenerator[str, None]:
        cost, trimmed = Usage(requests=1), ReplyFilter()
        pieces = self.engine.run(lambda runner: runner.generate(request, schema, cost), request.thread)
        try:
            async with aclosing(pieces):
                async for piece in pieces:
                    if text := trimmed.feed(piece):
                        yield text
            if text := trimmed.rest():
                yield text
        finally:
            record(cost)
