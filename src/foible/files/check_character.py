"""What `check` says about a character's file."""

from collections.abc import Iterator

from foible.files import paths
from foible.files.characters import gold_written, needs_written, read_character
from foible.files.document import KeyPath, value_at
from foible.files.fields import mapping, number, spelling
from foible.files.index import Index
from foible.files.lookup import common_room, exact_room, path_of
from foible.files.placing import carried_file, carries_itself, stated_place
from foible.files.problems import Finding, number_findings, quoted
from foible.files.relationships import written_relationships
from foible.files.source import Source, holder_written
from foible.mind.data import from_data
from foible.world.values import Character

_SIMS_TRAITS = ("neat", "outgoing", "active", "playful", "nice")
_SIMS_POINTS = 25


def character_findings(index: Index, source: Source) -> Iterator[Finding]:
    character, fields = index.result(source.path, read_character), source.fields
    if character is None:
        return
    if not fields.get("name"):
        yield "warning", fields.base, f"It has no `name`, so it is called {quoted(character.name)}. Add one."
    if character.id != source.entry.id:
        cause = f"The id {quoted(source.entry.id)} is a duplicate of {path_of(index, source.entry.id)}'s"
        yield "warning", fields.path("id"), f"{cause}, so this one is {quoted(character.id)}. Change one."
    yield from _place_findings(index, source, character)
    yield from _inventory_findings(index, source)
    yield from _stat_findings(source, character)
    for _, where, said in written_relationships(fields.get("relationships")):
        at = (*fields.path("relationships"), *where, spelling(said, "score"))
        yield from number_findings(mapping(said).get("score"), at, -100, 100)
    complaints: list[str] = []
    if mind := fields.get("mind"):
        from_data(mind, report=complaints.append)
    for complaint in complaints:
        at = (*fields.path("mind"), *complaint.split()[0].split(".")[1:])
        yield "warning", at, f"{complaint}. Correct it or delete it."


def _place_findings(index: Index, source: Source, character: Character) -> Iterator[Finding]:
    places, where, room = source.entry.places, source.fields.path("location"), character.place.room
    if character.place.holder or room.startswith("@") or places[:1] == (paths.NO_PLACE,):
        return
    if common_room(index) or (not places and room and room == character.home_room):
        return
    result = f"it is in {room}" if room else "nobody can meet it"
    remedy = "Give the path of a folder that has a ROOM.yml"
    if not places:
        yield "note" if room else "warning", where, f"It has no location, so {result}. {remedy}."
    elif not stated_place(index, source.path, places).room:
        cause = "lists no such entry" if holder_written(places[0]) is not None else "is no room"
        yield "warning", where, f"The location {quoted(places[0])} {cause}, so {result}. {remedy}."
    elif not any("#" in one or exact_room(index, one, paths.folder(source.path)) for one in places):
        yield "note", where, f"The location {quoted(places[0])} has no ROOM.yml, so {result}. {remedy}."


def _inventory_findings(index: Index, source: Source) -> Iterator[Finding]:
    for written in source.inventory:
        where, name = (*source.fields.path("inventory"), *written.where), quoted(written.target)
        path = carried_file(index, written.target, source.path) if written.target else None
        place = index.place(path) if path else None
        if path is None:
            if paths.looks_like_path(written.target):
                yield (
                    "warning",
                    where,
                    f"{name} is no file of this world, so it is only a name. Correct the path.",
                )
        elif not (place and place.holder) and carries_itself(index, path, source.path):
            yield (
                "error",
                where,
                f"Carrying {name} makes a cycle, and nothing can contain itself. Delete this entry.",
            )
        elif place and place.holder != source.path and written.bare:
            elsewhere = f"with {place.holder}" if place.holder else f"in {place.room or 'no room'}"
            yield "warning", where, f"{name} is {elsewhere}, and can be in one place only. Delete this entry."


def _stat_findings(source: Source, character: Character) -> Iterator[Finding]:
    fields = source.fields
    steps, gold = gold_written(source)
    for _, where, message in number_findings(gold, fields.path(*map(str, steps)), 0, None):
        yield "warning", where, message
    if number(age := fields.get("age")) is not None:
        yield from number_findings(age, fields.path("age"), 0, None)
    traits = fields.path("sims_traits") if fields.get("sims_traits") else fields.path("sims", "traits")
    names, needs, wide = needs_written(source)
    yield from _table_findings(source, traits, 0, 10)
    yield from _table_findings(source, fields.path("mind_mirror"), 0, 7)
    yield from _table_findings(source, fields.path("metric"), None, None)
    if needs:
        yield from _table_findings(source, fields.path(*names), *((-100, 100) if wide else (0, 10)))
    for name in ("max_weight", "max_bulk"):
        where = fields.path("inventory_capacity", name)
        yield from number_findings(value_at(source.document.data, where), where, 0, None)
    points = [character.sims_traits[name] for name in _SIMS_TRAITS if name in character.sims_traits]
    if len(points) == len(_SIMS_TRAITS) and sum(points) != _SIMS_POINTS:
        yield (
            "note",
            traits,
            f"The five Sims traits add up to {sum(points):g}. {_SIMS_POINTS} is only a guideline.",
        )


def _table_findings(
    source: Source, where: KeyPath, low: float | None, high: float | None
) -> Iterator[Finding]:
    table = value_at(source.document.data, where)
    for name, value in table.items() if isinstance(table, dict) else ():
        if isinstance(value, dict):
            yield from _table_findings(source, (*where, name), low, high)
        elif name != "scale" and not isinstance(value, list):
            yield from number_findings(value, (*where, name), low, high)
