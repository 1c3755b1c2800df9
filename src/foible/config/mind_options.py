"""Each field of `MindRules` is an option, with `mind_` before its name. Tables merge by key."""

import dataclasses
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from foible.mind.rules import DEFAULT_RULES, MindRules

MIND_OPTIONS = {f"mind_{field.name}": field.name for field in dataclasses.fields(MindRules) if field.init}


def merged(option: str, weaker: Any, stronger: Any) -> Any:
    """The value of an option that two sources give. Raises `ValueError` if the stronger cannot be used."""
    if option in MIND_OPTIONS:
        name = MIND_OPTIONS[option]
        weaker = getattr(DEFAULT_RULES, name) if weaker is None else weaker
        return _laid_over(weaker, stronger, _hints(MindRules)[name])
    if isinstance(weaker, Mapping) and isinstance(stronger, Mapping):
        return {**weaker, **stronger}
    return stronger


def _laid_over(old: Any, new: Any, kind: Any) -> Any:
    if new == "" and old is not None:
        return old
    parts = get_args(kind)
    if isinstance(new, Mapping) and get_origin(kind) in (dict, Mapping):
        table = dict(old or {})
        for word, value in new.items():
            key = _key(word, parts[0])
            table[key] = _laid_over(table.get(key), value, parts[1])
        return table
    if isinstance(new, list | tuple) and old and get_origin(kind) is tuple and len(new) == len(parts):
        if Ellipsis not in parts:
            return tuple(map(_laid_over, old, new, parts))
    elif isinstance(new, Mapping) and (fields := _hints(kind)):
        for word in new.keys() - fields.keys():
            raise ValueError(f"{word!r} is not one of {', '.join(fields)}")
        new = {**{name: getattr(old, name) for name in fields if old is not None}, **new}
    try:
        return _adapter(kind).validate_python(new)
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"]) from None


def _key(word: Any, kind: Any) -> Any:
    if not (isinstance(kind, type) and issubclass(kind, Enum)) or isinstance(word, kind):
        return word
    spelt = str(word).strip().lower().replace("-", "_").replace(" ", "_")
    for member in kind:
        if spelt in (member.name.lower(), str(member.value).lower()):
            return member
    raise ValueError(f"{word!r} is not one of {', '.join(member.name.lower() for member in kind)}")


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind) if isinstance(kind, type) else {}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind, config=None if _hints(kind) else ConfigDict(allow_inf_nan=False))
