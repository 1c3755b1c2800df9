"""Values as card editors really write them: numbers in quotes, nulls, one string for a list."""

import math
import re
from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def text(value: object) -> str:
    if isinstance(value, list | tuple):
        return "\n".join(texts(value))
    if value is None or isinstance(value, Mapping):
        return ""
    return _NOT_TEXT.sub("", str(value).replace("\r\n", "\n").replace("\r", "\n")).strip()


def texts(value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    return [words for item in items if not isinstance(item, list | tuple) and (words := text(item))]


def table(value: object) -> Json:
    return dict(value) if isinstance(value, Mapping) else {}


def flag(value: object, otherwise: bool) -> bool:
    return {"true": True, "1": True, "false": False, "0": False}.get(str(value).lower(), otherwise)


def number(value: object, otherwise: float) -> float:
    try:
        found = float(str(value))
    except ValueError:
        return otherwise
    return found if math.isfinite(found) else otherwise
