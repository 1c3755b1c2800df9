"""Brings cards and lorebooks into a world, and takes characters out as cards. Bytes in, bytes out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, NamedTuple

from pydantic import BaseModel

from foible.card.model import Text
from foible.config import Settings
from foible.errors import InputError
from foible.llm.model import Message, Model, Request
from foible.tavern import reading
from foible.tavern.arrival import as_json, character_of, files_of, mind_from_words
from foible.tavern.departure import card_of, picture_of
from foible.tavern.fields import Json, text
from foible.tavern.lore import WORLD_BOOKS, json_table
from foible.tavern.voice import as_played
from foible.templates import render
from foible.world.names import slug
from foible.world.values import Character

if TYPE_CHECKING:
    from foible.play.world import World

_LONGEST_DESCRIPTION_SHOWN = 3000


class Imported(NamedTuple):
    id: str
    name: str
    kind: Literal["character", "lorebook"]


@dataclass(frozen=True, slots=True)
class Newcomer:
    character: Character
    files: dict[str, bytes]


@dataclass(frozen=True, slots=True)
class Book:
    title: str
    written: Json


class Motives(BaseModel):
    want: Text
    flaw: Text


def unpack(
    name: str, content: bytes, now: int, report: Callable[[str], None] = lambda _: None
) -> Newcomer | Book:
    """Read one file, and write nothing. `name` is for messages, and the title of a book that has none."""
    try:
        found = reading.read(content)
        if isinstance(found, reading.Lorebook):
            return Book(text(found.written.get("name")) or PurePath(name).stem, found.written)
        return Newcomer(
            character_of(found, now, lambda problem: report(f"{name}: {problem}")), files_of(found)
        )
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


async def with_motives(newcomer: Newcomer, model: Model, settings: Settings) -> Newcomer:
    """Has the model fill in a want and a flaw, where the card has none."""
    character = newcomer.character
    if character.want and character.flaw:
        return newcomer
    about = "\n".join(words for _, words in as_played(character, "a stranger").about)
    data = {"name": character.name, "about": about[:_LONGEST_DESCRIPTION_SHOWN]}
    prompt = Message("user", render("built-in/infer_want_and_flaw", data, settings))
    request = Request("", (prompt,), max_tokens=150, temperature=0.4, seed=settings.seed)
    found = await model.extract(request, Motives, retries=settings.retries)
    filled = replace(character, want=character.want or found.want, flaw=character.flaw or found.flaw)
    if character.mind == mind_from_words(character):
        filled = replace(filled, mind=mind_from_words(filled))
    return replace(newcomer, character=filled)


def add(world: "World", arrival: Newcomer | Book) -> Imported:
    """One turn, which `undo` takes back. Nothing that is already there is overwritten."""
    if isinstance(arrival, Newcomer):
        return Imported(
            world.add_character(arrival.character, arrival.files), arrival.character.name, "character"
        )
    books = json_table(WORLD_BOOKS, world.view.read(WORLD_BOOKS))
    base = slug(arrival.title)
    ids = (base, *(f"{base}-{n}" for n in range(2, len(books) + 2)))
    id = next(id for id in ids if books.get(id, arrival.written) == arrival.written)
    if id not in books:
        world.add_files({WORLD_BOOKS: as_json(books | {id: arrival.written})}, f"import {id}")
    return Imported(id, arrival.title, "lorebook")


def import_files(world: "World", files: Iterable[tuple[str, bytes]]) -> list[Imported]:
    """Each is a name and its content. If one cannot be read, none is added."""
    arrivals = [unpack(name, content, world.view.now) for name, content in files]
    return [add(world, arrival) for arrival in arrivals]


def export_character(
    world: "World", id: str, format: Literal["png", "json"], *, private: bool = False
) -> bytes:
    view = world.view
    named = [found] if (found := view.character(id)) else view.characters_named(id)
    if len(named) != 1:
        choice = f"; it could be {', '.join(each.id for each in named)}" if named else ""
        raise InputError(f"no character has the id {id!r}{choice}")
    card = card_of(named[0], view.read, view.now, world.settings, private=private)
    return picture_of(named[0], view.read, card) if format == "png" else as_json(card)
