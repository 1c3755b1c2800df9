"""Decides the one place of each thing and character, and keeps the index in step with the files.

An inventory is canonical: a thing is carried when a character lists it, whatever its own file says.
A character's own location is canonical too, so it is carried only if that names no room.
"""

from collections.abc import Iterable, Iterator

from foible.files import limits, paths
from foible.files.index import NOWHERE, Index
from foible.files.lookup import (
    character_called,
    common_room,
    exact_room,
    find_file,
    find_room,
    room_at,
    room_path,
)
from foible.files.source import CHARACTER, THING, Entry, Source, carried_readings, holder_written, own_name
from foible.world.names import fold
from foible.world.values import Place

_NO_ENTRY = Entry("")


def update(index: Index, path: str, source: Source | None) -> None:
    """Take in a file's new content, and place again whatever that may have moved."""
    old, new = index.entry(path) or _NO_ENTRY, source.entry if source else _NO_ENTRY
    if old == new:
        index.put(path, source)
        return
    inventory_changed = (old.kind, old.id, old.carries) != (new.kind, new.id, new.carries)
    affected = set(_carried_by(index, path)) if inventory_changed and old.carries else set()
    index.put(path, source)
    if new.carries and (inventory_changed or old.places != new.places):
        affected.update(_carried_by(index, path))
    for who in {who for who, _ in set(old.listings) ^ set(new.listings)}:
        affected.update(index.tagged(f"file:{who}"), index.tagged(f"called:{who}"))
    place_all(index, {path, *affected})


def place_all(index: Index, files: Iterable[str]) -> None:
    for path in files:
        entry = index.entry(path) or _NO_ENTRY
        index.put_place(
            path, entry.kind, _place(index, path, entry) if entry.kind in (CHARACTER, THING) else NOWHERE
        )


def _place(index: Index, path: str, entry: Entry) -> Place:
    holder = _holder(index, path, entry)
    if holder and not carries_itself(index, path, holder):
        return Place(holder=holder)
    if (stated := stated_place(index, path, entry.places)).room:
        return stated
    if entry.places[:1] == (paths.NO_PLACE,):
        return NOWHERE
    if entry.kind == THING:
        return Place(home_of(index, path, entry).room)
    for written in mirrored_places(index, path):
        if room := find_room(index, written, ""):
            return Place(room)
    return Place(
        _listing_room(index, path)
        or home_room(index, path, entry)
        or _surroundings(index, path, through_characters=True).room
        or common_room(index)
        or ""
    )


def _listing_room(index: Index, path: str) -> str:
    """The room whose `npcs` or the like name the character."""
    rooms = (room for who in mirror_names(index, path) for room in index.tagged(f"hosts:{who}"))
    return min(map(room_path, rooms), default="")


def stated_place(index: Index, path: str, places: Iterable[str]) -> Place:
    directory = paths.folder(path)
    for written in places:
        holder = holder_written(written)
        if holder is not None and not exact_room(index, written, directory):
            if not holder:
                return Place(holder=_surroundings(index, path).holder)
            owner = character_called(index, holder, directory) or character_called(index, own_name(holder))
            return Place(holder=owner or "")
        # Most characters share their location with others, and few write it from their own folder.
        shared = None if written.startswith(".") else index.result(f"at:{written}", _room_from_root)
        if room := shared or find_room(index, written, directory):
            return Place(room)
    return NOWHERE


def _room_from_root(index: Index, name: str) -> str | None:
    written = name.removeprefix("at:")
    return room_at(index, paths.key(written)) if not written.startswith("@") else None


def mirror_names(index: Index, path: str) -> tuple[str, ...]:
    """What a mirror may call this character."""
    entry = index.entry(path) or _NO_ENTRY
    return tuple(dict.fromkeys((paths.key(path), fold(entry.id), fold(own_name(path)))))


def mirrored_places(index: Index, path: str) -> Iterator[str]:
    for who in mirror_names(index, path):
        for mirror in sorted(index.tagged(f"lists:{who}")):
            yield from filter(None, [index.result(f"listed:{mirror}", _listings).get(who)])


def _listings(index: Index, name: str) -> dict[str, str]:
    mirror = name.removeprefix("listed:")
    index.consult(mirror)
    return dict(reversed((index.entry(mirror) or _NO_ENTRY).listings))


def home_of(index: Index, path: str, entry: Entry) -> Place:
    """A thing's `home`, or else the room or the character whose folder holds its file."""
    stated = stated_place(index, path, [entry.home]) if entry.home else NOWHERE
    return stated if stated != NOWHERE else _surroundings(index, path)


def home_room(index: Index, path: str, entry: Entry) -> str:
    """A one-file character belongs to the room that holds it."""
    if entry.home and (room := exact_room(index, entry.home, paths.folder(path))):
        return room
    if paths.owns_folder(path):
        return room_at(index, paths.key(path)) or ""
    return _surroundings(index, path).room


def _surroundings(index: Index, path: str, *, through_characters: bool = False) -> Place:
    if path.startswith(paths.VISITORS):
        return NOWHERE
    directory = paths.folder(path)
    while directory and not directory.endswith("../"):
        key = paths.key(directory)
        if room := room_at(index, key):
            return Place(room)
        owner = None if through_characters else find_file(index, [key], CHARACTER)
        if owner and paths.owns_folder(owner):
            return Place(holder=owner)
        directory = paths.parent(directory)
    # A room at the root does not reach into folders such as characters/ and prototypes/.
    return NOWHERE if paths.folder(path) else Place(room_at(index, ".") or "")


def carried_file(index: Index, written: str, owner: str) -> str | None:
    """The file that an inventory entry names, whoever has it now."""
    if found := find_file(index, carried_readings(written, owner), THING, CHARACTER):
        return found
    if "/" in written:
        return None
    name = fold(paths.stem(written))
    for path in sorted(_claiming_to_be_with(index, owner)):
        entry = index.entry(path) or _NO_ENTRY
        if (
            name in (fold(own_name(path)), fold(entry.id))
            and stated_place(index, path, entry.places).holder == owner
        ):
            return path
    return None


def _claiming_to_be_with(index: Index, owner: str) -> set[str]:
    names = {own_name(owner), (index.entry(owner) or _NO_ENTRY).id}
    return {path for name in names for path in index.tagged(f"held:{fold(name)}")}


def _listed_by(index: Index, owner: str) -> set[str]:
    entry = index.entry(owner) or _NO_ENTRY
    return {path for written in entry.carries if (path := carried_file(index, written, owner))}


def _carried_by(index: Index, owner: str) -> Iterator[str]:
    """All that it lists, and all that they list."""
    seen, waiting = {owner}, [owner]
    while waiting:
        for path in _listed_by(index, waiting.pop()) - seen:
            seen.add(path)
            waiting.append(path)
            yield path


def _holder(index: Index, path: str, entry: Entry) -> str:
    claimants = index.tagged(f"carries:{paths.key(path)}")
    if not claimants and not (entry.places and holder_written(entry.places[0]) is not None):
        return ""
    stated = stated_place(index, path, entry.places)
    if "dispenser" in entry.tags or (entry.kind == CHARACTER and stated.room):
        return ""
    owners = filter(None, [stated.holder, *sorted(claimants)])
    return next((owner for owner in owners if _lists(index, owner, path)), "")


def _lists(index: Index, owner: str, path: str) -> bool:
    return path in index.result(f"lists files:{owner}", _listed_files)


def _listed_files(index: Index, name: str) -> set[str]:
    owner = name.removeprefix("lists files:")
    index.consult(owner)
    return _listed_by(index, owner)


def carries_itself(index: Index, path: str, holder: str) -> bool:
    """A chain of carriers past the limit counts as one that never ends."""
    seen: set[str] = set()
    while holder and holder not in seen:
        if holder == path or len(seen) == limits.NESTING:
            return True
        seen.add(holder)
        holder = _holder(index, holder, index.entry(holder) or _NO_ENTRY)
    return False
