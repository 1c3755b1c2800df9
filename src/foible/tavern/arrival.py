"""Turns a card into a character, and the files that are kept beside it."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

from foible.mind.seed import seed_mind
from foible.mind.state import MentalState
from foible.tavern.extension import unpacked
from foible.tavern.fields import Json, table, text, texts
from foible.tavern.lore import OWN_BOOK
from foible.tavern.lorebook import written_entries
from foible.tavern.reading import V1_FIELDS, Card
from foible.tavern.voice import as_played, filled
from foible.world.names import slug
from foible.world.values import Character, Place

CARD_FILE = "card.json"
PICTURE_FILE = "picture.png"
PLAYED_TEXTS = (*V1_FIELDS[1:], "system_prompt", "post_history_instructions", "nickname")
"""With `alternate_greetings`, these are the `tavern:` block. The other fields never enter a prompt."""

_LONGEST_NATURE_READ = 20_000
_APPEARANCE = re.compile(
    r"\b(?:appearance|body|looks)\s?[:=(]\s*([^\n\])]{3,300})(?![^\n\])])", re.IGNORECASE
)


def character_of(card: Card, now: int, report: Callable[[str], None]) -> Character:
    data = card.data
    extension = table(table(data.get("extensions")).get("foible"))
    added = table(extension.get("added"))
    # What an export wrote out for other programs comes back as fields, and must not come back twice.
    block: Json = {
        name: text(data.get(name)).removesuffix(text(added.get(name))).strip() for name in PLAYED_TEXTS
    }
    block["alternate_greetings"] = texts(data.get("alternate_greetings"))
    name = " ".join(text(data["name"]).split())
    character = Character(
        id=slug(name),
        name=name,
        file="",
        home="",
        place=Place(),
        aliases=tuple(texts(block["nickname"])),
        tavern={field: value for field, value in block.items() if value},
    )
    character = replace(character, look=look_in(character), mind=mind_from_words(character))
    return unpacked(character, extension, now, report)


def mind_from_words(character: Character) -> MentalState:
    """Stored at import, since a mind is otherwise seeded from fields that a card does not have."""
    told = (words for label, words in as_played(character, "someone").about if label != "scenario")
    return seed_mind(about="\n".join(told)[:_LONGEST_NATURE_READ], want=character.want, flaw=character.flaw)


def look_in(character: Character) -> str:
    """The part of a card's description that is labelled as appearance, if one is."""
    found = _APPEARANCE.search(text(character.tavern.get("description")))
    return filled(found[1], character, "you").replace('"', "").replace(" + ", ", ") if found else ""


def files_of(card: Card) -> dict[str, bytes]:
    data, files = card.data, {}
    if written_entries(table(data.get("character_book"))):
        files[OWN_BOOK] = as_json(data.pop("character_book"))
    if "foible" in table(data.get("extensions")):
        data["extensions"] = {name: value for name, value in data["extensions"].items() if name != "foible"}
    files[CARD_FILE] = as_json(card.written | {"data": data})
    return files | ({PICTURE_FILE: card.picture} if card.picture else {})


def as_json(value: object) -> bytes:
    """Half an emoji, as JavaScript can leave one, is written as the escape that it came as."""
    return (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode("utf-8", "backslashreplace")
