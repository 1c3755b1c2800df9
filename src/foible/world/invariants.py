"""What must hold in any world that the rules have touched. Each check walks the whole world."""

from collections import Counter
from collections.abc import Iterator

from foible.world.presence import carriers
from foible.world.values import Character, Place
from foible.world.view import WorldView


def _everyone(view: WorldView) -> list[Character]:
    return [character for id in view.character_ids() if (character := view.character(id))]


def total_gold(view: WorldView) -> int:
    """No command changes it."""
    return sum(character.gold for character in _everyone(view))


def violations(view: WorldView) -> list[str]:
    """A sentence for each thing that is not in exactly one place, and for anyone who carries themselves."""
    everyone = _everyone(view)
    return [*_misplaced(view, everyone), *_rings(view, everyone)]


def _misplaced(view: WorldView, everyone: list[Character]) -> Iterator[str]:
    listed: Counter[tuple[str, Place]] = Counter()
    recorded = {character.id: character.place for character in everyone}
    recorded |= {thing.path: thing.place for thing in view.strays()}
    for room in {*view.room_paths(), *(place.room for place in recorded.values())} - {""}:
        listed.update((character.id, Place(room)) for character in view.characters_in(room))
        for thing in view.things_in(room):
            recorded[thing.path] = thing.place
            listed[thing.path, Place(room)] += 1
    for holder in everyone:
        for item in holder.inventory:
            carried = view.thing(item.thing) if item.thing and item.kind == "object" else None
            if carried:
                recorded[carried.path] = carried.place
            if carried or item.character:
                listed[item.character or item.thing, Place(holder=holder.id)] += 1
    for (name, place), times in listed.items():
        if times > 1 or recorded.get(name) != place:
            yield f"{place.room or place.holder} lists {name} ×{times}, and it is at {recorded.get(name)}"
    for name, place in recorded.items():
        away = place != Place() and not ((kept := view.thing(name)) and kept.home == place)
        if away and (name, place) not in listed:
            yield f"{name} is at {place.room or place.holder}, which does not list it"


def _rings(view: WorldView, everyone: list[Character]) -> Iterator[str]:
    for character in everyone:
        if [character, *carriers(view, character)][-1].place.holder == character.id:
            yield f"{character.id} is carried by itself"
