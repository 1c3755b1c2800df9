"""Turns each change into edits of the files that it concerns."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, assert_never

from foible.errors import ConflictError, InputError
from foible.files import paths
from foible.files.characters import gold_written, needs_written, read_needs, relationships_of
from foible.files.document import KeyPath, value_at
from foible.files.emit import dump
from foible.files.fields import amount, key_name, mapping, spelling, text, texts
from foible.files.inventory import as_collection, group_for
from foible.files.lookup import find_room, path_of
from foible.files.memories import with_memory, without_memory
from foible.files.placing import mirror_names
from foible.files.relationships import rewritten, written_relationships
from foible.files.source import BROKEN, ROSTER, Source, holder_written, roster_lines
from foible.files.story import story_file, story_player
from foible.files.things import read_inventory
from foible.files.written import character_file, item_written, place_written, thing_file, tidy
from foible.mind.data import to_data
from foible.mind.seed import seed_of
from foible.world import changes
from foible.world.changes import Change
from foible.world.values import Character, Item

if TYPE_CHECKING:
    from foible.files.draft import Draft

_STORY_FILE = "ADVENTURE.yml"


def write_change(draft: "Draft", change: Change) -> None:
    match change:
        case changes.CharacterMoved():
            _move_character(draft, change)
        case changes.ThingMoved():
            _move_thing(draft, change)
        case changes.ThingMade():
            _make(draft, change.thing.path, thing_file(draft.index, change.thing))
        case changes.ThingRemoved():
            draft.put(change.thing, None)
        case changes.ItemGained():
            _gain(draft, _file_of(draft, change.character), change.item)
        case changes.ItemLost():
            _swap(draft, _file_of(draft, change.character), change.item, None)
        case changes.ItemChanged():
            _swap(draft, _file_of(draft, change.character), change.before, change.item)
        case changes.GoldChanged():
            _set_gold(draft, change)
        case changes.RelationshipChanged():
            _relate(draft, change)
        case changes.DetailChanged():
            _set_words(draft, _file_of(draft, change.character), change.detail, change.text)
        case changes.MetricChanged():
            source = _file_of(draft, change.character)
            name = "metrics" if source.fields.get("metrics") and not source.fields.get("metric") else "metric"
            draft.set(source.path, (*source.fields.path(name), change.metric), change.value)
        case changes.NeedsChanged():
            _set_needs(draft, change)
        case changes.MindChanged():
            _set_mind(draft, change)
        case changes.Remembered() | changes.Forgotten():
            source = _file_of(draft, change.character)
            edit = with_memory if isinstance(change, changes.Remembered) else without_memory
            known = source.fields.values.get("memories")
            if (memories := edit(known, change.memory)) != known:
                draft.set(source.path, source.fields.path("memories"), memories)
        case changes.CharacterMade():
            _make_character(draft, change.character)
        case changes.CharacterDismissed():
            path = _file_of(draft, change.character).path
            if not path.startswith(paths.VISITORS):
                raise InputError(f"{change.character} has a file of its own, and cannot be dismissed.")
            draft.put(path, None)
        case changes.TimePassed():
            _set_clock(draft, change.now)
        case _:
            assert_never(change)


def _file_of(draft: "Draft", id: str) -> Source:
    path = path_of(draft.index, id)
    source = draft.source(path) if path else None
    if source is None:
        raise ConflictError(f"{id} is no longer in the world.")
    return source


def _set_words(draft: "Draft", source: Source, name: str, words: str | None) -> None:
    """In a map the engine keeps `current`, and leaves the author's other entries."""
    inner = ("current",) if isinstance(source.fields.values.get(name), dict) else ()
    draft.set(source.path, source.fields.path(name, *inner), words)


def _move_character(draft: "Draft", change: changes.CharacterMoved) -> None:
    index, source = draft.index, _file_of(draft, change.character)
    path, place = source.path, place_written(draft.index, change.place)
    carried = draft.character(change.character) if change.place.holder else None
    if carried and carried.place.room and not carried.home_room:
        draft.set(path, source.fields.path("home_room"), carried.place.room)
    if paths.is_outside(path) or "elsewhere" in source.fields.values:
        # Where it stands in the other worlds that use it.
        places = (one for one in source.entry.places if holder_written(one) is None)
        foreign = [one for one in places if not find_room(index, one, paths.folder(path))]
        if tuple(foreign) != texts(source.fields.get("elsewhere")):
            draft.set(path, source.fields.path("elsewhere"), foreign)
    _set_words(draft, source, "location", place)
    _mirror(draft, path, "location", place)
    names = mirror_names(index, path)
    for roster in index.tagged(ROSTER):
        if any(roster in index.tagged(f"lists:{name}") for name in names) and (
            listed := draft.source(roster)
        ):
            for who, where, _ in list(roster_lines(listed.document.data)):
                if who in names:
                    draft.set(roster, where, place)


def _mirror(draft: "Draft", path: str, name: str, value: object) -> None:
    """ADVENTURE.yml repeats some of its player's state. What it does not repeat is not added."""
    if (
        story_player(draft.index) == path
        and (file := story_file(draft.index))
        and (story := draft.source(file))
    ):
        player = mapping(story.fields.values.get("player"))
        if name in player:
            inner = ("current",) if name == "location" and isinstance(player[name], dict) else ()
            draft.set(file, story.fields.path("player", name, *inner), value)


def _move_thing(draft: "Draft", change: changes.ThingMoved) -> None:
    source = draft.source(change.thing)
    if source is None:
        raise ConflictError(f"{change.thing} is no longer in the world.")
    _set_words(draft, source, "location", place_written(draft.index, change.place))
    where = source.fields.path("carried_as")
    if change.carried_as:
        draft.set(source.path, where, item_written(draft.index, change.carried_as, ""))
    elif "carried_as" in source.fields.values:
        _remove(draft, source.path, where)


def _remove(draft: "Draft", path: str, where: KeyPath) -> None:
    source = draft.source(path)
    draft.set(
        path, where[:-1], _without(value_at(source.document.data if source else None, where[:-1]), where[-1])
    )


def _without(collection: Any, step: str | int) -> Any:
    if isinstance(collection, dict):
        return {key: item for key, item in collection.items() if key != step}
    return [item for position, item in enumerate(collection) if position != step]


def _gain(draft: "Draft", source: Source, item: Item) -> None:
    where, inventory = source.fields.path("inventory"), as_collection(source.fields.values.get("inventory"))
    if isinstance(inventory, dict) and inventory:
        group = group_for(inventory, item.kind)
        where, inventory = (*where, group), inventory.get(group)
    draft.set(source.path, where, [*(inventory or []), item_written(draft.index, item, source.path)])
    _mirror_inventory(draft, source.path)


def _swap(draft: "Draft", source: Source, old: Item, new: Item | None) -> None:
    entries = read_inventory(draft.index, source)
    written = next((written for written, item in entries if item == old), None)
    if written is None and (old.thing or old.character):
        # Its own file may have been changed first, and with it what the entry reads as.
        file = paths.key(old.thing or path_of(draft.index, old.character) or "")
        readings = ((one, paths.readings(one.target, paths.folder(source.path))) for one in source.inventory)
        written = next((one for one, keys in readings if file in keys), None)
    if written is None:
        raise ConflictError(f"{source.path} no longer lists {old.name}.")
    where, inventory = source.fields.path("inventory"), source.fields.values.get("inventory")
    if as_collection(inventory) is not inventory:
        inventory = as_collection(inventory)
        draft.set(source.path, where, inventory)
    if new is None:
        _remove(draft, source.path, (*where, *written.where))
    else:
        before, after = (item_written(draft.index, item, source.path) for item in (old, new))
        own = value_at(inventory, written.where)
        if isinstance(own, dict) and isinstance(after, dict) and written.fields == mapping(own):
            same = before if isinstance(before, dict) else {"item": old.name, "type": old.kind}
            kept = {
                key: value
                for key, value in own.items()
                if key_name(key) in after or key_name(key) not in same
            }
            after = kept | {
                spelling(own, key): value for key, value in after.items() if same.get(key) != value
            }
        draft.set(source.path, (*where, *written.where), after)
    _mirror_inventory(draft, source.path)


def _mirror_inventory(draft: "Draft", path: str) -> None:
    if source := draft.source(path):
        _mirror(draft, path, "inventory", source.fields.values.get("inventory"))


def _set_gold(draft: "Draft", change: changes.GoldChanged) -> None:
    source = _file_of(draft, change.character)
    where, written = gold_written(source)
    draft.set(source.path, source.fields.path(*map(str, where)), change.gold)
    if written not in (None, "") and (amount(written) or (0, "words"))[1]:
        draft.set(source.path, source.fields.path("gold_note"), written)
    _mirror(draft, source.path, "gold", change.gold)


def _relate(draft: "Draft", change: changes.RelationshipChanged) -> None:
    source = _file_of(draft, change.character)
    base, known = source.fields.path("relationships"), source.fields.values.get("relationships")
    where = next((at for name, at, _ in relationships_of(draft.index, source) if name == change.other), None)
    written = next((said for _, at, said in written_relationships(known) if at == where), None)
    fields = rewritten(change.other, written, change.relationship)
    if where:
        draft.set(source.path, (*base, *where), fields)
    elif isinstance(known, list) and known:
        draft.set(source.path, base, [*known, {change.other: fields}])
    elif text(known):
        draft.set(source.path, base, {"others": known, change.other: fields})
    else:
        draft.set(source.path, (*base, change.other), fields)


def _set_needs(draft: "Draft", change: changes.NeedsChanged) -> None:
    source = _file_of(draft, change.character)
    names, _, wide = needs_written(source)
    where, old = source.fields.path(*names), read_needs(source)
    written = value_at(source.document.data, where)
    needs = dict(written) if isinstance(written, dict) else {"other": written} if written else {}
    for name, value in change.needs.items():
        if old.get(name) != value:
            needs[spelling(needs, name)] = tidy(round(value * 20 - 100 if wide else value, 2))
    if wide and names == ("needs",):
        needs.setdefault("scale", "sims")  # Its numbers may come to look like the other scale's.
    draft.set(source.path, where, needs)
    draft.set(source.path, source.fields.path("needs_at"), change.at)


def _set_mind(draft: "Draft", change: changes.MindChanged) -> None:
    source, character = _file_of(draft, change.character), draft.character(change.character)
    if character is None:
        raise ConflictError(f"{change.character} is no longer in the world.")
    if change.mood != character.mood:
        _set_words(draft, source, "mood", change.mood)
    where, known = source.fields.path("mind"), source.fields.values.get("mind")
    if known and not isinstance(known, dict):
        draft.set(source.path, source.fields.path("mind_note"), known)
    data = to_data(change.mind, base=seed_of(character))
    draft.set(source.path, where, data, (("emotion",), change.thought if "emotion" in data else ""))


def _make(draft: "Draft", path: str, content: bytes) -> None:
    if draft.read(path) is not None:
        raise ConflictError(f"{path} already exists, and is not written over.")
    draft.put(path, content)


def _make_character(draft: "Draft", character: Character) -> None:
    if not character.id or character.id.startswith(".") or not set(character.id).isdisjoint("/\\:\0"):
        raise InputError(f"“{character.id[:80]}” cannot be an id, since an id names a folder.")
    visitor = f"{paths.VISITORS}{character.id}.yml"
    known = path_of(draft.index, character.id)
    if known == visitor:
        draft.put(visitor, None)
    elif known:
        raise ConflictError(f"{known} already has the id {character.id}.")
    path = visitor if character.ephemeral else character.file or f"characters/{character.id}/CHARACTER.yml"
    _make(draft, path, character_file(draft.index, replace(character, file=path), path))


def _set_clock(draft: "Draft", now: int) -> None:
    file = story_file(draft.index)
    if file is None:
        broken = any(paths.key(path) == paths.key(_STORY_FILE) for path in draft.index.tagged(BROKEN))
        file = paths.SPARE_CLOCK if broken else _STORY_FILE
    source = draft.source(file)
    if source and source.entry.kind != BROKEN:
        draft.set(file, source.fields.path("story_minutes"), now)
    else:
        draft.put(file, dump({"story_minutes": now}))
    if file != paths.SPARE_CLOCK and draft.index.entry(paths.SPARE_CLOCK):
        draft.put(paths.SPARE_CLOCK, None)
