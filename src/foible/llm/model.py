"""What the rest of foible knows of a language model."""

from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

if TYPE_CHECKING:
    from pydantic import BaseModel

Answer = TypeVar("Answer", bound="BaseModel")


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True, slots=True)
class Request:
    system: str
    messages: tuple[Message, ...]
    max_tokens: int = 300
    temperature: float = 0.7
    seed: int | None = None
    stop: tuple[str, ...] = ()
    thread: str = ""
    """Requests of one thread grow from one prefix, which is worth keeping in a cache."""
    begun: str = ""
    """The first words of the reply, not repeated in the stream. For steerable models only."""
    grammar: str = ""
    """GBNF that the rest of the reply must follow. For steerable models only."""
    may_quote: bool = False
    """The reply should repeat words of the prompt, which a steerable model is otherwise kept from."""


@dataclass(frozen=True, slots=True)
class Status:
    """How near a model is to answering, for whoever shows progress."""

    stage: Literal["idle", "downloading", "converting", "loading", "ready", "failed"] = "ready"
    message: str = ""
    done: int = 0
    total: int = 0
    """In bytes, as is `done`; 0 where the stage has no known length."""


class Model(Protocol):
    name: str
    steerable: bool
    """Whether it runs in this process, and so obeys `begun` and `grammar`."""
    context_tokens: int | None
    """The room for a prompt and its reply together, where that is known."""

    @property
    def status(self) -> Status: ...

    async def prepare(self) -> None:
        """Download and load now whatever the first request would otherwise wait for."""
        ...

    def stream(self, request: Request) -> AsyncGenerator[str, None]:
        """Yield the reply in pieces. Closing the generator cancels the request."""
        ...

    async def extract(
        self,
        request: Request,
        schema: type[Answer],
        *,
        retries: int = 2,
        validate: Callable[[Answer], None] | None = None,
    ) -> Answer:
        """Return an answer that fits `schema`, or raise `NoValidAnswer`.

        `validate` rejects an answer by raising `ValueError`; the retry tells the model why.
        """
        ...

    async def warm(self, request: Request) -> None:
        """Read a prompt ahead of time, where that is free. It never delays a real request."""
        ...
