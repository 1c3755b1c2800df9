"""Turns a character into a card: the one it came as, if any, with whatever has changed since."""

from dataclasses import replace
from hashlib import sha256

from foible.config import Settings
from foible.mind.fading import as_of
from foible.mind.mood import mood_of
from foible.mind.seed import mind_of
from foible.tavern import png
from foible.tavern.arrival import CARD_FILE, PICTURE_FILE, PLAYED_TEXTS, as_json, look_in
from foible.tavern.extension import packed, without_private
from foible.tavern.fields import Json, number, table, text, texts
from foible.tavern.lore import OWN_BOOK, Read, beside, json_table
from foible.tavern.reading import V1_FIELDS, V2_DEFAULTS
from foible.templates import render
from foible.world.values import Character


def card_of(character: Character, read: Read, now: int, settings: Settings, *, private: bool = False) -> Json:
    """V3 if it came as V3, and otherwise V2. Either has the V1 fields at the top too, for older programs."""
    original = _kept_json(character, CARD_FILE, read)
    mind = as_of(mind_of(character, settings.mind_rules), now, settings.mind_rules)
    if character.mood:  # The file's words may be for a feeling that has faded since.
        character = replace(character, mood=mood_of(mind, settings.mind_rules) or character.mood)
    if not private:
        character, mind = without_private(character, mind)
    data = _with_edits(table(original.get("data")), character)
    if book := _kept_json(character, OWN_BOOK, read):
        data["character_book"] = book
    added = in_words(character, settings)
    for field, words in added.items():
        data[field] = f"{data[field]}\n\n{words}".lstrip()
    data["extensions"] = table(data["extensions"]) | {"foible": packed(character, mind) | {"added": added}}
    card = original | {field: data[field] for field in V1_FIELDS} | {"data": data}
    return _as_v3(card) if original.get("spec") == "chara_card_v3" else _as_v2(card)


def picture_of(character: Character, read: Read, card: Json) -> bytes:
    """Its own picture, or else a plain one, with the card inside."""
    path = beside(character, PICTURE_FILE)
    muted_colour = bytes(48 + byte // 3 for byte in sha256(character.name.encode()).digest()[:3])
    picture = (path and read(path)) or png.plain_picture(muted_colour)
    return png.with_cards(picture, {"chara": as_json(_as_v2(card)), "ccv3": as_json(_as_v3(card))})


def _kept_json(character: Character, name: str, read: Read) -> Json:
    path = beside(character, name)
    return json_table(path, read(path)) if path else {}


def _with_edits(original: Json, character: Character) -> Json:
    """A field that was not edited keeps its very characters, line ends and all."""
    defaults = {name: value for name, value in V2_DEFAULTS.items() if value is not None}
    data = original | {name: value for name, value in defaults.items() if original.get(name) is None}
    now = {field: text(character.tavern.get(field)) for field in PLAYED_TEXTS} | {"name": character.name}
    for field, words in now.items():
        unedited = isinstance(data.get(field), str) and text(data[field]) == words
        if not unedited and (words or field in data or field in V1_FIELDS):
            data[field] = words
    greetings = texts(character.tavern.get("alternate_greetings"))
    if not isinstance(data["alternate_greetings"], list) or texts(data["alternate_greetings"]) != greetings:
        data["alternate_greetings"] = greetings
    if not isinstance(data["tags"], list):
        data["tags"] = texts(text(data["tags"]).split(","))
    return data


def in_words(character: Character, settings: Settings) -> dict[str, str]:
    """Other programs read no extension, so foible's lasting fields are also written out as text."""
    lasting = {
        **{field: getattr(character, field) for field in ("name", "age", "roles", "act", "want", "flaw")},
        "look": "" if character.look == look_in(character) else character.look,
        "about": [{"label": label, "text": words} for label, words in character.about],
    }
    added = {
        "description": text(render("built-in/tavern_description", lasting, settings, steady=True)),
        "mes_example": text([f"<START>\n{{{{char}}}}: {saying}" for saying in character.sayings]),
    }
    return {field: words for field, words in added.items() if words}


def _as_v2(card: Json) -> Json:
    return card | {"spec": "chara_card_v2", "spec_version": "2.0"}


def _as_v3(card: Json) -> Json:
    version = str(card["spec_version"]) if number(card.get("spec_version"), 0) > 3 else "3.0"
    data = {"group_only_greetings": []} | card["data"]
    return card | {"spec": "chara_card_v3", "spec_version": version, "data": data}
