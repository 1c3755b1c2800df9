"""How the engine spells what it writes: places, inventory entries and new files."""

from typing import Any

from foible.files import paths
from foible.files.about import read_profile
from foible.files.emit import dump
from foible.files.fields import key_name
from foible.files.index import Index
from foible.files.inventory import written_entry
from foible.files.lookup import path_of
from foible.files.memories import with_memory
from foible.files.placing import home_of
from foible.files.relationships import rewritten
from foible.files.source import THING, Entry, own_name
from foible.files.things import read_item, with_ids
from foible.mind.data import to_data
from foible.mind.seed import seed_of
from foible.world.values import Capacity, Character, Item, Place, Thing

_CARD_FIELDS = ("activated_role", "look", "act", "want", "flaw", "where", "condition", "mood")


def tidy(number: float) -> float:
    """`2`, not `2.0`."""
    return int(number) if number == int(number) else number


def place_written(index: Index, place: Place) -> str:
    if not place.holder:
        return place.room or paths.NO_PLACE
    path = path_of(index, place.holder)
    if path is None or paths.is_outside(path) or path.startswith(paths.VISITORS):
        return f"characters/{place.holder}/inventory"
    return (
        f"{paths.folder(path)}inventory"
        if paths.owns_folder(path)
        else f"{path.rpartition('.')[0]}/inventory"
    )


def item_written(index: Index, item: Item, owner: str) -> Any:
    """A bare path or name where that says it all, and otherwise the spec's full entry."""
    file = item.thing or (path_of(index, item.character) if item.character else None)
    # A character that other worlds use finds the things in its own folder from any of them.
    reference = paths.relative(file, paths.folder(owner)) if file and paths.is_outside(owner) else file
    if file and paths.is_outside(owner) and not file.startswith(paths.folder(owner)):
        reference = file
    bare = reference or item.name
    known = read_item(index, written_entry(bare), owner, file)
    if known == item or (file and index.entry(file) is None and item == Item(item.name, thing=file)):
        return bare
    fields = {
        "item": item.name,
        "type": item.kind,
        "source": reference,
        "prototype": item.prototype,
        "weight": tidy(item.weight) if item.weight or known.weight else None,
        "bulk": tidy(item.bulk) if item.bulk or known.bulk else None,
        "origin": item.origin,
        "condition": item.condition,
        "annotations": list(item.annotations),
    }
    if item.kind == "object" and "type" in item.extra:
        del fields["type"]
    said = _said(fields)
    return said | {key: value for key, value in item.extra.items() if key not in said}


def thing_file(index: Index, thing: Thing) -> bytes:
    """A pointer, or an instance that leaves the rest to its prototype."""
    prototype = thing.prototype
    if index.entry(prototype):
        prototype = paths.relative(prototype, paths.folder(thing.path))
    natural_home = with_ids(index, home_of(index, thing.path, Entry(THING)))
    fields = {
        "name": thing.name,
        "type": "instance" if prototype else None,
        "prototype": prototype,
        "location": place_written(index, thing.place)
        if thing.place.holder or thing.place != thing.home
        else None,
        "home": place_written(index, thing.home) if thing.home != natural_home else None,
        "aliases": list(thing.aliases),
        "description": thing.description,
        "details": thing.details,
        "portable": None if thing.portable else False,
        "weight": tidy(thing.weight) or None,
        "bulk": tidy(thing.bulk) or None,
        "satisfies": dict(thing.satisfies),
        "origin": thing.origin,
        "dropped_by": (thing.dropped_by or "someone") if thing.pointer else None,
        "condition": thing.condition,
        "annotations": list(thing.annotations),
        "carried_as": item_written(index, thing.carried_as, "") if thing.carried_as else None,
    }
    if thing.dispenser:
        gives = thing.dispenser
        fields["dispenser"] = {"gives": gives.gives, "item": gives.prototype or gives.name}
    return dump({"object": _said(fields)})


def character_file(index: Index, character: Character, path: str) -> bytes:
    one = character
    memories: list[Any] = []
    for memory in one.memories:
        memories += with_memory(None, memory)
    capacity = {name: getattr(one.capacity, name) for name in ("max_weight", "max_bulk", "refs_free")}
    identity = _said({
        "name": one.name,
        "id": one.id if one.id != own_name(path) else None,
        "aliases": list(one.aliases),
        "pronouns": one.pronouns,
        "age": one.age,
        "real_person": one.real_person or None,
        "location": place_written(index, one.place) if one.place != Place() else None,
        "home_room": one.home_room,
        "roles": list(one.roles),
        **{name: getattr(one, name) for name in _CARD_FIELDS},
    })  # fmt: skip
    if one.roles and not one.activated_role:
        identity["activated_role"] = ""
    rest = _said({
        "sayings": list(one.sayings),
        "portable": one.portable if one.portable != read_profile({}, own_name(path))["portable"] else None,
        "weight": tidy(one.weight) or None,
        "bulk": tidy(one.bulk) or None,
        "sims_traits": dict(one.sims_traits),
        "mind_mirror": dict(one.mind_mirror),
        "needs": dict(one.needs),
        "needs_at": one.needs_at or None,
        "metric": dict(one.metric),
        "gold": one.gold or None,
        "inventory": [item_written(index, item, path) for item in one.inventory],
        "inventory_capacity": _said(capacity) if one.capacity != Capacity() else None,
        "relationships": {name: rewritten(name, None, bond) for name, bond in one.relationships.items()},
        "memories": memories,
        "advertisements": {offer.name: {"description": offer.description} for offer in one.advertisements},
        "tavern": dict(one.tavern),
        "mind": to_data(one.mind, base=seed_of(one)) if one.mind else None,
    })  # fmt: skip
    thoughts = (
        "".join(c if c.isprintable() else " " for c in thought).replace("#~", "# ~")
        for thought in one.thoughts
    )
    comments = "".join(f"# {thought.strip()}\n\n" for thought in thoughts)
    return comments.encode() + dump({"character": identity | _about(one, identity | rest) | rest})


def _about(character: Character, others: dict[str, Any]) -> dict[str, Any]:
    """As free fields where they read back as they are. A label such as `gold` must not become that field."""
    free = {key_name(label): said for label, said in character.about}
    if free.keys().isdisjoint(others) and read_profile(others | free, "") == read_profile(others, "") | {
        "about": character.about
    }:
        return free
    labelled = dict(character.about)
    return {
        "about": labelled if len(labelled) == len(character.about) else [{k: v} for k, v in character.about]
    }


def _said(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}
