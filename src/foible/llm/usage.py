"""Counts what requests cost."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class Usage:
    requests: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0
    """The part of `prompt_tokens` that the model did not have to read again."""
    reply_tokens: int = 0


_meters: ContextVar[tuple[Usage, ...]] = ContextVar("meters", default=())


@contextmanager
def metered() -> Iterator[Usage]:
    """The cost of the requests made inside the block, by this task and the tasks that it starts."""
    usage = Usage()
    outer = _meters.get()
    _meters.set((*outer, usage))
    try:
        yield usage
    finally:
        # Not `reset`, which fails when another task closes the generator that holds this block.
        _meters.set(outer)


def record(cost: Usage) -> None:
    for meter in _meters.get():
        meter.requests += cost.requests
        meter.prompt_tokens += cost.prompt_tokens
        meter.cached_tokens += cost.cached_tokens
        meter.reply_tokens += cost.reply_tokens
