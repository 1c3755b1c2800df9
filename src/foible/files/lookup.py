"""What a written path, name or id refers to."""

from collections.abc import Iterable, Iterator
from typing import Any

from foible.files import limits, paths
from foible.files.about import LOOK_KEYS
from foible.files.fields import first, listed, mapping, text
from foible.files.index import Index
from foible.files.mentions import Mention
from foible.files.source import CHARACTER, PROTOTYPE, ROOM, THING, Source, is_dispenser, own_name
from foible.world.names import fold, slug

INHERITS_KEYS = ("prototype", "inherits", "inherits_from", "extends")

_NEVER_INHERITED = frozenset({
    *INHERITS_KEYS, "id", "location", "elsewhere", "home", "state", "condition", "annotations", "origin",
    "dropped_by", "carried_as", "inventory", "gold", "relationships", "memories", "mind", "mood", "metric",
    "needs", "needs_at", "where", "exits", "dispenser", "instance_template",
})  # fmt: skip
_FROM_KIN = frozenset({"species", "sims_traits", "mind_mirror", "inventory_capacity", "weight", "bulk"})


def id_of(index: Index, path: str) -> str:
    """Its `id`. Of namesakes one keeps that, and the others go by their folder or their path."""
    entry = index.entry(path)
    if entry is None or index.result(f"id:{entry.id}", _keeper) == path:
        return entry.id if entry else ""
    own = own_name(path)
    if not index.has(f"id:{own}") and index.result(f"own:{own}", _keeper) == path:
        return own
    return (paths.folder(path)[:-1] if paths.owns_folder(path) else "") or path


def _keeper(index: Index, tag: str) -> str:
    name = tag.partition(":")[2]
    return min(index.tagged(tag), key=lambda path: (own_name(path) != name, path[0] == ".", path), default="")


def path_of(index: Index, id: str) -> str | None:
    if found := index.result(f"id:{id}", _keeper) if index.has(f"id:{id}") else "":
        return found
    others = index.tagged(f"own:{id}") + index.tagged(f"file:{paths.key(id)}")
    return next((path for path in others if index.kind(path) == CHARACTER and id_of(index, path) == id), None)


def find_file(index: Index, keys: Iterable[str], *kinds: str) -> str | None:
    for key in keys:
        if found := [path for path in index.tagged(f"file:{key}") if index.kind(path) in kinds]:
            return min(found)
    return None


def character_called(index: Index, written: str, directory: str = "") -> str | None:
    """By its path, id, folder or whole name, when that fits one character."""
    if paths.looks_like_path(written):
        return find_file(index, paths.readings(written, directory), CHARACTER)
    if exact := path_of(index, written):
        return exact
    tag = f"called:{fold(written)}"
    return index.result(tag, _best_called) if index.has(tag) else None


def _best_called(index: Index, tag: str) -> str | None:
    name, called = tag.partition(":")[2], index.tagged(tag)
    by_id = [path for path in called if fold(id_of(index, path)) == name]
    by_folder = [path for path in called if fold(own_name(path)) == name]
    found = by_id or by_folder or called
    return found[0] if len(found) == 1 else None


def file_mentioned(index: Index, mention: Mention, directory: str) -> str | None:
    """The file that a list in this folder means, by its path, its id or a character's name."""
    keys = paths.readings(mention.file or slug(mention.name), directory, file_first=True)
    by_id = (path for path in index.tagged(f"model:{fold(mention.name)}") if path.startswith(directory))
    return (
        find_file(index, keys, THING, CHARACTER, PROTOTYPE)
        or min(by_id, default=None)
        or character_called(index, mention.name)
    )


def room_file(index: Index, room: str) -> str | None:
    files = index.tagged(f"room:{paths.key(room)}")
    return min((path for path in files if room_path(path) == room), default=None)


def room_path(file: str) -> str:
    return paths.folder(file) or paths.ROOT_ROOM


def room_at(index: Index, key: str) -> str | None:
    if files := index.tagged(f"room:{key}"):
        return room_path(min(files))
    return common_room(index) if key == "." else None


def common_room(index: Index) -> str | None:
    """A world with no rooms is one place, where everyone is together."""
    return None if index.has(ROOM) else paths.ROOT_ROOM


def exact_room(index: Index, written: str, directory: str, *, file_first: bool = False) -> str | None:
    """A room's own path, or a name that only one room has."""
    keys = paths.readings(written, directory, file_first=file_first)
    for position, key in enumerate(keys):
        # A path that starts in this world is not one from the repository around it.
        if position == 2 and index.has(f"top:{paths.key(paths.join('', written)).partition('/')[0]}"):
            break
        if found := room_at(index, key):
            return found
    if "/" in written.strip("/") or not keys:
        return None
    named = index.tagged(f"place:{fold(written)}")
    return room_path(named[0]) if len(named) == 1 else None


def find_room(index: Index, written: str, directory: str) -> str | None:
    """The room named, or the one around a spot that has no ROOM.yml of its own."""
    if written.startswith("@"):
        return written
    if found := exact_room(index, written, directory):
        return found
    keys = paths.readings(written, directory)
    beside_file = paths.key(paths.join(directory, written.partition("#")[0]))
    for key in keys:
        if key == beside_file and directory and not written.startswith("."):
            continue
        while "/" in key and not paths.is_outside(key):
            key = key.rpartition("/")[0]
            if found := room_at(index, key):
                return found
            if index.has(f"file:{key}"):
                break  # Inside a character's own folder.
    return None


def find_prototype(index: Index, written: str, origin: str, *kinds: str) -> str | None:
    """By a path from the file, the world or the repository, or by a name."""
    kinds = kinds or (THING, PROTOTYPE)
    for key in paths.readings(written, paths.folder(origin), file_first=not paths.owns_folder(origin)):
        files = index.tagged(f"file:{key}") + (index.tagged(f"room:{key}") if ROOM in kinds else [])
        for path in sorted(files):
            entry = index.entry(path)
            if path != origin and entry and entry.kind in kinds and "pointer" not in entry.tags:
                return path
    if "/" in written:
        return None
    named = index.tagged(f"{'called' if CHARACTER in kinds else 'model'}:{fold(paths.stem(written))}")
    return min((path for path in named if path != origin and index.kind(path) in kinds), default=None)


def prototypes_written(source: Source) -> Iterator[Any]:
    """A dispenser's `prototype` is what it gives, not what it is."""
    values = source.fields.values
    for key in INHERITS_KEYS:
        if key in values and not (key == "prototype" and is_dispenser(source)):
            yield from listed(values[key])


def prototype_name(written: object) -> str:
    return text(first(mapping(written), "source", "from", "path", "ref", "file", "prototype") or written)


def parents(index: Index, source: Source, kind: str) -> Iterator[Source | dict[str, Any]]:
    """Files that it inherits from, and defaults written in place."""
    kinds = (THING if kind == PROTOTYPE else kind, PROTOTYPE)
    for written in prototypes_written(source):
        name = prototype_name(written)
        path = find_prototype(index, name, source.path, *kinds) if name else None
        parent = index.source(path) if path else None
        part = text(mapping(written).get("id")) or name.partition("#")[2]
        if parent and part and text(parent.fields.get("id")) != part:
            yield mapping(_part_named(parent.document.data, part))
        elif parent:
            yield parent
        elif kind == THING and not name:
            yield mapping(written)


def _part_named(data: object, name: str) -> object:
    """One prototype in a file of many."""
    if isinstance(data, dict) and (name in data or data.get("id") == name):
        return data.get(name, data)
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return next(filter(None, (_part_named(item, name) for item in items)), None)


def with_inherited(index: Index, source: Source) -> dict[str, Any]:
    """Its fields over those of its prototypes. The first match wins, and state is never inherited."""
    values = source.fields.values
    if values.keys().isdisjoint(INHERITS_KEYS):
        return values
    seen, waiting = {source.path}, list(parents(index, source, source.entry.kind))
    while waiting and len(seen) <= limits.PROTOTYPE_CHAIN:
        parent = waiting.pop(0)
        if isinstance(parent, Source):
            if parent.path in seen:
                continue
            seen.add(parent.path)
            waiting[:0] = parents(index, parent, source.entry.kind)
            # One who is described in its own right is a relative, with a life of its own, and not a copy.
            is_kin = parent.entry.kind == CHARACTER and source.fields.get(*LOOK_KEYS)
            parent = {k: v for k, v in parent.fields.values.items() if not is_kin or k in _FROM_KIN}
        values = values | {
            k: v for k, v in parent.items() if k not in _NEVER_INHERITED and values.get(k) is None
        }
    return values
