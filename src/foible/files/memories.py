"""Memories: the author's, in any shape, and the engine's."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from foible.files.fields import first, key_name, listed, mapping, number, text, whole
from foible.files.prose import label, prose
from foible.files.splice import Step
from foible.world.names import slug
from foible.world.values import Memory

_USUAL = Memory("")


def written_memories(value: object) -> Iterator[tuple[Step, Memory]]:
    for step, item in value.items() if isinstance(value, dict) else enumerate(listed(value)):
        fields = mapping(item)
        if said := text(fields.get("text")):
            weight = number(fields.get("weight"))
            weight = _USUAL.weight if weight is None else min(1.0, max(0.0, weight))
            yield step, Memory(said, weight, whole(fields.get("at")), text(fields.get("kind")))
        elif said := text(item) if isinstance(step, int) and text(item) else prose(_summary_first(item)):
            yield step, Memory(f"{label(step)}: {said}" if isinstance(step, str) else said)


def _summary_first(item: object) -> object:
    if not isinstance(item, dict) or not (summary := first(mapping(item), "summary")):
        return item
    return [summary, {key: value for key, value in item.items() if key_name(key) != "summary"}]


def with_memory(value: object, memory: Memory) -> Any:
    """Appended to a list, or under a name of its own in a map."""
    said = {"text": memory.text, "weight": memory.weight, "at": memory.at, "kind": memory.kind}
    written = {key: item for key, item in said.items() if item != getattr(_USUAL, key)}
    if not isinstance(value, dict) or not value:
        return [*listed(value or None), written if len(written) > 1 else memory.text]
    name = "_".join(slug(memory.text).split("-")[:5])
    names = (name if copy == 1 else f"{name}_{copy}" for copy in count(1))
    return {**value, next(name for name in names if name not in value): written}


def without_memory(value: object, memory: Memory) -> Any:
    step = next((step for step, known in written_memories(value) if known == memory), None)
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if key != step}
    return value if step is None else [item for index, item in enumerate(listed(value)) if index != step]
