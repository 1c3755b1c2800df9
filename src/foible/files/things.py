"""Objects, and the inventory entries that stand for them."""

from dataclasses import replace
from typing import Any

from foible.files import paths
from foible.files.about import read_thoughts, size
from foible.files.fields import first, flag, key_name, leaves, listed, mapping, numbers, text, texts
from foible.files.index import NOWHERE, Index
from foible.files.inventory import FILE_KEYS, NAME_KEYS, PROTOTYPE_KEYS, Written, written_entry
from foible.files.lookup import (
    file_mentioned,
    find_prototype,
    id_of,
    prototype_name,
    prototypes_written,
    with_inherited,
)
from foible.files.mentions import mentions
from foible.files.placing import carried_file, home_of
from foible.files.prose import label, prose, shown
from foible.files.source import CHARACTER, PROTOTYPE, THING, Source, is_dispenser, own_name
from foible.world.values import Dispenser, Feature, Item, Place, Thing

_FIXED_TYPES = frozenset({
    "furniture", "fixture", "landmark", "infrastructure", "scenery", "building", "vehicle", "station", "sign",
    "workstation", "monument", "room", "door", "display", "endpoint", "dispenser", "kiosk", "appliance",
})  # fmt: skip
_ITEM_KEYS = frozenset({"weight", "bulk", "origin", "condition", "annotations", "prototype", "ref"})
_POINTER_KEYS = _ITEM_KEYS | {"name", "type", "dropped_by", "carried_as", "location", "home"}


def with_ids(index: Index, place: Place) -> Place:
    return Place(holder=id_of(index, place.holder)) if place.holder else place


def read_thing(index: Index, path: str) -> Thing | None:
    source = index.source(path)
    if source is None or source.entry.kind not in (THING, PROTOTYPE):
        return None
    own, values = source.fields.values, with_inherited(index, source)
    name = text(values.get("name")) or label(paths.stem(path).replace("-", " "))
    place = index.place(path)
    home = home_of(index, path, source.entry) if source.entry.kind == THING else NOWHERE
    portable = _is_portable(source, values)
    if home.holder and place == NOWHERE and source.entry.places[:1] != (paths.NO_PLACE,):
        home = NOWHERE  # It was only ever stored in its owner's folder.
    elif place.room and not source.entry.home and not (portable and text(own.get("location"))):
        home = place  # No turn can have put it there, so its author did.
    prototype = next(filter(None, map(prototype_name, prototypes_written(source))), "")
    pointer = "pointer" in source.entry.tags
    thing = Thing(
        path,
        name,
        with_ids(index, place),
        with_ids(index, home),
        aliases=source.aliases or texts(values.get("aliases")),
        description=shown(first(values, "description", "look", "summary")),
        details=shown(first(values, "details", "examine", "text", "inscription"))
        or text(values.get("contents")),
        contents=_contents(index, values, paths.folder(path)),
        hidden=flag(own.get("hidden")) is True and place == home,
        portable=portable,
        weight=size((own if pointer else values).get("weight")),
        bulk=size((own if pointer else values).get("bulk")),
        dispenser=_dispenser(index, source, name) if is_dispenser(source) else None,
        prototype=prototype and (find_prototype(index, prototype, path) or prototype),
        pointer=pointer,
        origin=shown(own.get("origin")),
        dropped_by=text(own.get("dropped_by")),
        condition=shown(own.get("condition")),
        annotations=_annotations(own.get("annotations")),
        satisfies=numbers(values.get("satisfies"), -10, 10),
    )
    if own.get("carried_as"):
        entry = written_entry(own["carried_as"])
        thing = replace(thing, carried_as=read_item(index, entry, "", None if pointer else path))
    if pointer and (extra := _added_by_hand(source)):
        item = thing.carried_as or Item(
            name,
            "ref" if prototype else "object",
            prototype=thing.prototype,
            weight=thing.weight,
            bulk=thing.bulk,
        )
        thing = replace(thing, carried_as=replace(item, extra={**item.extra, **extra}))
    return thing


def _contents(index: Index, values: dict[str, Any], directory: str) -> tuple[Feature, ...]:
    """Nobody sees into what is locked. What has a file is shown where it really is."""
    if flag(values.get("locked")) or flag(mapping(values.get("state")).get("locked")):
        return ()
    return tuple(
        Feature(held.name, held.description)
        for held in mentions(values, ("contents", "contains"))
        if not (held.file or file_mentioned(index, held, directory))
    )


def _added_by_hand(pointer: Source) -> dict[str, Any]:
    """What must outlast a pointer's file, which goes when it is picked up."""
    extra = {key: value for key, value in pointer.fields.values.items() if key not in _POINTER_KEYS}
    if comments := read_thoughts(pointer.document.comments):
        extra["comments"] = list(comments)
    return extra


def _is_portable(source: Source, values: dict[str, Any]) -> bool:
    said = flag(first(values, "portable", "takeable", "takable"))
    if said is None and (fixed := flag(first(values, "fixed", "immovable"))) is not None:
        said = not fixed
    if said is not None:
        return said
    words = {word for kind in texts(values.get("type")) for word in key_name(kind).split("_")}
    return _FIXED_TYPES.isdisjoint(words) and source.fields.base != ("instance",)


def _dispenser(index: Index, source: Source, own: str) -> Dispenser:
    values = source.fields.values
    settings = mapping(values.get("dispenser"))
    template = first(values, "instance_template") or first(settings, "instance_template", "template", "item")
    reference = first(values, "prototype") if not settings else first(settings, "prototype")
    written = template or reference or first(values, "dispenses") or first(settings, "dispenses")
    said = text(first(mapping(written), "name")) or prototype_name(written) or next(leaves(written), "")
    path = find_prototype(index, said, source.path) if said else None
    model = index.source(path) if path else None
    name = text(with_inherited(index, model).get("name")) if model else ""
    name = name or label((paths.stem(said) if paths.looks_like_path(said) else said).replace("-", " "))
    kind = text(first(settings, "gives", "type") or first(values, "gives")).casefold()
    gives_refs = kind == "ref" or (
        kind != "object" and not template and bool(reference) and flag(values.get("dispenser")) is not True
    )
    name = name.partition("\n")[0][:80] or _named_after(own)
    return Dispenser(
        "ref" if gives_refs else "object", name, path or (said if gives_refs or text(template) else "")
    )


def _named_after(dispenser: str) -> str:
    """A soda machine gives soda."""
    goods, _, last = dispenser.rpartition(" ")
    return goods.lower() if goods and last.casefold() in ("dispenser", "machine", "jar", "tap") else "item"


def _annotations(value: object) -> tuple[str, ...]:
    return tuple(filter(None, (text(note) or prose(note) for note in listed(value))))


def read_inventory(index: Index, source: Source) -> list[tuple[Written, Item]]:
    """An entry for a thing that is elsewhere is left out, unless it describes a copy of its own."""
    items, taken = [], set()
    for written in source.inventory:
        path = carried_file(index, written.target, source.path) if written.target else None
        if path and (index.place(path).holder != source.path or path in taken):
            entry = index.entry(path)
            if entry and entry.kind == THING and (not written.bare or "dispenser" in entry.tags):
                items.append((written, read_item(index, written, source.path, None)))
            continue
        taken.add(path)
        items.append((written, read_item(index, written, source.path, path)))
    return items


def read_item(index: Index, written: Written, owner: str, path: str | None) -> Item:
    """`path` is the file of the thing or character that it stands for."""
    fields = written.fields
    reference = text(first(fields, *PROTOTYPE_KEYS, *FILE_KEYS * written.is_ref))
    prototype = find_prototype(index, reference, owner or "CHARACTER.yml") if reference else None
    described = index.source(file) if (file := path or prototype) else None
    own = with_inherited(index, described) if described else {}
    name_key = next((key for key in NAME_KEYS if text(fields.get(key))), "")
    said = text(fields.get(name_key)) or reference or written.target
    if not name_key or paths.looks_like_path(said) or (path and written.bare):
        said = text(own.get("name")) or own_name(said)
    spent = {name_key, *_ITEM_KEYS, *(FILE_KEYS if path or written.is_ref else ())}
    if text(fields.get("type")).casefold() in ("object", "ref", "reference"):
        spent.add("type")
    # A path that leads nowhere here stays with the entry, for the world that it came from.
    extra = {key: value for key, value in fields.items() if key not in spent}
    is_character = bool(path) and index.kind(path or "") == CHARACTER
    measured = own if path else {}
    return Item(
        said or "something",
        "ref" if written.is_ref else "object",
        thing=path if path and not is_character else "",
        character=id_of(index, path) if path and is_character else "",
        prototype=prototype or reference,
        weight=size(fields.get("weight", measured.get("weight"))),
        bulk=size(fields.get("bulk", measured.get("bulk"))),
        origin=shown(fields.get("origin")),
        condition=shown(fields.get("condition")),
        annotations=_annotations(fields.get("annotations")),
        extra=extra,
    )
