"""Reads a room, and what ADVENTURE.yml says about the whole story."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from foible.files import paths
from foible.files.document import KeyPath
from foible.files.fields import first, flag, mapping, text, texts, whole
from foible.files.index import Index
from foible.files.lookup import (
    character_called,
    exact_room,
    find_file,
    find_room,
    id_of,
    room_path,
    with_inherited,
)
from foible.files.prose import label, shown
from foible.files.source import CHARACTER, ROOM, STORY, Source, own_name, written_places
from foible.world.values import Exit, Room

_DESTINATION_KEYS = ("to", "destination", "room", "leads_to", "target")


class Story(NamedTuple):
    file: str | None
    title: str
    setting: str
    intro: str
    now: int
    start: str


def read_room(index: Index, file: str) -> Room | None:
    source = index.source(file)
    if source is None or source.entry.kind != ROOM:
        return None
    values = with_inherited(index, source)
    return Room(
        room_path(file),
        text(first(values, "name", "title")) or label(paths.stem(paths.folder(file))) or "Here",
        shown(first(values, "description", "look")),
        tuple(_exit(index, file, name, fields) for name, _, fields in written_exits(source)),
    )


def written_exits(source: Source) -> Iterator[tuple[str, KeyPath, dict[str, Any]]]:
    """Each as its name, where it stands under `exits`, and its fields."""
    exits = source.fields.values.get("exits")
    named: list[tuple[str, KeyPath, Any]] = []
    if isinstance(exits, dict):
        named = [(name, (name,), said) for name, said in exits.items()]
    for position, item in enumerate(exits if isinstance(exits, list) else ()):
        name = text(first(mapping(item), "direction", "name", "id"))
        if name or not isinstance(item, dict) or destination(mapping(item)):
            named.append((name or paths.stem(destination(mapping(item)) or text(item)), (position,), item))
        else:
            named += [(key, (position, key), said) for key, said in item.items()]
    for name, where, said in named:
        if name and said is not None:
            yield name, where, mapping(said) if isinstance(said, dict) else {"to": said}


def destination(fields: dict[str, Any]) -> str:
    on_passing = mapping(mapping(fields.get("condition")).get("pass"))
    return text(first(fields, *_DESTINATION_KEYS) or first(on_passing, *_DESTINATION_KEYS))


def _exit(index: Index, file: str, name: str, fields: dict[str, Any]) -> Exit:
    lock, locked, written = fields.get("lock"), flag(fields.get("locked")), destination(fields)
    if locked is None:
        locked = bool(fields.get("locked")) or (bool(lock) and flag(lock) is not False)
    key = text(mapping(lock).get("key") or fields.get("key"))
    return Exit(
        name,
        exact_room(index, written, paths.folder(file), file_first=True) if written else None,
        texts(fields.get("aliases")),
        shown(fields.get("description")),
        hidden=flag(fields.get("hidden")) is True,
        locked=locked,
        key=paths.stem(key) if paths.looks_like_path(key) else key,
    )


def read_story(index: Index, _: str) -> Story:
    file = min(index.tagged(STORY), default=None)
    source, spare = index.source(file) if file else None, index.source(paths.SPARE_CLOCK)
    values = source.fields.values if source else {}
    sections = [values, mapping(values.get("adventure")), mapping(values.get("world"))]

    def said(*names: str) -> Any:
        return next(filter(None, (first(section, *names) for section in sections)), None)

    clocks = (values.get("story_minutes"), spare.fields.get("story_minutes") if spare else None)
    starts = [
        *written_places(mapping(values.get("player")).get("location")),
        *texts(said("start", "starting_room")),
        *texts(first(mapping(values.get("navigation")), "starting_room", "current_room")),
        "start",
    ]
    return Story(
        file,
        text(said("title", "name")),
        shown(said("setting") or said("description")),
        shown(said("intro")),
        max(0, *(whole(clock) or 0 for clock in clocks)),
        next(filter(None, (find_room(index, start, "") for start in starts)), ""),
    )


def story_player(index: Index) -> str | None:
    """The file of the player that ADVENTURE.yml names."""
    entry = index.entry(min(index.tagged(STORY), default=""))
    if entry is None or not entry.home:
        return None
    found = character_called(index, entry.home) or find_file(index, [paths.key(entry.home)], CHARACTER)
    links = (link for key in paths.readings(entry.home, "") for link in index.tagged(f"link:{key}"))
    through_symlink = (path for path in index.tagged(f"own:{own_name(entry.home)}") if paths.is_outside(path))
    return found or _linked(index, list(links)) or min(through_symlink, default=None)


def read_player(index: Index) -> str | None:
    path = story_player(index) or _linked(index, index.tagged("player link"))
    path = path or min(index.tagged("player"), key=lambda one: (own_name(one) != "player", one), default=None)
    return id_of(index, path) if path else None


def _linked(index: Index, links: list[str]) -> str | None:
    homes = (home for link in sorted(links) if (entry := index.entry(link)) for home in entry.outside)
    return find_file(index, map(paths.key, homes), CHARACTER)
