"""Writing to a terminal, where text from files and models must stay text."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator

from foible.errors import InputError

LONGEST_LINE = 1_000_000
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def use_utf8() -> None:
    """A pipe on Windows, or in a bare container, would otherwise have no Chinese."""
    for stream, errors in ((sys.stdin, "strict"), (sys.stdout, "replace"), (sys.stderr, "replace")):
        if isinstance(stream, io.TextIOWrapper) and (stream.encoding, stream.errors) != ("utf-8", errors):
            stream.reconfigure(encoding="utf-8", errors=errors)


def printable(text: str) -> str:
    """Without the characters that would drive the terminal."""
    return _CONTROLS.sub("", text)


def show(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, flush=True)


def show_json(value: object) -> None:
    line = json.dumps(value, ensure_ascii=False)
    print(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", line), flush=True)


def tell(message: str) -> None:
    """A message about the work, apart from its results."""
    print(printable(message), file=sys.stderr, flush=True)


def next_line() -> str | None:
    """Of standard input, or None at its end."""
    try:
        line = sys.stdin.readline(LONGEST_LINE + 1)
    except UnicodeDecodeError:
        raise InputError("standard input is not UTF-8; save it again as UTF-8") from None
    if len(line) > LONGEST_LINE:
        raise InputError(f"a line of input may have {LONGEST_LINE:,} characters, and this has more")
    return line.lstrip("\ufeff").rstrip("\r\n") if line else None


def texts_or_stdin(texts: Iterable[str]) -> Iterator[str]:
    """Each text, with `-` standing for the lines of standard input."""
    for text in texts:
        if text == "-":
            yield from iter(next_line, None)
        else:
            yield text
