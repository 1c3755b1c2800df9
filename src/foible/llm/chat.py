"""A request in the chat format that servers share."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from foible.llm.model import Request


def as_chat(request: Request) -> list[dict[str, str]]:
    system = [{"role": "system", "content": request.system}] if request.system else []
    return system + [{"role": message.role, "content": message.text} for message in request.messages]


def as_json(body: object) -> bytes:
    """Half a character, as a broken terminal or file can give, becomes a question mark."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


class EventLines:
    """Reads the JSON out of server-sent events, as their bytes arrive."""

    def __init__(self) -> None:
        self.done = False
        """Whether the server has said that nothing more will come."""
        self._unended = b""

    def feed(self, received: bytes) -> Iterator[Any]:
        # Split as bytes: as text, the Unicode separators that a reply may hold would end a line too.
        *lines, self._unended = (self._unended + received).split(b"\n")
        for line in lines:
            data = line[5:].strip() if line.startswith(b"data:") else b""
            if data == b"[DONE]":
                self.done = True
            elif data:
                yield json.loads(data)

    def rest(self) -> Iterator[Any]:
        """A last event with no line end after it, unless the stream was cut inside it."""
        with suppress(ValueError):
            yield from self.feed(b"\n")
