"""Exits, locks, and walking from room to room."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from foible.world.changes import DetailChanged
from foible.world.items import move_character
from foible.world.looking import describe_room
from foible.world.matching import label_of, matches, only, stem
from foible.world.names import fold
from foible.world.outcome import Happening, NotUnderstood, Outcome, Refusal
from foible.world.phrases import split_at
from foible.world.presence import carriers, present, room_of
from foible.world.scene import Scene, anyone
from foible.world.values import Character, Exit, Item, Room
from foible.world.wording import called, lines, sentence, series, the

_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down"} | {
    north_south[0] + east_west[0]: north_south + east_west
    for north_south in ("north", "south")
    for east_west in ("east", "west")
}
_DIRECTIONS = frozenset(_COMPASS.values())


class Step(NamedTuple):
    way: Exit
    room: Room
    """Where the exit leads."""
    before: "Step | None" = None


def direction_of(words: str) -> str:
    plain = fold(words)
    joined = plain.replace(" ", "")
    return joined if joined in _DIRECTIONS else _COMPASS.get(plain, plain)


def exit_named(scene: Scene, words: str) -> Exit | None:
    """By its whole name or an alias. A hidden exit answers to these too, though nothing lists it."""
    exits = scene.room.exits if scene.room else ()
    wanted = direction_of(words)
    return next((way for way in exits if direction_of(way.name) == wanted), None) or next(
        (way for way in exits if wanted in map(direction_of, way.aliases)), None
    )


def is_way(scene: Scene, words: str) -> bool:
    """Whether the words, with no verb, ask to go somewhere."""
    return bool(fold(words)) and (direction_of(words) in _DIRECTIONS or exit_named(scene, words) is not None)


def key_for(scene: Scene, way: Exit) -> Item | None:
    """The carried thing that opens a lock. A ref to a key opens nothing."""
    names = {fold(way.key), fold(stem(way.key))} - {""}
    for item in scene.actor.inventory:
        label = label_of(scene.view, item)
        if item.kind == "object" and names & (label.names | label.aliases):
            return item
    return None


def _passable(scene: Scene, way: Exit) -> bool:
    return not way.locked or key_for(scene, way) is not None


def open_exits(scene: Scene) -> list[Exit]:
    exits = scene.room.exits if scene.room else ()
    return [way for way in exits if not way.hidden and way.to and _passable(scene, way)]


def _steps(scene: Scene, *, through_locks: bool) -> Iterator[Step]:
    """The last step to every room within reach by the exits in plain sight, the nearest first."""
    seen = {scene.path}
    queue: deque[tuple[Room, Step | None]] = deque([(scene.floor(), None)])
    while queue:
        room, before = queue.popleft()
        for way in room.exits:
            if way.to is None or way.to in seen or way.hidden or not (through_locks or _passable(scene, way)):
                continue
            if beyond := scene.view.room(way.to):
                seen.add(way.to)
                step = Step(way, beyond, before)
                queue.append((beyond, step))
                yield step


def _route(last: Step) -> list[Step]:
    steps = [last]
    while steps[-1].before:
        steps.append(steps[-1].before)
    return steps[::-1]


def _step_through(scene: Scene, way: Exit) -> Step:
    beyond = scene.view.room(way.to) if way.to else None
    if not _passable(scene, way):
        raise Refusal(f"The way {way.name} is locked, and you do not have the key.")
    if beyond is None:
        raise Refusal(f"The way {way.name} leads to no room in this world.")
    return Step(way, beyond)


def rooms_named(scene: Scene, words: str) -> list[Room]:
    """Walks the whole world."""
    rooms = [room for path in scene.view.room_paths() if (room := scene.view.room(path))]
    return matches(scene.view, words, rooms)


def _destination(scene: Scene, words: str) -> str:
    rooms = rooms_named(scene, words)
    if rooms:
        return only(rooms, "").path
    exits = [way.name for way in (scene.room.exits if scene.room else ()) if not way.hidden]
    unknown = f"No exit or room is called “{words}”." + (f" Exits: {', '.join(exits)}." if exits else "")
    return room_of(scene.view, only(anyone(scene.view, words), unknown))


def _is_called(room: Room, folded: str) -> bool:
    return folded in (fold(room.name), fold(room.path), fold(stem(room.path)))


def route_to(scene: Scene, words: str) -> list[Step]:
    """The shortest walk to a room, or to the room that someone is in."""
    wanted = fold(words)
    if _is_called(scene.floor(), wanted):
        raise Refusal("You are there already.")
    # A whole name ends the search at once, so that a short walk costs the same in any world.
    steps = _steps(scene, through_locks=False)
    if step := next((step for step in steps if _is_called(step.room, wanted)), None):
        return _route(step)
    path = _destination(scene, words)
    if path == scene.path:
        raise Refusal("You are there already.")
    for through_locks in (False, True):
        if step := next(
            (one for one in _steps(scene, through_locks=through_locks) if one.room.path == path), None
        ):
            if through_locks:
                raise Refusal(f"The way to {the(step.room.name)} is locked, and you do not have the key.")
            return _route(step)
    raise Refusal("No way that you can see leads there from here.")


def go(scene: Scene, words: str) -> Outcome:
    if not words:
        raise NotUnderstood("Go where? `look` shows the exits.")
    if way := exit_named(scene, words):
        return _walk(scene, [_step_through(scene, way)])
    if direction_of(words) in _DIRECTIONS:
        raise Refusal(f"There is no way {direction_of(words)} from here.")
    return go_to(scene, words)


def go_to(scene: Scene, words: str) -> Outcome:
    if scene.room is None:
        # With no exits to walk by, someone who is lost may start again anywhere.
        room = only(rooms_named(scene, words), f"No room is called “{words}”.")
        return _walk(scene, [Step(Exit("on", room.path), room)])
    if way := exit_named(scene, words):
        return _walk(scene, [_step_through(scene, way)])
    return _walk(scene, route_to(scene, words))


def unlock(scene: Scene, words: str) -> Outcome:
    """A door opens for whoever carries its key and locks again behind them, so this walks through it."""
    locked = [way for way in scene.floor().exits if way.locked and not way.hidden]
    words = (split_at(words, "with") or (words,))[0]
    named = locked if fold(words) in ("", "door") else matches(scene.view, words, locked)
    return _walk(scene, [_step_through(scene, only(named, "No locked way here is called that."))])


def leave(scene: Scene, words: str) -> Outcome:
    """A character's own going, by the named exit or else the first that is open."""
    ways = open_exits(scene)
    if not words and not ways:
        raise Refusal("There is no way out.")
    outcome = go(scene, words or ways[0].name)
    return replace(outcome, changes=(*outcome.changes, *lose_spot(scene.actor, outcome.happenings[0].text)))


def lose_spot(character: Character, cause: str) -> list[DetailChanged]:
    """`where` told of a spot in the room that the character has left."""
    return [DetailChanged(character.id, "where", "Newly arrived", cause)] if character.where else []


def _walk(scene: Scene, route: list[Step]) -> Outcome:
    view, actor = scene.view, scene.actor
    end = route[-1].room
    happenings = [scene.deed(f"leaves for {the(route[0].room.name)}")]
    carried = [one.id for one in scene.others if any(by.id == actor.id for by in carriers(view, one))]
    for step in route:
        there = [one.id for one in present(view, step.room.path) if one.id not in (actor.id, *carried)]
        did = "comes into" if step is route[-1] else "passes through"
        if there or step is route[-1]:
            text = f"{actor.name} {did} {the(step.room.name)}."
            happenings.append(Happening("deed", text, (actor.id, *carried, *there), actor.id))
    keys = dict.fromkeys(
        called(key) for step in route if step.way.locked and (key := key_for(scene, step.way))
    )
    text = lines(
        f"You unlock the way with {series(list(keys))}." if keys else "",
        f"You go {', then '.join(step.way.name for step in route)}." if len(route) > 1 else "",
        *(f"{sentence(step.way.guard)} Nobody stops you." for step in route if step.way.guard),
        describe_room(view, end, actor),
    )
    return Outcome(
        True, text, tuple(move_character(view, actor, end.path, happenings[0].text)), tuple(happenings)
    )


def where_is(scene: Scene, words: str) -> Outcome:
    view = scene.view
    if not words:
        raise NotUnderstood("Where is who? Try `where is` and a name.")
    if people := matches(view, words, scene.others, whole=True) or anyone(view, words):
        return Outcome(True, _whereabouts(scene, only(people, "")))
    for one in (scene.actor, *scene.others):
        if held := matches(view, words, one.inventory if one is scene.actor else one.carried_openly):
            who = "You have" if one is scene.actor else f"{one.name} has"
            return Outcome(True, f"{who} {called(only(held, ''))}.")
    if things := matches(view, words, scene.things):
        return Outcome(True, sentence(f"{the(only(things, '').name)} is here"))
    room = only(rooms_named(scene, words), f"Nobody is called “{words}”, and you see no such thing.")
    if room.path == scene.path:
        return Outcome(True, "You are there.")
    ways = ", then ".join(step.way.name for step in route_to(scene, room.path))
    return Outcome(True, f"For {the(room.name)}, go {ways}.")


def _whereabouts(scene: Scene, character: Character) -> str:
    path = room_of(scene.view, character)
    room = scene.view.room(path) if path else None
    if not path:
        return f"Nobody knows where {character.name} is."
    place = f"in {the(room.name)} ({path})" if room else f"at {path}"
    holder = next(carriers(scene.view, character), None)
    if holder:
        return f"{character.name} is carried by {holder.name}, {place}."
    return lines(f"{character.name} is {place}" + ("." if room else ""), sentence(character.where))
