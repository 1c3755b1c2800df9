"""Reads a room."""

from collections.abc import Iterator
from typing import Any

from foible.files import paths
from foible.files.document import KeyPath
from foible.files.fields import first, flag, mapping, text, texts
from foible.files.index import Index
from foible.files.lookup import exact_room, file_mentioned, room_path, with_inherited
from foible.files.mentions import OBJECT_KEYS, mentions
from foible.files.prose import label, sentence, shown
from foible.files.source import PROTOTYPE, ROOM, Source
from foible.world.values import Exit, Feature, Room

_DESTINATION_KEYS = ("to", "destination", "room", "leads_to", "target")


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
        tuple(_features(index, source)),
    )


def _features(index: Index, room: Source) -> Iterator[Feature]:
    """What it lists that is no object or character of this world. Those are shown where they really are."""
    directory = paths.folder(room.path)
    for mention in mentions(room.fields.values, (*OBJECT_KEYS, "npcs")):
        path = file_mentioned(index, mention, directory)
        record = index.source(path) if path and index.kind(path) == PROTOTYPE else None
        if record and (name := text(record.fields.get("name"))):
            yield Feature(name, shown(record.fields.get("description")) or mention.description)
        elif not path and (mention.description or not mention.file):
            yield Feature(mention.name, mention.description)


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
        guard=sentence(text(fields.get("guard"))) if flag(fields.get("guard")) is None else "",
    )
