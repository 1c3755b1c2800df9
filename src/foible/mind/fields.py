"""Reading values that a person or another program wrote."""

from collections.abc import Callable, Mapping
from math import isfinite
from typing import TypeVar

from foible.mind.text import shorten

Value = TypeVar("Value")

_NOTHING = ("", "none", "null", "~")


def number_in(value: object) -> float | None:
    """The finite number that a value holds, in quotes or not."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if isfinite(number) else None


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | int | float)


class Fields:
    """A mapping whose bad fields are reported one by one, and give way to a default."""

    def __init__(self, data: object, path: str, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        self._unread: dict[str, object] = {}
        if isinstance(data, Mapping):
            self._unread = {str(key).strip().lower(): value for key, value in data.items()}
        elif data not in (None, "", []):
            report(f"{path} should be a mapping of fields, and is ignored")

    def take(self, *names: str) -> tuple[str, object]:
        """The value under the first of these names that has one, and its path."""
        found = [(name, self._unread.pop(name, None)) for name in names]
        name, value = next((pair for pair in found if pair[1] not in (None, "")), (names[0], None))
        return f"{self._path}.{name}", value

    def lift(self, *groups: str) -> None:
        """Bring up the fields of these groups, where they are mappings."""
        for group in groups:
            if isinstance(inner := self._unread.get(group), Mapping):
                del self._unread[group]
                self._unread |= Fields(inner, self._path, self._report)._unread

    def _reject(self, path: str, value: object, wanted: str) -> None:
        shown = shorten(repr(value), 40) if _is_scalar(value) else f"a {type(value).__name__}"
        self._report(f"{path} should be {wanted}, not {shown}, and is ignored")

    def number(self, *names: str, most: float = 100) -> float | None:
        path, value = self.take(*names)
        number = number_in(value)
        if number is None:
            if value is not None:
                self._reject(path, value, "a number")
            return None
        kept = float(min(max(number, 0), most))
        if kept != number:
            self._report(f"{path} is out of range, and counts as {kept:g}")
        return kept

    def text(self, *names: str) -> str | None:
        path, value = self.take(*names)
        if _is_scalar(value):
            return str(value)
        if value is not None:
            self._reject(path, value, "text")
        return None

    def word(self, parse: Callable[[str], Value | None], wanted: str, *names: str) -> Value | None:
        path, value = self.take(*names)
        known = parse(str(value)) if _is_scalar(value) else None
        if known is None and value is not None and not (isinstance(value, str) and value.lower() in _NOTHING):
            self._reject(path, value, wanted)
        return known

    def _entries(self, *names: str) -> tuple[str, list[object] | None]:
        path, value = self.take(*names)
        if value is None:
            return path, None
        return path, list(value) if isinstance(value, list | tuple) else [value]

    def texts(self, *names: str) -> tuple[str, ...] | None:
        path, entries = self._entries(*names)
        if entries is None:
            return None
        for entry in entries:
            if entry is not None and not _is_scalar(entry):
                self._reject(f"an entry of {path}", entry, "text")
        return tuple(str(entry) for entry in entries if _is_scalar(entry))

    def group(self, *names: str) -> "Fields":
        path, value = self.take(*names)
        return Fields(value, path, self._report)

    def groups(self, *names: str, bare: str) -> "list[Fields] | None":
        """A list of mappings. An entry that is only text is the field `bare` of its mapping."""
        path, entries = self._entries(*names)
        if entries is None:
            return None
        return [
            Fields({bare: entry} if _is_scalar(entry) else entry, path, self._report) for entry in entries
        ]

    def finish(self) -> None:
        for name in self._unread:
            self._report(f"{self._path}.{shorten(name, 40)} is not a known field, and is ignored")
