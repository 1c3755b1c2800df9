"""The bookkeeping of carrying: both sides of every move, and what a character has room for."""

from dataclasses import replace

from foible.world.changes import Change, CharacterMoved, ItemGained, ItemLost, ThingMoved
from foible.world.outcome import Refusal
from foible.world.presence import carriers
from foible.world.values import Character, Item, Place, Thing
from foible.world.view import WorldView
from foible.world.wording import called, sentence


def item_for(carried: Thing | Character) -> Item:
    """The inventory entry that picking it up makes."""
    if isinstance(carried, Character):
        return Item(carried.name, character=carried.id, weight=carried.weight, bulk=carried.bulk)
    if not carried.pointer:
        plain = Item(carried.name, weight=carried.weight, bulk=carried.bulk)
        return replace(carried.carried_as or plain, thing=carried.path)
    if carried.prototype:
        plain = Item(carried.name, "ref", prototype=carried.prototype)
    else:
        plain = Item(carried.name, weight=carried.weight, bulk=carried.bulk)
    # The pointer's own lines win, since they are the ones that people edit.
    return replace(
        carried.carried_as or plain,
        origin=carried.origin,
        condition=carried.condition,
        annotations=carried.annotations,
    )


def thing_of(view: WorldView, item: Item) -> Thing | None:
    """The file that describes an entry: the thing itself, or else its prototype."""
    path = item.thing or item.prototype
    return view.thing(path) if path else None


def is_own_file(view: WorldView, item: Item) -> bool:
    """Whether the entry stands for a thing or character that records its own location."""
    if item.character:
        return view.character(item.character) is not None
    return item.kind == "object" and bool(item.thing) and view.thing(item.thing) is not None


def _says_more(item: Item, thing: Thing) -> bool:
    known = (
        (item.weight, thing.weight),
        (item.bulk, thing.bulk),
        (item.origin, thing.origin),
        (item.condition, thing.condition),
        (item.annotations, thing.annotations),
    )
    return bool(item.extra) or any(entry and entry != own for entry, own in known)


def relocate(view: WorldView, item: Item, place: Place, cause: str) -> list[Change]:
    """The carried side of a move. A ref or a bare name has none."""
    if not is_own_file(view, item):
        return []
    if item.character:
        return [CharacterMoved(item.character, place, cause)]
    thing = view.thing(item.thing)
    kept = item if thing and not place.holder and _says_more(item, thing) else None
    return [ThingMoved(item.thing, place, cause, kept)]


def hand_over(view: WorldView, item: Item, giver: Character, receiver: Character, cause: str) -> list[Change]:
    check_room_for(view, receiver, item)
    return [
        ItemLost(giver.id, item, cause),
        ItemGained(receiver.id, item, cause),
        *relocate(view, item, Place(holder=receiver.id), cause),
    ]


def move_character(view: WorldView, character: Character, room: str, cause: str) -> list[Change]:
    """Into a room, out of anyone's arms."""
    holder = view.character(character.place.holder) if character.place.holder else None
    entries = [item for item in holder.inventory if item.character == character.id] if holder else []
    released: list[Change] = [ItemLost(character.place.holder, item, cause) for item in entries]
    return [*released, CharacterMoved(character.id, Place(room), cause)]


def _size(view: WorldView, bearer: Character, item: Item) -> tuple[float, float]:
    if item.kind == "ref" and bearer.capacity.refs_free:
        return 0.0, 0.0
    source = view.character(item.character) if item.character else thing_of(view, item)
    return (item.weight or source.weight, item.bulk or source.bulk) if source else (item.weight, item.bulk)


def load(view: WorldView, bearer: Character) -> tuple[float, float]:
    """The weight and the bulk carried."""
    sizes = [_size(view, bearer, item) for item in bearer.inventory]
    return sum(weight for weight, _ in sizes), sum(bulk for _, bulk in sizes)


def check_room_for(view: WorldView, bearer: Character, item: Item) -> None:
    """Nobody carries more than their capacity, themselves, or whoever is carrying them."""
    if item.character and item.character in (bearer.id, *(one.id for one in carriers(view, bearer))):
        raise Refusal(f"{bearer.name} cannot carry {item.name}: nothing can contain itself.")
    limits = (bearer.capacity.max_weight, bearer.capacity.max_bulk)
    if limits == (None, None):
        return
    measures = zip(("heavy", "bulky"), _size(view, bearer, item), load(view, bearer), limits, strict=True)
    for word, more, carried, limit in measures:
        if more and limit is not None and round(carried + more, 6) > limit:
            total = f"that would make {carried + more:g}, and the most is {limit:g}"
            raise Refusal(sentence(f"{called(item)} is too {word} for {bearer.name} to carry: {total}"))
