"""Finds the value in a model's answer, or says what is wrong with it."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from foible.llm.model import Answer

JsonSchema = dict[str, Any]

_OBJECT_START = re.compile(r'\{\s*["}]')
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_MOST_OBJECTS_TRIED = 20
_MOST_PROBLEMS_NAMED = 6
_MAPS_OF_SCHEMAS = {"properties", "$defs", "patternProperties"}
_DATA = {"const", "enum", "examples"}


class NotJson(ValueError):
    """The answer holds no whole JSON object."""


@cache
def compact_schema(schema: type[BaseModel]) -> JsonSchema:
    """Without the titles and defaults, which cost tokens and tell a model nothing."""
    compact: JsonSchema = _trimmed(schema.model_json_schema())
    return compact


def _trimmed(node: Any) -> Any:
    if isinstance(node, list):
        return [_trimmed(item) for item in node]
    if not isinstance(node, dict):
        return node
    kept = {}
    for keyword, value in node.items():
        if keyword in _MAPS_OF_SCHEMAS:
            kept[keyword] = {name: _trimmed(part) for name, part in value.items()}
        elif keyword not in ("title", "default"):
            kept[keyword] = value if keyword in _DATA else _trimmed(value)
    return kept


def read_answer(text: str, schema: type[Answer]) -> Answer:
    """The first object in `text` that fits, whatever prose or fences stand around it."""
    misfit: ValidationError | None = None
    for candidate in _objects(text):
        try:
            return schema.model_validate_json(json.dumps(_unwrapped(candidate, schema)))
        except ValidationError as error:
            misfit = misfit or error
    raise misfit or NotJson("it was not JSON")


def _unwrapped(found: dict[str, Any], schema: type[BaseModel]) -> dict[str, Any]:
    """Models that are not held to a schema often answer `{"character": {...}}`."""
    match list(found.items()):
        case [(name, dict(inner))] if name not in schema.model_fields:
            return inner
    return found


def _objects(text: str) -> Iterator[dict[str, Any]]:
    # Not strict, as models put real line breaks inside strings.
    decoder = json.JSONDecoder(strict=False)
    position = 0
    for _ in range(_MOST_OBJECTS_TRIED):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            # Prose may sketch the form first. To go on inside a broken object would take a part for it all.
            sketch = _FLAT_OBJECT.match(text, start.start())
            if not (sketch and _OBJECT_START.search(text, sketch.end())):
                raise NotJson("its JSON was broken or cut short") from error
            position = sketch.end()
        else:
            yield value


def describe(problem: ValueError) -> str:
    """One line, for the model and for the user."""
    if not isinstance(problem, ValidationError):
        return " ".join(str(problem).split())
    errors = problem.errors()[:_MOST_PROBLEMS_NAMED]
    named = (f"{'.'.join(map(str, error['loc'])) or 'the answer'}: {error['msg']}" for error in errors)
    return " ".join("; ".join(named).split())
