"""What a scripted model or server will say."""

import itertools
import json
import re

from pydantic import BaseModel

PLAIN_REPLY = "I hear you."


class Script:
    """One answer, a list whose last answer repeats, or a function that gives each answer.

    An answer is text, a dict or a pydantic model. None stands for anything valid.
    """

    def __init__(self, answers):
        self._answers = list(answers) if isinstance(answers, list | tuple) else [answers]
        self._given = itertools.count()

    def next(self):
        return self._answers[min(next(self._given), len(self._answers) - 1)] if self._answers else None


def as_text(answer, schema=None):
    if answer is None:
        answer = PLAIN_REPLY if schema is None else example_of(schema)
    if isinstance(answer, BaseModel):
        return answer.model_dump_json()
    return answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)


def pieces_of(text):
    return re.findall(r"\s*\S+|\s+", text)


def example_of(schema, root=None):
    """A dull value that fits a JSON schema."""
    root = root or schema
    if "$ref" in schema:
        return example_of(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return schema["enum"][0]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return None if {"type": "null"} in options else example_of(options[0], root)
    match schema.get("type"):
        case "object":
            return {name: example_of(schema["properties"][name], root) for name in schema.get("required", ())}
        case "array":
            return [example_of(schema.get("items", {}), root)] * max(schema.get("minItems", 1), 1)
        case "integer" | "number":
            return max(schema.get("minimum", 0), min(0, schema.get("maximum", 0)))
        case "boolean":
            return False
        case "null":
            return None
    return "something"
