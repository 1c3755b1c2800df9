"""Relationships, in the spec's form and in the dialects that have no score."""

import re
from collections.abc import Iterator
from typing import Any

from foible.files.document import KeyPath
from foible.files.fields import amount, first, key_name, listed, mapping, spelling, text, texts, whole
from foible.files.prose import is_for_machines, label, phrases, prose
from foible.world.values import Relationship

SELF = "self"

_POINTS_PER_UNIT = {
    "score": 1,
    "bond": 10,
    "closeness": 10,
    "lifetime": 1,
    "trust": 10,
    "respect": 10,
    "daily": 1,
}
_TARGET_KEYS = ("id", "with", "to", "target", "who", "character", "name")
_NOT_NOTES = frozenset({"feeling", "last_warmed", "counted"})
_KNOWN_WITHOUT_A_NUMBER = 30
_SCORE_OF_WORDS = (
    (
        re.compile(
            r"\b(?:not|no|never|strangers?|enemy|enemies|nemesis|rivals?|hates?|hostile|distrusts?)\b"
        ),
        10,
    ),
    (re.compile(r"\bsoul ?mates?\b"), 95),
    (re.compile(r"\b(?:bonded|unbreakable|devoted|best friends?)\b"), 85),
    (re.compile(r"\b(?:deep|strong|close|friends?|loves?|beloved|family)\b"), 70),
    (re.compile(r"\b(?:warm|familiar|fond|respectful|colleagues?|regular)\b"), 50),
)


def written_relationships(value: object) -> Iterator[tuple[str, KeyPath, Any]]:
    """Each as (whom it names, where it stands under `relationships`, what it says)."""
    if isinstance(value, dict):
        for key, item in value.items():
            if key_name(key) != SELF and _is_group(item):
                yield from ((name, (key, name), inner) for name, inner in item.items())
            else:
                yield key, (key,), item
        return
    for index, item in enumerate(value if isinstance(value, list) else ()):
        if target := text(first(mapping(item), *_TARGET_KEYS)):
            yield target, (index,), item
        elif isinstance(item, dict):
            yield from ((name, (index, name), inner) for name, inner in item.items())
        elif text(item):
            yield text(item), (index,), {"id": item}


def _is_group(value: object) -> bool:
    """`family: {ada: {bond: 9}, tom: {bond: 7}}`"""
    if not isinstance(value, dict) or not value:
        return False
    return all(not _POINTS_PER_UNIT.keys().isdisjoint(mapping(item)) for item in value.values())


def score_of(written: object) -> int:
    fields = mapping(written) if isinstance(written, dict) else {"score": written}
    for name, points in _POINTS_PER_UNIT.items():
        found = amount(fields.get(name))
        if found and (not found[1] or found[1][0] in "/%(" or isinstance(written, dict)):
            scale = 10 if found[1].replace(" ", "") == "/10" else points if abs(found[0]) <= 10 else 1
            return max(-100, min(100, round(found[0] * scale)))
    if not written:
        return 0
    words = " ".join(text(fields.get(name)) for name in ("score", "level", "bond", "type")).casefold()
    opening = " ".join(words.replace("_", " ").split()[:4])
    return next(
        (score for pattern, score in _SCORE_OF_WORDS if pattern.search(opening)), _KNOWN_WITHOUT_A_NUMBER
    )


def read_relationship(name: str, written: object) -> Relationship:
    score = score_of(written) if name != SELF else whole(mapping(written).get("score")) or 0
    if isinstance(written, list):
        return Relationship(score, notes=tuple(phrases(written)))
    if not isinstance(written, dict):
        return Relationship(score, "" if _is_number(written) else text(written))
    fields = mapping(written)
    notes: list[str] = []
    for key, value in written.items():
        if key_name(key) == "notes":
            notes += [text(note) or prose(note) for note in listed(value)]
        elif key_name(key) in _POINTS_PER_UNIT and _is_number(value):
            continue
        elif key_name(key) not in _NOT_NOTES and not is_for_machines(key) and (said := prose(value)):
            notes.append(f"{label(key)}: {said}")
    return Relationship(
        score,
        text(fields.get("feeling")) or prose(fields.get("feeling")),
        tuple(filter(None, notes)),
        whole(fields.get("last_warmed")),
        texts(fields.get("counted")),
    )


def _is_number(value: object) -> bool:
    found = amount(value)
    return found is not None and not found[1]


def rewritten(name: str, written: object, new: Relationship) -> dict[str, Any]:
    """The author's words stay beside the score."""
    old = read_relationship(name, written)
    if isinstance(written, dict):
        fields = dict(written)
    else:
        fields = (
            {"notes": written}
            if isinstance(written, list)
            else {"feeling": old.feeling}
            if old.feeling
            else {}
        )
    if name != SELF or new.score != old.score:
        key = spelling(fields, "score")
        if (words := text(fields.get(key))) and not _is_number(words) and isinstance(written, dict):
            fields.setdefault("level", words)
        fields = {key: new.score, **fields} | {key: new.score}
    if added := [note for note in new.notes if note not in old.notes]:
        key = spelling(fields, "notes")
        fields[key] = [*listed(fields.get(key)), *added]
    for field in ("feeling", "last_warmed", "counted"):
        if getattr(new, field) != getattr(old, field):
            fields[spelling(fields, field)] = getattr(new, field)
    return fields
