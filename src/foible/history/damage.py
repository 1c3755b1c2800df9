"""A journal may come with a downloaded world, so nothing that is read from it is taken on trust."""

import json
from typing import Any

from foible.errors import InputError

_LARGEST_NUMBER = 1e19


class Damaged(InputError):
    """The journal holds something that foible never wrote."""

    def __init__(self, what: str) -> None:
        super().__init__(f"the journal is damaged: {what}")


def checked(value: Any, shape: object) -> Any:
    if not _fits(value, shape):
        raise Damaged("a row has the wrong form")
    return value


def from_json(text: object, shape: object) -> Any:
    try:
        value = json.loads(checked(text, str))
    except (ValueError, RecursionError) as error:
        raise Damaged("a row cannot be read") from error
    return checked(value, shape)


def _fits(value: Any, shape: Any) -> bool:
    """A shape is a type, a tuple for a row, a list of one shape for any number, or a dict.

    A dict may hold more keys than its shape. `key?` may be absent, and `key*` is any that starts so.
    """
    if shape is float:
        return type(value) in (int, float) and abs(value) < _LARGEST_NUMBER
    if isinstance(shape, tuple):
        return isinstance(value, list | tuple) and len(value) == len(shape) and all(map(_fits, value, shape))
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(_has(value, key, inner) for key, inner in shape.items())
    return isinstance(value, shape)


def _has(mapping: dict[str, Any], key: str, shape: object) -> bool:
    if key.endswith("*"):
        return all(_fits(value, shape) for name, value in mapping.items() if name.startswith(key[:-1]))
    name = key.removesuffix("?")
    return _fits(mapping[name], shape) if name in mapping else name != key
