"""A client's wishes for a reply, laid over the requests of the world's model."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any, cast

from foible.llm.filters import ReplyFilter
from foible.llm.model import Model, Request
from foible.llm.usage import metered

_MOST_TOKENS = 4096


@dataclass(frozen=True, slots=True)
class Sampling:
    max_tokens: int | None = None
    temperature: float | None = None
    stop: tuple[str, ...] = ()
    seed: int | None = None


class Tuned:
    """A steerable model is small, and rambles if it is given more room or heat: those can only be lowered."""

    def __init__(self, model: Model, sampling: Sampling) -> None:
        self._model, self._sampling = model, sampling
        self.ran_out = False
        """Whether the last reply was cut off by its limit."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    @property
    def as_model(self) -> Model:
        return cast(Model, self)

    async def stream(self, request: Request) -> AsyncGenerator[str, None]:
        request, trimmed = self._tuned(request), ReplyFilter(self._sampling.stop)
        with metered() as cost:
            async with aclosing(self._model.stream(request)) as pieces:
                async for piece in pieces:
                    if text := trimmed.feed(piece):
                        yield text
                    if trimmed.stopped:
                        return
        self.ran_out = cost.reply_tokens >= request.max_tokens
        if text := trimmed.rest():
            yield text

    def _tuned(self, request: Request) -> Request:
        wish = self._sampling
        tokens = min(wish.max_tokens or request.max_tokens, _MOST_TOKENS)
        heat = request.temperature if wish.temperature is None else wish.temperature
        if self._model.steerable:
            tokens, heat = min(tokens, request.max_tokens), min(heat, request.temperature)
        seed = request.seed if wish.seed is None else wish.seed
        return replace(request, max_tokens=tokens, temperature=heat, seed=seed)
