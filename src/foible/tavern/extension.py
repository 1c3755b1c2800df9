"""What foible knows of a character beyond a card's own fields. It travels in `data.extensions.foible`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from foible.errors import InputError
from foible.mind.data import from_data, to_data
from foible.mind.state import MentalState
from foible.mind.wounds import untold
from foible.tavern.fields import Json, table
from foible.world.secrecy import is_private
from foible.world.values import Character

FORMAT_VERSION = 1

_PUBLIC = (
    *("roles", "activated_role", "look", "act", "want", "flaw", "where", "condition", "mood", "metric"),
    *("age", "pronouns", "aliases", "real_person", "about", "sayings", "sims_traits", "mind_mirror"),
)
_PRIVATE = ("thoughts", "memories", "relationships")
_INNER_LABEL = re.compile(r'(?:^|(?<=[;:.!?…。！？"”] ))([^;:.]{1,80}): ')


def without_private(character: Character, mind: MentalState) -> tuple[Character, MentalState]:
    """No thoughts, memories, relationships or secrets, and a mind that does not quote its past."""
    public = ((label, _public_part(words)) for label, words in character.about if not _stays_behind(label))
    about = tuple(pair for pair in public if pair[1])
    wounds = tuple(map(untold, mind.sufferings))
    written = tuple(line for line in mind.linguistic_style.style_references if line in character.sayings)
    style = replace(mind.linguistic_style, style_references=written)
    return (
        replace(character, about=about, thoughts=(), memories=(), relationships={}),
        replace(mind, cause="", thought="", dreads=(), sufferings=wounds, linguistic_style=style),
    )


def _stays_behind(label: str) -> bool:
    return is_private(label) or "relationship" in label.lower()


def _public_part(words: str) -> str:
    """A nested field reads `home: Riga; secret: ...`. Nothing marks the end of a secret, so all goes."""
    private = next((label for label in _INNER_LABEL.finditer(words) if _stays_behind(label[1])), None)
    return words[: private.start()].rstrip(";:, ") if private else words


def packed(character: Character, mind: MentalState) -> Json:
    fields = {name: value for name in _PUBLIC + _PRIVATE if (value := getattr(character, name)) or value == 0}
    plain = {name: _adapter(name).dump_python(value, mode="json") for name, value in fields.items()}
    timeless = {name: value for name, value in to_data(mind).items() if name != "since"}
    return {"version": FORMAT_VERSION, **plain, "mind": timeless}


def unpacked(character: Character, extension: Json, now: int, report: Callable[[str], None]) -> Character:
    """The character with what the extension carries. Story time begins again at this world's `now`."""
    if str(extension.get("version", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise InputError("the card was exported by a newer foible")
    fields: Json = {}
    for name in _PUBLIC + _PRIVATE:
        try:
            if extension.get(name) is not None:
                fields[name] = _adapter(name).validate_python(extension[name])
        except ValidationError as error:
            report(f"left out extensions.foible.{name}: {error.errors()[0]['msg']}")
    character = replace(character, **fields)
    mind = from_data(written, report=report) if (written := table(extension.get("mind"))) else character.mind
    return replace(
        character,
        mind=mind and replace(mind, felt_at=now if mind.emotion_intensity else None),
        memories=tuple(replace(memory, at=None) for memory in character.memories),
        relationships={
            other: replace(tie, last_warmed=None) for other, tie in character.relationships.items()
        },
    )


@cache
def _adapter(field: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(Character)[field])
