"""Server-sent events."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from foible.errors import FoibleError
from foible.server.failures import described, status_of

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
_KEEP_ALIVE_SECONDS = 15
_MOST_UNSENT = 16 << 20


class Emit(Protocol):
    def __call__(self, data: Any, event: str = "", id: int | None = None) -> None:
        """Send `data` as JSON, or as it is if it is text."""


class EventStream(Response):
    """Sends what `work` emits. A failure before the first event is an ordinary HTTP error."""

    media_type = "text/event-stream"

    def __init__(self, work: Callable[[Emit], Awaitable[None]], status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self._work = work
        self._unsent = bytearray()
        self._ready = asyncio.Event()
        self._begun = self._over = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sender = asyncio.create_task(self._send_all(send))
        try:
            try:
                await self._work(self._emit)
            except (FoibleError, OSError) as error:
                if not self._begun:
                    raise
                self._unsent += _encoded(described(status_of(error), str(error)), "error")
            self._over = True
            self._ready.set()
            await sender
        finally:
            sender.cancel()

    def _emit(self, data: Any, event: str = "", id: int | None = None) -> None:
        if len(self._unsent) > _MOST_UNSENT:
            raise FoibleError("this stream was not being read")
        self._begun = True
        self._unsent += _encoded(data, event, id)
        self._ready.set()

    async def _send_all(self, send: Send) -> None:
        await self._ready.wait()
        await send({"type": "http.response.start", "status": self.status_code, "headers": _HEADERS})
        more = True
        while more:
            alarm = asyncio.get_running_loop().call_later(_KEEP_ALIVE_SECONDS, self._ready.set)
            await self._ready.wait()
            alarm.cancel()
            self._ready.clear()
            more = not self._over
            body, self._unsent = bytes(self._unsent) or b":\n\n" * more, bytearray()
            await send({"type": "http.response.body", "body": body, "more_body": more})


def _encoded(data: Any, event: str = "", id: int | None = None) -> bytes:
    head = (f"event: {event}\n" if event else "") + ("" if id is None else f"id: {id}\n")
    return f"{head}data: {data if isinstance(data, str) else json.dumps(data)}\n\n".encode()
