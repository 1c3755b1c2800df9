"""A value in a YAML file that knows its line, so that whatever is wrong with it can be pointed at."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar

from foible.errors import InputError
from foible.files import limits
from foible.files.document import Document, KeyPath
from foible.files.fields import key_name, text
from foible.files.nodes import Unreadable
from foible.files.problems import quoted

Word = TypeVar("Word")


@dataclass(frozen=True, slots=True)
class Written:
    file: Path
    document: Document = field(repr=False)
    """Left out of the repr, which asyncio.run takes of its result: it would be there once for each check."""
    where: KeyPath
    value: Any

    @classmethod
    def read(cls, file: Path) -> Self:
        if not file.is_file():
            raise InputError(f"{file} is not a file.")
        with file.open("rb") as stream:
            content = stream.read(limits.FILE_BYTES + 1)
        try:
            document = Document.parse(content)
        except Unreadable as error:
            raise InputError(f"{file}:{error.line}: {error}") from None
        return cls(file, document, (), document.data)

    @classmethod
    def read_strictly(cls, file: Path) -> Self:
        """What YAML lets a reader drop without a word is refused, since it may be a check."""
        root = cls.read(file)
        if (tree := root.document.tree) and tree.duplicates:
            key = tree.duplicates[0]
            raise root.refusal(f"{quoted(key.value)} is written twice. Keep one.", key.start)
        if tree and tree.second_document is not None:
            raise root.refusal("A second YAML document begins. Give it its own file.", tree.second_document)
        return root

    @property
    def is_empty(self) -> bool:
        return self.value in (None, "", [], {})

    @property
    def line(self) -> int:
        return self.document.line(self.where)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def refusal(self, message: str, index: int | None = None) -> InputError:
        place = self.place if index is None else f"{self.file}:{self.document.line(index)}"
        return InputError(f"{place}: {message}")

    def entries(self) -> "dict[str, Written]":
        """Of a mapping, under its keys as they are written."""
        if not self.is_empty and not isinstance(self.value, dict):
            raise self.refusal(f"{self._name} should hold `key: value` lines, and is {quoted(self.value)}.")
        return {key: self._inner(key, value) for key, value in (self.value or {}).items()}

    def fields(self, known: Collection[str]) -> "dict[str, Written]":
        """Those that hold something, by `key_name`. A misspelt key is refused, not passed over."""
        found: dict[str, Written] = {}
        for key, inner in self.entries().items():
            if (name := key_name(key)) not in known:
                near = get_close_matches(name[:40], known, 1)
                hint = f"Did you mean `{near[0]}`?" if near else f"The keys here are {', '.join(known)}."
                if inner.value is None and self.document.tree and " " in key:
                    hint = "Inside { }, put a text that holds a comma in quotes."
                raise inner.refusal(f"{quoted(key)} is not a known key. {hint}")
            if name in found:
                raise inner.refusal(f"{quoted(key)} is written twice. Keep one.")
            found[name] = inner
        return {name: inner for name, inner in found.items() if not inner.is_empty}

    def items(self) -> "list[Written]":
        """Of a list, or else the value alone."""
        if not isinstance(self.value, list):
            return [self]
        return [self._inner(index, item) for index, item in enumerate(self.value) if item is not None]

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.refusal(f"{self._name} should be text. Put a text that holds a colon in quotes.")
        return text(self.value)

    def word(self, parse: Callable[[str], Word | None], wanted: str) -> Word:
        if (known := parse(self.text())) is None:
            raise self.refusal(f"{self._name} should be {wanted}, and is {quoted(self.value)}.")
        return known

    def _inner(self, step: str | int, value: object) -> "Written":
        return Written(self.file, self.document, (*self.where, step), value)

    @property
    def _name(self) -> str:
        keys = [step for step in self.where if isinstance(step, str)]
        name = quoted(keys[-1]) if keys else "The file"
        return f"An entry of {name}" if keys and isinstance(self.where[-1], int) else name
