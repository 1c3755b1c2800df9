"""Reads options from the environment and from files."""

import json
import os
import sys
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from foible.errors import InputError

MAX_FILE_BYTES = 1 << 20

_TABLES = {
    "foible.toml": (),
    "pyproject.toml": ("tool", "foible"),
    "fabricatio.toml": ("ext", "character"),
}
_FABRICATIO_IN_PYPROJECT = ("tool", "fabricatio", "ext", "character")


@dataclass(frozen=True, slots=True)
class Source:
    label: str
    options: Mapping[str, Any]
    base: Path = Path()
    """What its relative paths start from."""
    strict: bool = True
    """Whether an unknown option is an error. Places shared with other programs only earn a notice."""
    fence: Path | None = None
    """The folder that it came with, when somebody else may have written it."""
    in_world: bool = False
    prefix: str = ""
    """What its variables begin with, if it is the environment."""

    def naming(self, option: str) -> str:
        """The option as the user wrote it, and where."""
        return self.prefix + option.upper().replace(".", "__") if self.prefix else f"{option} in {self.label}"


@cache
def notice(message: str) -> None:
    """Say something once, however often the settings are read."""
    print("foible:", "".join(filter(str.isprintable, message)), file=sys.stderr)


def from_environment(prefix: str) -> Source:
    """`PREFIX_OPTION=value`. A table is given as JSON, or an entry at a time: `PREFIX_TABLE__KEY=value`."""
    options: dict[str, Any] = {}
    for variable in sorted(name for name in os.environ if name.upper().startswith(prefix)):
        *tables, key = variable[len(prefix) :].lower().split("__")
        table = options
        for name in tables:
            if not isinstance(table.get(name), dict):
                table[name] = {}
            table = table[name]
        table[key] = _json_or_text(os.environ[variable].strip())
    return Source("the environment", options, strict=False, prefix=prefix)


def _json_or_text(text: str) -> object:
    try:
        return json.loads(text) if text.startswith(("{", "[")) else text
    except ValueError:
        return text


def from_file(path: Path, *, fabricatio: bool = False) -> Source:
    """The table of a TOML file that is meant for foible, or for fabricatio's character package."""
    keys = _FABRICATIO_IN_PYPROJECT if fabricatio and path.name == "pyproject.toml" else _TABLES[path.name]
    table: Any = _read(path, mentioning=keys[1] if path.name == "pyproject.toml" else "")
    for key in keys:
        table = table.get(key, {})
        if not isinstance(table, dict):
            raise InputError(f"{path}: [{'.'.join(keys)}] must be a table")
    if not keys:
        table = dict(_with_fabricatio_table(table))
    options = {name.lower().replace("-", "_"): value for name, value in table.items()}
    return Source(str(path), options, base=path.parent, strict=not fabricatio)


def _with_fabricatio_table(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A fabricatio.toml renamed to foible.toml keeps working."""
    match table:
        case {"ext": {"character": dict(character)}, **rest}:
            yield from (character | rest).items()
        case _:
            yield from table.items()


def _read(path: Path, mentioning: str) -> dict[str, Any]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than 1 MiB")
    data = path.read_bytes()
    if mentioning.encode() not in data:  # Another project's broken pyproject.toml is none of our business.
        return {}
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
