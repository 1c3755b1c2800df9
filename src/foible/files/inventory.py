"""The shapes of an inventory and of its entries, before any path in them is looked up."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from foible.files import paths
from foible.files.document import KeyPath
from foible.files.fields import first, flag, key_name, mapping, text
from foible.files.prose import is_for_machines
from foible.world.secrecy import is_private

NAME_KEYS = ("item", "name", "object", "id")
FILE_KEYS = ("source", "file", "path")
PROTOTYPE_KEYS = ("prototype", "ref")

_NOTHING = frozenset({"", "nothing", "none", "empty", "-"})
_ENTRY_KEYS = frozenset({*NAME_KEYS, *FILE_KEYS, *PROTOTYPE_KEYS})
_GROUPS = frozenset({"refs", "objects", "fungibles", "items", "carrying", "carried", "equipped", "worn"})
_NOT_ITEMS = frozenset({"gold", "note", "notes", "description", "capacity", "max_weight", "max_bulk"})


class Written(NamedTuple):
    where: KeyPath
    """Under `inventory`."""
    fields: dict[str, Any]
    bare: bool
    """Only a name or a path, with nothing said about it."""

    @property
    def is_ref(self) -> bool:
        kind = text(self.fields.get("type")).casefold()
        return kind in ("ref", "reference") or ("ref" in self.fields and kind != "object")

    @property
    def target(self) -> str:
        """What may name the file of the thing carried."""
        return "" if self.is_ref else text(first(self.fields, *FILE_KEYS, *NAME_KEYS))


def as_collection(value: object) -> Any:
    """`lamp, rope` is a list of two."""
    if isinstance(value, dict) and not mapping(value).keys().isdisjoint(("item", "ref")):
        return [value]
    if isinstance(value, dict | list):
        return value
    return [name.strip() for name in text(value).split(",") if name.strip().casefold() not in _NOTHING]


def written_entries(value: object) -> list[Written]:
    return list(_entries(as_collection(value), (), ""))


def written_entry(value: object, where: KeyPath = (), group: str = "") -> Written:
    fields = mapping(value)
    if not isinstance(value, dict):
        fields = {"source" if paths.looks_like_path(text(value)) else "item": text(value)}
    elif _ENTRY_KEYS.isdisjoint(fields) and value:
        name, said = next(iter(value.items()))  # `- rope: ten feet of it`
        fields = _named(name, said) | mapping(dict(list(value.items())[1:]))
    if group == "refs" and "type" not in fields:
        fields = {"prototype" if name == "source" else name: item for name, item in fields.items()} | {
            "type": "ref"
        }
    if _is_hidden(fields, where):
        fields |= {"hidden": True}
    return Written(where, fields, not isinstance(value, dict))


def _is_hidden(fields: dict[str, Any], where: KeyPath) -> bool:
    """It says so, or it stands in a group with a name such as `secret_stash`."""
    groups = (step for step in where if isinstance(step, str))
    return bool(flag(first(fields, "hidden", "concealed", "secret"))) or any(map(is_private, groups))


def _named(name: str, said: object) -> dict[str, Any]:
    if isinstance(said, dict):
        return mapping(said) if "name" in mapping(said) else {"item": name} | mapping(said)
    return {"item": name} | (
        {} if said is None else {"count" if isinstance(said, int | float) else "note": said}
    )


def _entries(value: object, where: KeyPath, group: str) -> Iterator[Written]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            if isinstance(item, list):
                yield from _entries(item, (*where, index), group)
            elif item not in (None, "", {}):
                yield written_entry(item, (*where, index), group)
    elif isinstance(value, dict):
        for key, item in value.items():
            name = key_name(key)
            if name in _NOT_ITEMS or (name != "refs" and is_for_machines(key)):
                continue
            if isinstance(item, list) or name in _GROUPS or _holds_only_collections(item):
                yield from _entries(item, (*where, key), name)
            else:
                yield written_entry(_named(key, item), (*where, key), group)


def _holds_only_collections(value: object) -> bool:
    if not isinstance(value, dict) or "annotations" in value:
        return False
    return bool(value) and all(isinstance(item, dict | list) for item in value.values())


def group_for(inventory: dict[str, Any], kind: str) -> str:
    """The list, in an inventory of named groups, that a new entry joins."""
    lists = {key_name(key): key for key, item in inventory.items() if isinstance(item, list) or item is None}
    wanted = ("refs",) * (kind == "ref") + ("objects", "carrying", "carried", "items")
    unused = next(name for name in ("carrying", "carried", "also_carrying") if name not in inventory)
    return next((lists[name] for name in wanted if name in lists), unused)
