"""Writing to a terminal, where text from files and models must stay text."""

import json
import re
import sys
from collections.abc import Iterable, Iterator

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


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


def texts_or_stdin(texts: Iterable[str]) -> Iterator[str]:
    """Each text, with `-` standing for the lines of standard input."""
    for text in texts:
        if text == "-":
            yield from (line.lstrip("\ufeff").rstrip("\r\n") for line in sys.stdin)
        else:
            yield text
