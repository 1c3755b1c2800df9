"""Decides who may talk to the server."""

import base64
import hmac
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from foible.server.failures import failure

_ON_EVERY_ANSWER = [(b"x-content-type-options", b"nosniff"), (b"x-frame-options", b"DENY")]
# A browser answers this challenge by asking its user, so the page never holds the token.
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="foible: the password is your token", charset="UTF-8"'}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """With a token, whoever has it is served; without one, this machine alone. Other websites never are."""

    def __init__(self, app: ASGIApp, token: str, origins: Collection[str]) -> None:
        self._app, self._token, self._origins = app, token.encode(), origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_ON_EVERY_ANSWER]
            await send(message)

        return await (self._refusal(scope) or self._app)(scope, receive, send_marked)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if self._is_from_another_site(scope["method"], headers):
            return failure(403, "another website may not use this server; see --allow-origin")
        if self._token:
            if not hmac.compare_digest(_credential(headers), self._token):
                return failure(401, "send the server's FOIBLE_TOKEN as the API key", _CHALLENGE)
        elif not (is_loopback(_host_name(headers)) and is_loopback((scope["client"] or ["localhost"])[0])):
            # A site can point its own name at this machine, but cannot hide that name.
            return failure(403, "without FOIBLE_TOKEN, this server answers only at localhost")
        return None

    def _is_from_another_site(self, method: str, headers: Headers) -> bool:
        if origin := headers.get("origin", "").lower():
            return (
                origin not in self._origins and origin.partition("://")[2] != headers.get("host", "").lower()
            )
        follows_a_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_a_link


def _host_name(headers: Headers) -> str:
    try:
        address = urlsplit(f"//{headers.get('host', '')}")
    except ValueError:
        return ""
    return "" if address.username or address.path else address.hostname or ""


def _credential(headers: Headers) -> bytes:
    scheme, _, value = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        try:
            return base64.b64decode(value).partition(b":")[2]
        except ValueError:
            return b""
    return value.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
