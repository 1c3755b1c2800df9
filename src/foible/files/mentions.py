"""What a room or a container lists by name: files of this world, and things that have no file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from foible.files import paths
from foible.files.fields import first, flag, key_name, mapping, text
from foible.files.prose import is_for_machines, label, shown
from foible.world.secrecy import is_private

PEOPLE_KEYS = ("npcs", "characters", "occupants", "residents")
OBJECT_KEYS = ("objects", "items", "contents", "contains")

_NAME_KEYS = ("name", "item", "title", "id")
_FILE_KEYS = ("file", "reference", "ref", "dir", "path", "source")
_REMARKS = frozenset({"description", "note", "notes", "hints", "type", "count", "quality"})


class Mention(NamedTuple):
    name: str
    file: str = ""
    """As written."""
    description: str = ""


def mentions(values: dict[str, Any], keys: tuple[str, ...]) -> Iterator[Mention]:
    """Without those that are marked hidden or secret."""
    for key in keys:
        if isinstance(values.get(key), dict | list):
            yield from _mentions(values[key], "")


def _mentions(value: object, key: str) -> Iterator[Mention]:
    """A map with a name, a file or a description is one thing. Any other is a group."""
    fields = mapping(value)
    if flag(first(fields, "hidden", "secret")):
        return
    name, file = text(first(fields, *_NAME_KEYS)), text(first(fields, *_FILE_KEYS))
    if name or file or (key and "description" in fields):
        yield Mention(name or _in_words(key or file), file, shown(fields.get("description")))
    elif isinstance(value, list):
        for item in value:
            if said := text(item):
                is_file = paths.looks_like_path(said) or said.endswith(".md")
                yield Mention(_in_words(said), said if is_file else "")
            elif len(mapping(item)) == 1 and _is_name_and_words(item):
                yield from (Mention(_in_words(one), "", text(said)) for one, said in item.items())
            else:
                yield from _mentions(item, "")
    elif isinstance(value, dict):
        for inner, item in value.items():
            if not (key_name(inner) in _REMARKS or is_private(inner) or is_for_machines(inner)):
                yield from _mentions(item, inner)


def _is_name_and_words(item: dict[str, Any]) -> bool:
    """`- rope: ten feet of it`"""
    return all(
        isinstance(said, str) and key_name(key) not in (*_NAME_KEYS, *_FILE_KEYS) and not is_private(key)
        for key, said in item.items()
    )


def _in_words(written: str) -> str:
    name = paths.stem(written) if paths.looks_like_path(written) else written
    return name if " " in name else label(name.replace("-", " "))
