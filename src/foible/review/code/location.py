"""A place in code: `@repo/dir/`, `@repo/file.py`, `@repo/file.py:42` or `@repo/file.py:42-67`."""

import re
from dataclasses import dataclass

from foible.errors import InputError

LINES = r"\d{1,9}(?:\s*(?:-|–|—|\.\.|to)\s*\d{1,9})?"
_PATH_AND_LINES = re.compile(rf"(.*?)(?::\s*({LINES}))?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Span:
    """Lines `first` to `last`, counted from 1."""

    first: int
    last: int

    @classmethod
    def parse(cls, text: str) -> "Span":
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        if not 1 <= numbers[0] <= numbers[-1]:
            raise InputError(f"{text} is no range of lines: they count from 1, and the lower comes first")
        return cls(numbers[0], numbers[-1])

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


@dataclass(frozen=True, slots=True)
class Location:
    repo: str
    path: str = ""
    """From the repository's root. A folder's ends in a slash, and the root's is empty."""
    span: Span | None = None

    @classmethod
    def parse(cls, text: str) -> "Location":
        path, span = split_lines(text)
        repo, _, path = path.removeprefix("@").partition("/")
        return cls(repo, path, span)

    @property
    def is_folder(self) -> bool:
        return self.path[-1:] in ("", "/")

    @property
    def folder(self) -> str:
        return folder_of(self.path)

    def __str__(self) -> str:
        return f"@{self.repo}/{self.path}" + (f":{self.span}" if self.span else "")


def split_lines(text: str) -> tuple[str, Span | None]:
    """`file.py:42-67` as its path and its lines."""
    path, lines = _PATH_AND_LINES.fullmatch(text.strip()).groups()  # type: ignore[union-attr]
    return path.replace("\\", "/"), Span.parse(lines) if lines else None


def folder_of(path: str) -> str:
    """The folder that a file is in. A folder is its own."""
    return path[: path.rfind("/") + 1]


def is_code(place: str) -> bool:
    return place.startswith("@")
