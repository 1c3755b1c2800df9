"""What can go wrong with one request to a server, in words for the user."""

import json
import os
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

_LONGEST_LINE = 400
_SHORTEST_SECRET = 4
_ADVICE = {
    401: "refused the key (HTTP 401); check FOIBLE_API_KEY",
    403: "denied access (HTTP 403)",
    404: "has no such model or address (HTTP 404); check the model and the base URL (most end in /v1)",
    429: "is limiting the rate of requests (HTTP 429)",
}


class Fault(Exception):
    """One failed attempt. Its text goes on from the name of the server."""

    def __init__(self, cause: str, *, passing: bool = False, status: int = 0, wait: float | None = None):
        super().__init__(cause)
        self.passing = passing
        self.status = status
        self.wait = wait


def cut_short() -> Fault:
    return Fault("cut the stream before the reply was finished", passing=True)


def refusal(status: int, body: object, headers: Mapping[str, str]) -> Fault:
    cause = _ADVICE.get(status, f"{'failed' if status >= 500 else 'refused the request'} (HTTP {status})")
    # The words of a 401 often quote a part of the key.
    if status != 401 and (words := explanation(body)):
        cause += f": {words}"
    passing = status in (408, 409, 429) or status >= 500
    return Fault(cause, passing=passing, status=status, wait=_seconds(headers.get("retry-after", "")))


def explanation(body: Any) -> str:
    """The sentence in an error's body, wherever this server keeps it."""
    if isinstance(body, dict):
        inner = body.get("error") or body.get("message") or body.get("detail")
        return explanation(inner) if inner else json.dumps(body, ensure_ascii=False)
    return str(body or "")


def one_line(message: str, key: str | None) -> str:
    """Short, and without any key that a server may have echoed."""
    secrets = [key or "", *(value.strip() for name, value in os.environ.items() if name.endswith("_API_KEY"))]
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            message = message.replace(secret, "[key]")
    line = " ".join(message.split())
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..."


def _seconds(retry_after: str) -> float | None:
    if re.fullmatch(r"\d{1,9}(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    moment = parsedate_tz(retry_after)
    return max(mktime_tz(moment) - time.time(), 0) if moment else None
