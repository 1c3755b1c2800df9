"""Reads a body of bounded size, and gives up on a request when its client leaves."""

import asyncio

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from foible.server.failures import failure

LARGEST_BODY = 8 << 20
LARGEST_UPLOAD = 80 << 20


class WhileConnected:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        is_upload = headers.get("content-type") == "application/octet-stream"
        limit = LARGEST_UPLOAD if is_upload and not scope["path"].startswith("/v1/") else LARGEST_BODY
        too_large = int(headers.get("content-length", 0)) > limit
        body, more = bytearray(), True
        while more and not too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more, too_large = message.get("more_body", False), len(body) > limit
        if too_large:
            return await failure(413, f"a body may have {limit >> 20} MB")(scope, receive, send)
        return await self._answer(scope, bytes(body), receive, send)

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        inbox: asyncio.Queue[Message] = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": body})

        async def watch() -> None:
            await receive()
            patience.reschedule(0)

        async def send_on(message: Message) -> None:
            # A server reports the end of a whole answer as a disconnection too.
            if message["type"] == "http.response.body" and not message.get("more_body"):
                watcher.cancel()
            await send(message)

        watcher = asyncio.create_task(watch())
        try:
            async with asyncio.timeout(None) as patience:
                await self._app(scope, inbox.get, send_on)
        except TimeoutError:
            if not patience.expired():
                raise
        finally:
            watcher.cancel()
