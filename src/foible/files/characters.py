"""Reads a character."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from foible.files import paths
from foible.files.about import STATE_KEYS, read_profile, read_thoughts
from foible.files.document import KeyPath
from foible.files.fields import amount, first, key_name, listed, mapping, numbers, text, whole
from foible.files.index import Index
from foible.files.lookup import INHERITS_KEYS, character_called, exact_room, find_file, id_of, with_inherited
from foible.files.memories import written_memories
from foible.files.placing import home_room
from foible.files.prose import prose
from foible.files.relationships import SELF, read_relationship, written_relationships
from foible.files.source import CHARACTER, THING, Source, own_name
from foible.files.things import read_inventory, with_ids
from foible.mind.data import from_data
from foible.mind.seed import seed_of
from foible.world.values import Advertisement, Character, Relationship

_TECHNICAL = (*INHERITS_KEYS, "ontology", "tags", "id", "home")


def read_character(index: Index, path: str) -> Character | None:
    source = index.source(path)
    if source is None or source.entry.kind != CHARACTER:
        return None
    values, own, ephemeral = source.fields.values, own_name(path), path.startswith(paths.VISITORS)
    lasting = {key: value for key, value in with_inherited(index, source).items() if key not in STATE_KEYS}
    profile = source.memo("profile", lasting, lambda: read_profile(lasting, own))
    id, comments, memories = id_of(index, path), source.document.comments, values.get("memories")
    names = dict.fromkeys((*source.aliases, own, source.entry.id))
    character = Character(
        id=id,
        file="" if ephemeral else path,
        home="" if ephemeral else paths.folder(path) if paths.owns_folder(path) else path,
        place=with_ids(index, index.place(path)),
        home_room=home_room(index, path, source.entry),
        aliases=tuple(name for name in names if name != id),
        ephemeral=ephemeral,
        advertisements=_advertisements(index, source),
        mood=_mood(values.get("mood")),
        thoughts=source.memo("thoughts", comments, lambda: _thoughts(source)),
        memories=source.memo(
            "memories", memories, lambda: tuple(one for _, one in written_memories(memories))
        ),
        relationships={name: bond for name, _, bond in relationships_of(index, source)},
        metric=_metric(first(values, "metric", "metrics")),
        gold=max(0, whole(gold_written(source)[1]) or 0),
        inventory=tuple(item for _, item in read_inventory(index, source)),
        needs=read_needs(source),
        needs_at=whole(values.get("needs_at")) or 0,
        **profile,
    )
    mind = values.get("mind")
    if not mind or not isinstance(mind, dict):
        return character
    given = (mind, profile, character.relationships.get(SELF))
    return replace(
        character, mind=source.memo("mind", given, lambda: from_data(mind, base=seed_of(character)))
    )


def _thoughts(source: Source) -> tuple[str, ...]:
    """A comment on what it inherits, or on how it is classed, is a remark between programmers."""
    technical = {key: source.fields.values[key] for key in _TECHNICAL if key in source.fields.values}

    def remarks() -> set[str]:
        within = (source.document.comments_within(source.fields.path(key)) for key in technical)
        return {line for comment in chain(*within) for line in comment.split("\n")}

    left_out = source.memo("remarks", technical, remarks)
    comments = (comment.split("\n") for comment in source.document.comments)
    return read_thoughts("\n".join(line for line in lines if line not in left_out) for lines in comments)


def relationships_of(index: Index, source: Source) -> Iterator[tuple[str, KeyPath, Relationship]]:
    """Each under the id or path that it refers to, or else under the author's own word."""
    value = source.fields.values.get("relationships")

    def read() -> list[tuple[str, KeyPath, Relationship]]:
        written = (
            (SELF if key_name(n) == SELF else n, at, said) for n, at, said in written_relationships(value)
        )
        return [(name, where, read_relationship(name, said)) for name, where, said in written]

    bonds = source.memo("relationships", value, read)
    taken = {name for name, _, _ in bonds}
    for name, where, bond in bonds:
        target = _target(index, name, source.path)
        yield name if target in taken else target, where, bond
        taken.add(target)


def _target(index: Index, name: str, owner: str) -> str:
    if name == SELF:
        return name
    directory = paths.folder(owner)
    if (other := character_called(index, name, directory)) and other != owner:
        return name if (id := id_of(index, other)) == SELF else id
    if not paths.looks_like_path(name):
        return name
    return (
        exact_room(index, name, directory) or find_file(index, paths.readings(name, directory), THING) or name
    )


def gold_written(source: Source) -> tuple[KeyPath, Any]:
    """Where the gold is kept, as the steps of `Fields.path`, and what is written there."""
    values = source.fields.values
    if "gold" not in values and isinstance(values.get("inventory"), dict):
        inventory = mapping(values["inventory"])
        if "gold" in (fungibles := mapping(inventory.get("fungibles"))):
            return ("inventory", "fungibles", "gold"), fungibles["gold"]
        if "gold" in inventory:
            return ("inventory", "gold"), inventory["gold"]
    return ("gold",), values.get("gold")


def needs_written(source: Source) -> tuple[tuple[str, ...], dict[str, float], bool]:
    """Where the needs are kept, their numbers, and whether those run from -100 to 100."""
    values = source.fields.values
    if own := numbers(values.get("needs"), -100, 100):
        stated = text(mapping(values["needs"]).get("scale")) == "sims"
        return ("needs",), own, stated or any(not -1 <= value <= 20 for value in own.values())
    if of_sims := numbers(mapping(values.get("sims")).get("needs"), -100, 100):
        return ("sims", "needs"), of_sims, True
    return ("needs",), {}, False


def read_needs(source: Source) -> dict[str, float]:
    def read() -> dict[str, float]:
        _, needs, wide = needs_written(source)
        return {name: round((v + 100) / 20, 4) if wide else min(10, max(0, v)) for name, v in needs.items()}

    values = source.fields.values
    return source.memo("needs", (values.get("needs"), values.get("sims")), read)


def _mood(value: object) -> str:
    return text(value) or prose(first(mapping(value), "current") or value)


def _metric(value: object) -> dict[str, int | float]:
    found = ((name, amount(item)) for name, item in value.items()) if isinstance(value, dict) else ()
    return {name: said[0] for name, said in found if said}


def _advertisements(index: Index, source: Source) -> tuple[Advertisement, ...]:
    """Those of its CARD.yml, then its own."""
    card = index.source(paths.folder(source.path) + "CARD.yml") if paths.owns_folder(source.path) else None
    roots = card.fields.values if card else {}
    offers = [mapping(roots.get("card")).get("advertisements"), roots.get("advertisements")]
    offers.append(source.fields.values.get("advertisements"))
    return source.memo("advertisements", offers, lambda: _read_advertisements(offers))


def _read_advertisements(offers: list[Any]) -> tuple[Advertisement, ...]:
    found: dict[str, Advertisement] = {}
    for item in (item for offer in offers for item in listed(offer)):
        name = text(first(mapping(item), "action", "name", "id", "verb") or item)
        for action, said in [(name, item if isinstance(item, dict) else "")] if name else _pairs(item):
            description = prose(first(mapping(said), "description", "effect") or text(said))
            found.setdefault(action.casefold(), Advertisement(action, description))
    return tuple(found.values())


def _pairs(value: object) -> list[tuple[str, Any]]:
    return list(value.items()) if isinstance(value, dict) else []
