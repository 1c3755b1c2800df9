"""The part of OpenAI's chat request that foible reads. Other fields are accepted and ignored."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from foible.chat.sampling import Sampling
from foible.chat.transcript import Role, Said

MOST_MESSAGES = 10_000
MOST_CHOICES = 8

_ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
}
_EXAMPLES = ("example_user", "example_assistant")

Stop = Annotated[str, Field(max_length=200)]


# These are plain dicts because every request brings the whole history again.
class Part(TypedDict, total=False):
    text: str | None


class ChatMessage(TypedDict):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: NotRequired[str | list[Part] | None]
    name: NotRequired[str | None]


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(BaseModel):
    model: str = Field(description="A character's id or name.")
    messages: list[ChatMessage] = Field(min_length=1, max_length=MOST_MESSAGES)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    n: int | None = Field(None, ge=1, le=MOST_CHOICES)
    max_tokens: int | None = None
    max_completion_tokens: int | None = None
    temperature: float | None = Field(None, ge=0, le=5)
    stop: Stop | Annotated[list[Stop], Field(max_length=64)] | None = None
    seed: int | None = Field(None, lt=2**63)
    user: str | None = Field(None, description="Keeps one user's chats apart from all others.")
    response_format: dict[str, Any] | None = None
    generation_type: str | None = Field(None, description="`quiet` and `impersonate` bypass the character.")

    @property
    def said(self) -> list[Said]:
        """Without the results of tools, which no character calls, and the card's examples, which it has."""
        return [
            Said(role, _text_of(one.get("content")))
            for one in self.messages
            if (role := _ROLES.get(one["role"])) and one.get("name") not in _EXAMPLES
        ]

    @property
    def is_chore(self) -> bool:
        wants_data = (self.response_format or {}).get("type", "text") != "text"
        return wants_data or self.generation_type in ("quiet", "impersonate")

    def sampling(self, choice: int) -> Sampling:
        """Some clients send -1 for no limit, and for no seed."""
        return Sampling(
            max_tokens=max(self.max_completion_tokens or self.max_tokens or 0, 0) or None,
            temperature=self.temperature,
            stop=(self.stop,) if isinstance(self.stop, str) else tuple(self.stop or ()),
            seed=None if self.seed is None or self.seed < 0 else (self.seed + choice) % 2**31,
        )


def _text_of(content: str | list[Part] | None) -> str:
    if isinstance(content, list):
        return "\n".join(filter(None, (part.get("text") for part in content)))
    return content or ""
