"""Writes values as YAML that versions 1.1 and 1.2 read alike."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from foible.errors import InputError
from foible.files import limits

_PLAIN = re.compile(r"(?:[^\W\d]|\.\.?/)(?:[^:#]|:(?=\S)|(?<=\S)#)*(?<! )")
_SPECIAL_IN_FLOW = re.compile(r"[\[\]{},:?]")
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_KEY = 1000


class Commented(str):
    """Text that has a comment after it when it is written on a new line."""

    comment = ""


def plain(value: object, depth: int = 0) -> Any:
    """As the dicts, lists and scalars that reading it back will give."""
    if value is None or value is True or value is False:
        return value
    if isinstance(value, str):
        return str.__str__(value) if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, int):
        return int(value) if abs(value) < 10**18 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) and abs(value) < 1e99 else str(value)
    if depth > limits.NESTING:
        raise InputError(f"A value nests past the limit of {limits.NESTING} levels.")
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return {plain(str(key))[:_LONGEST_KEY]: plain(item, depth + 1) for key, item in value.items()}
    return str(value)


def inline(value: object, *, flow: bool = False, quote: str = "") -> str:
    """On one line, in the quotes that the author used where they can hold it."""
    if isinstance(value, str):
        return _text(value, flow, quote)
    if isinstance(value, dict):
        return "{" + ", ".join(flow_entry(key, item) for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, flow=True) for item in value) + "]"
    if isinstance(value, float):
        digits = repr(value)
        return digits if "." in digits else digits.replace("e", ".0e")
    return json.dumps(value)


def flow_entry(key: str, value: object) -> str:
    return f"{inline(key, flow=True)}: {inline(value, flow=True)}"


def is_block(value: object) -> bool:
    return isinstance(value, dict | list) and bool(value)


def block(value: Any, indent: int, *, prose: bool = False) -> list[str]:
    """The lines of a mapping or list. With `prose`, text of several lines is written as it reads."""
    margin = " " * indent
    lines = []
    if isinstance(value, dict):
        heads = [(f"{margin}{inline(key)}:", item) for key, item in value.items()]
    else:
        heads = [(f"{margin}-", item) for item in value]
    for head, item in heads:
        if is_block(item):
            inner = block(item, indent + 2, prose=prose)
            lines += (
                [head, *inner] if isinstance(value, dict) else [f"{head} {inner[0].lstrip()}", *inner[1:]]
            )
        elif prose and _reads_as_prose(item):
            lines.append(f"{head} {'|' if item.endswith(chr(10)) else '|-'}")
            lines += [f"{margin}  {line}" if line else "" for line in item.removesuffix("\n").split("\n")]
        else:
            lines.append(f"{head} {inline(item)}{item.comment if isinstance(item, Commented) else ''}")
    return lines


def dump(data: Mapping[str, object]) -> bytes:
    """A whole new file."""
    return ("\n".join(block(plain(data), 0, prose=True)) + "\n").encode()


def _reads_as_prose(value: object) -> bool:
    if not isinstance(value, str) or "\n" not in value:
        return False
    body = value.removesuffix("\n")
    return bool(body) and body == body.strip() and body.replace("\n", "").isprintable()


def _text(text: str, flow: bool, quote: str) -> str:
    if text.isprintable():
        if quote == "'":
            return "'" + text.replace("'", "''") + "'"
        bare = quote != '"' and _PLAIN.fullmatch(text) and text.lower() not in _RESERVED
        if bare and not (flow and _SPECIAL_IN_FLOW.search(text)):
            return text
    return _NEEDS_ESCAPE.sub(lambda odd: f"\\u{ord(odd[0]):04x}", json.dumps(text, ensure_ascii=False))
