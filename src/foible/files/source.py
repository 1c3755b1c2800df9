"""One YAML file: what kind it is, and the little that the index must know about it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from foible.files import paths
from foible.files.document import Document, KeyPath
from foible.files.fields import Fields, first, flag, key_name, leaves, listed, mapping, text, texts
from foible.files.folders import Folders
from foible.files.inventory import Written, written_entries
from foible.files.mentions import PEOPLE_KEYS, mentions
from foible.files.nodes import Unreadable
from foible.files.relationships import score_of, written_relationships
from foible.world.names import fold, name_keys, slug

T = TypeVar("T")

CHARACTER, THING, ROOM, STORY, ROSTER = "character", "thing", "room", "story", "roster"
LINK = "link"
"""Stands for a character whose home is outside the world."""
PROTOTYPE = "prototype"
"""Describes something, and is in no room."""
OTHER, BROKEN = "other", "broken"

DEVOTED = 81
LOCATION_KEYS = ("current", "room", "primary", "default")

_CHARACTER_ROOTS = ("character", "player", "npc")
_THING_ROOTS = ("object", "item", "thing", "artifact", "instance", "gift")
_ALIAS_KEYS = ("aliases", "alias", "nickname", "nicknames", "aka", "also_called")
_PERSON_MARKS = frozenset({
    "relationships", "sims_traits", "mind_mirror", "pronouns", "motivations", "want", "flaw", "gold", "mood",
    "roles", "needs",
})  # fmt: skip
_IMAGE_NOTES = frozenset({"generation", "source_image", "mining_context"})
_POINTER_LISTS = frozenset({"annotations", "carried_as", "type", "aliases"})


class Entry(NamedTuple):
    """Depends on nothing but its own file, so it can be cached."""

    kind: str
    id: str = ""
    tags: tuple[str, ...] = ()
    """What the index finds it by."""
    places: tuple[str, ...] = ()
    """Its location as written, the likeliest reading first."""
    home: str = ""
    carries: tuple[str, ...] = ()
    listings: tuple[tuple[str, str], ...] = ()
    """Of a mirror: whom it names, and where it says they are."""
    outside: tuple[str, ...] = ()
    """Homes that it names beyond the world."""
    problem: str = ""
    line: int = 0


class Source:
    __slots__ = ("_memos", "content", "document", "entry", "fields", "path")

    def __init__(
        self, path: str, document: Document, folders: Folders, earlier: "Source | None" = None
    ) -> None:
        self.path = path
        self.document = document
        self.content = document.content
        self._memos: dict[str, tuple[object, Any]] = dict(earlier._memos) if earlier else {}
        kind, root = _classify(path, document.data)
        self.fields = Fields(document.data, root)
        self.entry = _DESCRIBE.get(kind, _describe_other)(self, kind, folders)

    @classmethod
    def parse(cls, path: str, content: bytes, folders: Folders) -> "Source":
        try:
            if path.encode(errors="replace").decode() != path:
                raise Unreadable(1, "Its name, or a folder's, is not UTF-8", "Rename it")
            source = cls(path, Document.parse(content), folders)
            data, kind = source.document.data, source.entry.kind
            if kind in (CHARACTER, STORY) and not isinstance(data, dict) and (data or kind == CHARACTER):
                raise Unreadable(1, "The file holds no fields", "Write lines such as `name: Mara`")
            return source
        except Unreadable as error:
            return cls.broken(path, content, folders, str(error), error.line)

    @classmethod
    def broken(cls, path: str, content: bytes, folders: Folders, problem: str, line: int = 1) -> "Source":
        source = cls(path, Document.parse(b""), folders)
        source.content, source.entry = content, Entry(BROKEN, tags=(BROKEN,), problem=problem, line=line)
        return source

    def memo(self, name: str, given: object, work: Callable[[], T]) -> T:
        """Work that outlasts an edit to some other part of the file."""
        known = self._memos.get(name)
        if known is None or not (known[0] is given or known[0] == given):
            known = self._memos[name] = (given, work())
        return known[1]

    @property
    def inventory(self) -> list[Written]:
        value = self.fields.values.get("inventory")
        return self.memo("inventory", value, lambda: written_entries(value))

    @property
    def aliases(self) -> tuple[str, ...]:
        values = self.fields.values
        return tuple(alias for key in _ALIAS_KEYS if key in values for alias in texts(values[key]))

    @property
    def types(self) -> set[str]:
        return {key_name(word) for word in texts(self.fields.values.get("type"))}


def is_sidecar(path: str) -> bool:
    """Says nothing that the index needs, so it is not parsed until it is used."""
    return path.endswith(("/CARD.yml", "/GLANCE.yml"))


def own_name(path: str) -> str:
    """Of the folder, for a CHARACTER.yml."""
    return (paths.stem(paths.folder(path)) if paths.owns_folder(path) else "") or paths.stem(path)


def written_places(location: object) -> tuple[str, ...]:
    if isinstance(location, dict):
        fields = mapping(location)
        named = [text(fields.get(key)) for key in LOCATION_KEYS]
        others = [item for item in fields.values() if isinstance(item, str) and paths.looks_like_path(item)]
        return tuple(dict.fromkeys(filter(None, named + others)))
    return texts(location)


def player_named(data: object) -> str:
    """The path or id by which ADVENTURE.yml names its player."""
    player = mapping(data).get("player")
    return text(first(mapping(player), "character", "home", "file", "id", "name") or player)


def roster_lines(data: object, where: KeyPath = ()) -> Iterator[tuple[str, KeyPath, str]]:
    """Whom CHARACTERS.yml lists, the path of the location that it gives them, and that location."""
    for step, item in (
        data.items() if isinstance(data, dict) else enumerate(data if isinstance(data, list) else ())
    ):
        if not isinstance(item, dict | list):
            continue
        if isinstance(item, dict) and "location" in item and item.get("type") != "party":
            home, name = text(item.get("home")), text(item.get("id")) or str(step)
            who = paths.key(paths.join("", home)) if "/" in home else fold(name)
            yield who, (*where, step, "location"), text(item["location"])
        yield from roster_lines(item, (*where, step))


def _classify(path: str, data: object) -> tuple[str, str | None]:
    """Its kind, and the root that holds its body."""
    if not isinstance(data, dict):
        data = {}
    name = paths.stem(path).lower()
    if path == paths.SPARE_CLOCK or is_sidecar(path):
        return OTHER, None
    if "/" not in path and name in ("adventure", "characters"):
        return STORY if name == "adventure" else ROSTER, None
    roots = {key_name(key): key for key, value in data.items() if isinstance(value, dict)}
    if name == "room" and "object" not in roots:
        return ROOM, roots.get("room")
    character = first(roots, *_CHARACTER_ROOTS)
    if name == "character" and "object" not in roots:
        if character or "name" in mapping(data):
            return CHARACTER, character
        return CHARACTER, next((key for key in roots.values() if "name" in mapping(data[key])), None)
    if not _IMAGE_NOTES.isdisjoint(roots) and "object" not in roots:
        return OTHER, None
    if character and "object" not in roots and first(mapping(data[character]), "name", "id", "home"):
        return CHARACTER, character
    thing = first(roots, *_THING_ROOTS)
    if thing and (key_name(thing) == "object" or "name" in mapping(data[thing])):
        # A room's note that a character is usually there is not a second one, to be picked up.
        prototype = text(first(mapping(data) | mapping(data[thing]), "prototype", "inherits"))
        return PROTOTYPE if paths.is_yaml(prototype) and paths.owns_folder(prototype) else THING, thing
    root = None if "name" in mapping(data) else next(iter(roots.values()), None)
    body = mapping(data[root] if root else data)
    types = {key_name(word) for word in texts(body.get("type"))}
    if "name" not in body:
        is_person = "relationships" in roots and _may_be_nameless_person(path)
        return CHARACTER if is_person else PROTOTYPE if roots else OTHER, None
    marks = ("portable", "takeable", "dispenser", "dropped_by")
    is_thing = (
        not types.isdisjoint(("object", "item", "furniture", "dispenser")) or first(body, *marks) is not None
    )
    # Under any root but its own name, as in `lamp:` in lamp.yml, it is some other kind of record.
    is_own_body = root is None or key_name(root) == key_name(name)
    if is_own_body and not types.isdisjoint(("npc", "character", "player_character")):
        return CHARACTER, root
    if is_own_body and not is_thing and not paths.stem(path).isupper():
        if not _PERSON_MARKS.isdisjoint(body) or paths.folder(path).casefold() == "characters/":
            return CHARACTER, root
        is_thing = not {"weight", "bulk", "examine"}.isdisjoint(body)
    return THING if is_thing else PROTOTYPE, root


def _may_be_nameless_person(path: str) -> bool:
    """Not RELATIONSHIPS.yml, nor anything else that a character keeps in its own folder."""
    name, directory = paths.stem(path), paths.folder(path).casefold()
    kept = "characters/" in directory and directory != "characters/"
    return not (kept or name.isupper() or "relationship" in name.casefold())


def _describe_character(source: Source, kind: str, folders: Folders) -> Entry:
    path, values = source.path, source.fields.values
    directory, own = paths.folder(path), own_name(path)
    places = written_places(values.get("location")) + texts(values.get("elsewhere"))
    home = text(values.get("home"))
    away = None if paths.is_outside(path) else folders.home_named(home, directory) if home else None
    if away and ("name" not in values or folders.allows(away)):
        who = paths.key(away)
        tags = (f"lists:{who}", "outside", f"link:{paths.key(path)}", *_player_tag(source, "player link"))
        return Entry(LINK, tags=tags, listings=tuple((who, place) for place in places[:1]), outside=(away,))
    # A CHARACTER.yml at the world's root has no folder to be named after.
    id = text(values.get("id")) or (
        own if not paths.owns_folder(own) else slug(text(values.get("name")) or own)
    )
    names = (id, own, text(values.get("name")), *source.aliases)
    bonds = values.get("relationships")
    carries = tuple(filter(None, (written.target for written in source.inventory)))
    tags = (
        *source.memo("names", names, lambda: _name_tags(path, names)),
        *source.memo("devotion", bonds, lambda: _devotion_tags(bonds)),
        *(f"carries:{key}" for written in carries for key in carried_readings(written, path)),
        *_held_tags(path, places),
        *_player_tag(source, "player"),
        *("outside",) * bool(away),
    )
    return Entry(
        kind, id, tags, places, text(values.get("home_room")) or home, carries, (), (away,) if away else ()
    )


def _player_tag(source: Source, tag: str) -> tuple[str, ...]:
    return (tag,) if source.fields.base and key_name(str(source.fields.base[0])) == "player" else ()


def _name_tags(path: str, names: tuple[str, ...]) -> tuple[str, ...]:
    id, own = names[:2]
    return (
        f"id:{id}",
        f"own:{own}",
        f"file:{paths.key(path)}",
        *sorted({f"called:{fold(name)}" for name in names if name}),
        *sorted(f"word:{word}" for word in name_keys(*names) - {fold(name) for name in names}),
    )


def _devotion_tags(relationships: object) -> tuple[str, ...]:
    written = written_relationships(relationships)
    return tuple(f"adores:{fold(own_name(name))}" for name, _, said in written if score_of(said) >= DEVOTED)


def carried_readings(written: str, owner: str) -> tuple[str, ...]:
    """A bare name can only mean a file in the carrier's own folder."""
    directory = paths.folder(owner)
    if paths.looks_like_path(written):
        return paths.readings(written, directory)
    if not paths.owns_folder(owner):
        return ()
    name = fold(written).replace(" ", "-")
    return (paths.key(directory + name), paths.key(f"{directory}inventory/{name}")) if name else ()


def holder_written(place: str) -> str | None:
    """`characters/jon` for `characters/jon/inventory`."""
    directory, _, last = place.rstrip("/").rpartition("/")
    return directory if last.casefold() == "inventory" else None


def _held_tags(path: str, places: tuple[str, ...]) -> tuple[str, ...]:
    holder = holder_written(places[0]) if places else None
    return () if holder is None else (f"held:{fold(own_name(holder or paths.folder(path)))}",)


def is_dispenser(source: Source) -> bool:
    said = source.fields.values.get("dispenser")
    return (
        isinstance(said, dict)
        or (flag(said) if flag(said) is not None else "dispenser" in source.types) is True
    )


def is_pointer(source: Source) -> bool:
    """Picking a pointer up deletes its file, so one that an author has filled out is a thing instead."""
    values = source.fields.values
    nested = (name for name, value in values.items() if isinstance(value, dict | list))
    return "dropped_by" in values and _POINTER_LISTS.issuperset(nested) and not is_dispenser(source)


def _describe_thing(source: Source, kind: str, folders: Folders) -> Entry:
    values = source.fields.values
    places = written_places(values.get("location")) if kind == THING else ()
    tags = [f"file:{paths.key(source.path)}", *_held_tags(source.path, places)]
    if kind == THING and is_pointer(source):
        tags.append("pointer")
    else:
        tags += sorted(
            {f"model:{fold(name)}" for name in (paths.stem(source.path), text(values.get("id"))) if name}
        )
    if is_dispenser(source):
        tags.append("dispenser")
    return Entry(kind, text(values.get("name")), tuple(tags), places, text(values.get("home")))


def _describe_room(source: Source, kind: str, folders: Folders) -> Entry:
    key = paths.key(source.path)
    names = {
        fold(paths.stem(paths.folder(source.path))),
        *(fold(text(source.fields.get(k))) for k in ("id", "name")),
    }
    tags = (
        kind,
        f"room:{key}",
        f"top:{key.partition('/')[0]}",
        *sorted(f"place:{name}" for name in names if name),
        *sorted({f"hosts:{who}" for who in _guests(source)}),
    )
    return Entry(kind, tags=tags)


def _guests(room: Source) -> Iterator[str]:
    for guest in mentions(room.fields.values, PEOPLE_KEYS):
        yield from paths.readings(guest.file, paths.folder(room.path), file_first=True)[:2]
        yield fold(own_name(guest.file) if guest.file else guest.name)


def _describe_story(source: Source, kind: str, folders: Folders) -> Entry:
    values, named = source.fields.values, player_named(source.document.data)
    guests = [
        text(first(mapping(item), "home", "character") or item) for item in listed(values.get("characters"))
    ]
    guests += leaves(values["characters"]) if isinstance(values.get("characters"), dict) else ()
    homes = [folders.home_named(written, "") if written else None for written in (named, *guests)]
    who = paths.key(homes[0] or paths.join("", named)) if paths.looks_like_path(named) else fold(named)
    listings = tuple(
        (who, place) for place in written_places(mapping(values.get("player")).get("location"))[:1]
    )
    outside = tuple(filter(None, homes))
    tags = (kind, f"lists:{who}", *("outside",) * bool(outside))
    return Entry(kind, tags=tags, home=homes[0] or named, listings=listings, outside=outside)


def _describe_roster(source: Source, kind: str, folders: Folders) -> Entry:
    listings = tuple((who, place) for who, _, place in roster_lines(source.document.data))
    return Entry(kind, tags=(kind, *(f"lists:{who}" for who, _ in listings)), listings=listings)


def _describe_other(source: Source, kind: str, folders: Folders) -> Entry:
    return Entry(kind)


_DESCRIBE = {
    CHARACTER: _describe_character,
    THING: _describe_thing,
    PROTOTYPE: _describe_thing,
    ROOM: _describe_room,
    STORY: _describe_story,
    ROSTER: _describe_roster,
}
