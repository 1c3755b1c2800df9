"""The whole world at a glance. In a large one, the part that is nearest."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from foible.files.view import FileView
from foible.mind.mood import mood_of
from foible.mind.rules import MindRules
from foible.world.levels import level_of
from foible.world.minds import mind_now
from foible.world.presence import room_of
from foible.world.travel import direction_of
from foible.world.values import Character, Exit, Room

MOST_PEOPLE = 80
MOST_ROOMS = 200
_NAMES_A_ROOM = 12


def cast(view: FileView, focus: Character, rules: MindRules) -> dict[str, Any]:
    """Who feels what for whom, beginning with `focus` and those whom it knows or stands beside."""
    everyone = list(view.character_ids())

    def known_to(id: str) -> list[str]:
        one = view.character(id)
        return [other for other in one.relationships if other != "self"] if one else []

    beside = view.ids_in(room_of(view, focus))
    nearest = _outwards([focus.id, *known_to(focus.id), *beside], known_to, everyone)
    people = {one.id: one for one in islice(filter(None, map(view.character, nearest)), MOST_PEOPLE)}
    return {
        "total": len(everyone),
        "people": [_person(view, people[id], rules) for id in sorted(people)],
        "bonds": [
            {
                "from": id,
                "to": other,
                "score": bond.score,
                "level": level_of(bond.score).name,
                "feeling": bond.feeling,
            }
            for id in sorted(people)
            for other, bond in people[id].relationships.items()
            if other in people and other not in ("self", id)
        ],
    }


def floor_plan(view: FileView, here: str, *, in_plain_sight: bool) -> dict[str, Any]:
    """The rooms and their exits. In plain sight, only what can be reached from `here` by listed exits."""

    def ways(room: Room | None) -> list[Exit]:
        exits = room.exits if room else ()
        return [way for way in exits if way.to and not (way.hidden and in_plain_sight)]

    everywhere = [] if in_plain_sight else view.room_paths()
    nearest = _outwards([here], lambda path: [way.to or "" for way in ways(view.room(path))], everywhere)
    found = list(islice(filter(None, map(view.room, nearest)), MOST_ROOMS + 1))
    rooms = sorted(found[:MOST_ROOMS], key=lambda room: room.path)
    return {
        "more": len(found) > MOST_ROOMS,
        "rooms": [_place(view, room, ways(room)) for room in rooms],
    }


def _outwards(
    first: Iterable[str], next_to: Callable[[str], Iterable[str]], rest: Iterable[str]
) -> Iterator[str]:
    """Each once: the first, then whatever they lead to, the nearest first, and then the rest."""
    seen: set[str] = set()
    waiting, rest = deque(first), iter(rest)
    while (key := waiting.popleft() if waiting else next(rest, None)) is not None:
        if key not in seen:
            seen.add(key)
            yield key
            waiting.extend(next_to(key))


def _person(view: FileView, one: Character, rules: MindRules) -> dict[str, Any]:
    mind, room = mind_now(one, view.now, rules), view.room(room_of(view, one))
    return {
        "id": one.id,
        "name": one.name,
        "role": one.activated_role or next(iter(one.roles), ""),
        "room": room.name if room else "",
        "mood": mood_of(mind, rules),
        "emotion": mind.emotion.value,
    }


def _place(view: FileView, room: Room, ways: list[Exit]) -> dict[str, Any]:
    people = view.ids_in(room.path)
    return {
        "path": room.path,
        "name": room.name,
        "description": room.description,
        "crowd": len(people),
        "people": [one.name for one in map(view.character, people[:_NAMES_A_ROOM]) if one],
        "exits": [
            {"name": direction_of(way.name), "to": way.to, "locked": way.locked, "hidden": way.hidden}
            for way in ways
        ],
    }
