"""Values as people type them: keys in any case, numbers in quotes, one item where a list is usual."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from foible.files.document import KeyPath

_SEPARATORS = re.compile(r"[\s-]+")
_AMOUNT = re.compile(
    r"[$€£]?\s*([-+]?(?:[1-9]\d{0,2}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,18})?|[-+]?\.\d{1,18})"
    r"(?![\d.,'’ ]?\d)(.*)",
    re.DOTALL,
)
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


@lru_cache(maxsize=1 << 14)
def key_name(key: str) -> str:
    """`Sims-Traits` is `sims_traits`."""
    return _SEPARATORS.sub("_", key.strip().casefold())


def mapping(value: object) -> dict[str, Any]:
    """By `key_name`. Anything that is no mapping is an empty one."""
    return {key_name(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def spelling(value: object, name: str) -> str:
    """The key that the author used for this name, or the name."""
    if not isinstance(value, dict):
        return name
    return next((key for key in reversed(value) if key_name(key) == name), name)


def first(values: dict[str, Any], *names: str) -> Any:
    for name in names:
        if (value := values.get(name)) is not None and value != "":
            return value
    return None


def text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None or isinstance(value, dict | list) else str(value).lower()


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def texts(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(text, listed(value))))


def leaves(value: object) -> Iterator[str]:
    """Every text in a value, however deep."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif isinstance(value, str) and value.strip():
        yield value.strip()


def amount(value: object) -> tuple[float, str] | None:
    """A number and the words after it: `5.5 lbs`. None for `1,5`, which could mean two things."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | float):
        return (value, "") if math.isfinite(value) else None
    found = _AMOUNT.match(unicodedata.normalize("NFKC", text(value)).replace("−", "-"))
    if not found:
        return None
    digits = found[1].replace(",", "")
    return float(digits) if "." in digits else int(digits), found[2].strip()


def number(value: object) -> float | None:
    found = amount(value)
    return found[0] if found else None


def whole(value: object) -> int | None:
    found = number(value)
    return None if found is None else round(found)


def numbers(value: object, lowest: float, highest: float) -> dict[str, float]:
    found = ((name, number(item)) for name, item in mapping(value).items())
    return {name: min(highest, max(lowest, item)) for name, item in found if item is not None}


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else _FLAGS.get(text(value).casefold())


class Fields:
    """A file's body, together with the roots that stand beside it. The body wins."""

    __slots__ = ("_body", "_data", "base", "values")

    def __init__(self, data: object, root: str | None) -> None:
        self._data = data if isinstance(data, dict) else {}
        self._body = self._data[root] if root else self._data
        self.base: KeyPath = (root,) if root else ()
        self.values = mapping(self._body)
        if root:
            for key, value in self._data.items():
                if key != root and self.values.get(name := key_name(key)) is None:
                    self.values[name] = value

    def get(self, *names: str) -> Any:
        return first(self.values, *names)

    def path(self, name: str, *inner: str) -> KeyPath:
        """Where the field is written, or else where it belongs."""
        key = spelling(self._body, name)
        value = self._body.get(key) if isinstance(self._body, dict) else None
        path = (*self.base, key)
        if value is None and self.base and (root := spelling(self._data, name)) in self._data:
            path, value = (root,), self._data[root]
        for step in inner:
            key = spelling(value, step)
            path, value = (*path, key), value.get(key) if isinstance(value, dict) else None
        return path
