"""Who is where, counting those who are carried."""

from collections.abc import Iterator

from foible.world.values import Character
from foible.world.view import WorldView


def carriers(view: WorldView, character: Character) -> Iterator[Character]:
    """Whoever carries the character, then whoever carries them. Ends even if the files make a ring."""
    seen = {character.id}
    while character.place.holder and (holder := view.character(character.place.holder)):
        if holder.id in seen:
            return
        seen.add(holder.id)
        yield holder
        character = holder


def room_of(view: WorldView, character: Character) -> str:
    """Someone who is carried is in the carrier's room. Empty when nobody knows."""
    return [character, *carriers(view, character)][-1].place.room


def present(view: WorldView, room: str) -> list[Character]:
    """Everyone who can see and hear what happens in a room."""
    people = list(view.characters_in(room)) if room else []
    for holder in people:  # Grows as it goes, so that the carried are searched too.
        for id in dict.fromkeys(item.character for item in holder.inventory if item.character):
            carried = view.character(id)
            if carried and carried.place.holder == holder.id:
                people.append(carried)
    return people
