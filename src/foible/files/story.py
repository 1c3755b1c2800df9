"""Reads what ADVENTURE.yml says about the whole story."""

from typing import Any

from foible.files import paths
from foible.files.fields import first, mapping, texts, whole
from foible.files.index import Index
from foible.files.lookup import character_called, common_room, find_file, find_room, id_of, room_path
from foible.files.source import CHARACTER, ROOM, STORY, own_name, written_places


def story_file(index: Index) -> str | None:
    return min(index.tagged(STORY), default=None)


def _values(index: Index, file: str | None) -> dict[str, Any]:
    source = index.source(file) if file else None
    return source.fields.values if source else {}


def story_says(index: Index, *names: str) -> Any:
    """At the root, or under `adventure` or `world`."""
    values = _values(index, story_file(index))
    sections = (values, mapping(values.get("adventure")), mapping(values.get("world")))
    return next(filter(None, (first(section, *names) for section in sections)), None)


def read_clock(index: Index, _: str) -> int:
    files = (story_file(index), paths.SPARE_CLOCK)
    return max(0, *(whole(_values(index, file).get("story_minutes")) or 0 for file in files))


def read_start(index: Index) -> str:
    values = _values(index, story_file(index))
    for written in written_places(mapping(values.get("player")).get("location")):
        if room := find_room(index, written, ""):
            return room
    stated = story_says(index, "start", "starting_room")
    stated = stated or first(mapping(values.get("navigation")), "starting_room", "current_room")
    rooms = (find_room(index, written, "") for written in (*texts(stated), "start"))
    return next(filter(None, rooms), "") or index.result("first room:", _first_room)


def _first_room(index: Index, _: str) -> str:
    rooms = map(room_path, index.tagged(ROOM))
    return common_room(index) or min(rooms, key=lambda room: (room.count("/"), room))


def story_player(index: Index) -> str | None:
    """The file of the player that ADVENTURE.yml names."""
    entry = index.entry(story_file(index) or "")
    if entry is None or not entry.home:
        return None
    if found := character_called(index, entry.home) or find_file(index, [paths.key(entry.home)], CHARACTER):
        return found
    links = [link for key in paths.readings(entry.home, "") for link in index.tagged(f"link:{key}")]
    through_symlink = filter(paths.is_outside, index.tagged(f"own:{own_name(entry.home)}"))
    return _linked(index, links) or min(through_symlink, default=None)


def read_player(index: Index) -> str | None:
    path = story_player(index) or _linked(index, index.tagged("player link"))
    path = path or min(index.tagged("player"), key=lambda one: (own_name(one) != "player", one), default=None)
    return id_of(index, path) if path else None


def _linked(index: Index, links: list[str]) -> str | None:
    homes = (home for link in sorted(links) if (entry := index.entry(link)) for home in entry.outside)
    return find_file(index, map(paths.key, homes), CHARACTER)
