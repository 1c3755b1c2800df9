"""Finds files by tag, and remembers what was read from them until it may have changed.

A draft's index lies over the world's, and holds only what differs.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from foible.files.source import Entry, Source
from foible.world.values import Place

T = TypeVar("T")

NOWHERE = Place()


class Index:
    def __init__(self, load: Callable[[str], Source | None], under: "Index | None" = None) -> None:
        self._load = load
        self._under = under
        self._entries: dict[str, Entry | None] = {}
        self._tagged: dict[str, dict[str, None]] = {}
        self.sources: dict[str, Source] = {}
        # Here a holder is its file's path, since an id can change when a namesake arrives.
        self._places: dict[str, Place] = {}
        self._present: dict[tuple[str, str], dict[str, None]] = {}
        self._room_of: dict[str, tuple[str, str]] = {}
        # Each result is kept with the paths and tags that were consulted for it.
        self._results: dict[str, tuple[Any, frozenset[str]]] = {}
        self._dependents: dict[str, set[str]] = {}
        self._consulted: set[str] | None = None
        self._differs: set[str] = set()

    def layer(self) -> "Index":
        return Index(self._load, self)

    def consult(self, path_or_tag: str) -> None:
        """The result being worked out will last only until this changes."""
        if self._consulted is not None:
            self._consulted.add(path_or_tag)

    def entry(self, path: str) -> Entry | None:
        if self._under is None or path in self._entries:
            return self._entries.get(path)
        return self._under._entries.get(path)

    def kind(self, path: str) -> str:
        entry = self.entry(path)
        return entry.kind if entry else ""

    def paths(self, *kinds: str) -> Iterator[str]:
        """Walks the whole world."""
        entries = self._under._entries | self._entries if self._under else dict(self._entries)
        return (path for path, entry in entries.items() if entry and (not kinds or entry.kind in kinds))

    def tagged(self, tag: str) -> list[str]:
        self.consult(tag)
        own = self._tagged.get(tag, ())
        if self._under is None or not (under := self._under._tagged.get(tag)):
            return [*own]
        return [path for path in under if path not in self._entries] + [*own]

    def has(self, tag: str) -> bool:
        """In the same time, however many have the tag."""
        self.consult(tag)
        under = self._under._tagged.get(tag, ()) if self._under else ()
        return tag in self._tagged or any(path not in self._entries for path in under)

    def source(self, path: str) -> Source | None:
        self.consult(path)
        owner = self if self._under is None or path in self._entries else self._under
        found = owner.sources.get(path)
        if found is None and owner._entries.get(path) and (found := self._load(path)):
            owner.sources[path] = found
        return found

    def place(self, path: str) -> Place:
        self.consult(path)
        found = self._places.get(path)
        return found or (self._under._places.get(path, NOWHERE) if self._under else NOWHERE)

    def present(self, kind: str, room: str) -> list[str]:
        under = self._under._present.get((kind, room), ()) if self._under else ()
        moved = self._places
        return sorted([path for path in under if path not in moved] + [*self._present.get((kind, room), ())])

    def fill(self, entries: Iterable[tuple[str, Entry]]) -> None:
        """Of an empty index."""
        tagged = self._tagged
        for path, entry in entries:
            self._entries[path] = entry
            for tag in entry.tags:
                if tag in tagged:
                    tagged[tag][path] = None
                else:
                    tagged[tag] = {path: None}

    def put(self, path: str, source: Source | None) -> None:
        old, new, own = self.entry(path), source.entry if source else None, self._entries.get(path)
        old_tags, new_tags = old.tags if old else (), new.tags if new else ()
        if own is None or own.tags != new_tags:
            for tag in own.tags if own else ():
                _discard(self._tagged, tag, path)
            for tag in new_tags:
                self._tagged.setdefault(tag, {})[path] = None
        if source:
            self._entries[path], self.sources[path] = source.entry, source
        else:
            self.sources.pop(path, None)
            self._entries[path] = None
            if self._under is None:
                del self._entries[path]
        self._changed(path)
        if old_tags != new_tags:
            for tag in set(old_tags) ^ set(new_tags):
                self._changed(tag)

    def put_place(self, path: str, kind: str, place: Place) -> None:
        if self.place(path) != place:
            self._changed(path)
        if path in self._room_of:
            _discard(self._present, self._room_of.pop(path), path)
        self._places[path] = place
        if place.room:
            self._room_of[path] = (kind, place.room)
            self._present.setdefault((kind, place.room), {})[path] = None

    def result(self, name: str, work: Callable[["Index", str], T]) -> T:
        """`work(self, name)`, unless nothing that it consulted has changed since it last ran."""
        known = self._results.get(name)
        if known is None and self._under:
            known = self._under._results.get(name)
            if known and not self._differs.isdisjoint(known[1]):
                known = None
        if known is None:
            outer, self._consulted = self._consulted, set()
            try:
                known = (work(self, name), frozenset(self._consulted))
            finally:
                self._consulted = outer
            keeper = self._under if self._under and self._differs.isdisjoint(known[1]) else self
            keeper._results[name] = known
            for consulted in known[1]:
                keeper._dependents.setdefault(consulted, set()).add(name)
        if self._consulted is not None:
            self._consulted |= known[1]
        return known[0]

    def results(self, names: list[str], work: Callable[["Index", str], T | None]) -> list[T]:
        """`result` for each, without those that are None, and quick for a thousand."""
        under = self._under or self
        shared, stale = under._results, set[str]()
        for differing in self._differs:
            stale.update(under._dependents.get(differing, ()))
        found = [shared[n][0] if n in shared and n not in stale else self.result(n, work) for n in names]
        return [one for one in found if one is not None]

    def _changed(self, path_or_tag: str) -> None:
        if self._under:
            self._differs.add(path_or_tag)
        for name in self._dependents.pop(path_or_tag, ()):
            self._results.pop(name, None)


def _discard(groups: dict[Any, dict[str, None]], group: object, path: str) -> None:
    members = groups.get(group, {})
    members.pop(path, None)
    if not members:
        groups.pop(group, None)
