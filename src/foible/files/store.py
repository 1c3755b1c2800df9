"""A world's folder, open: read through drafts, written by edits, and kept in step with hand edits."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Self

from foible.errors import InputError
from foible.files import limits, placing
from foible.files.catalog import Catalog
from foible.files.draft import Draft, FileEdit
from foible.files.folders import Folders
from foible.files.homes import Homes, find_homes
from foible.files.index import Index
from foible.files.problems import Problem
from foible.files.scanner import Scanner, is_world_file
from foible.files.source import BROKEN, CHARACTER, OTHER, ROOM, THING, Entry, Source, is_sidecar
from foible.files.story import read_player, read_start

__all__ = ["Draft", "FileEdit", "WorldFiles"]

_KEPT_AT_OPENING = 2000
_RECENTLY_PARSED = 256


class WorldFiles:
    def __init__(self, root: Path, homes: Iterable[str | Path], *, watch: bool, untouched: bool) -> None:
        if not root.is_dir():
            raise InputError(
                f"{root} is not a folder. Name a world's folder, or make one with `foible init`."
            )
        self.folders = Folders(root, homes)
        self.root = Path(self.folders.root)
        self.revision = 0
        """Goes up when a file that someone else has changed is taken in."""
        self._untouched = untouched
        self._suspects: set[str] = set()
        self._parsed: dict[tuple[str, bytes], Source] = {}
        self._homes = Homes()
        with _collector_paused():
            self._scanner = Scanner(self.folders, watch=watch)
            self._index = Index(self._load)
            self._index.fill(self._first_entries())
            placing.place_all(self._index, self._index.paths(CHARACTER, THING))
        self._find_homes()

    @classmethod
    def open(
        cls,
        root: str | Path,
        *,
        homes: Iterable[str | Path] = (),
        watch: bool = True,
        untouched: bool = False,
    ) -> Self:
        """`watch=False` compares files instead of asking the kernel, as a network drive needs.

        With `untouched`, opening neither reads nor writes a cache, and clones nothing.
        """
        return cls(Path(root), homes, watch=watch, untouched=untouched)

    def close(self) -> None:
        self._scanner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def player(self) -> str | None:
        return read_player(self._index)

    @property
    def start(self) -> str:
        return read_start(self._index)

    @property
    def wanted_homes(self) -> list[str]:
        """Folders and repositories that the world names, and that `homes` does not allow yet."""
        return sorted(self._homes.wanted)

    @property
    def problems(self) -> list[Problem]:
        """What could not be read. `foible.files.check` looks deeper."""
        entries = ((path, self._index.entry(path)) for path in sorted(self._index.tagged(BROKEN)))
        broken = [Problem(path, entry.line, "error", entry.problem) for path, entry in entries if entry]
        unlisted = [
            Problem(path, 1, "error", f"This folder cannot be read: {why}. Mend that, or move it away.")
            for path, why in self._scanner.unlisted.items()
        ]
        return broken + unlisted + self._homes.problems

    def refresh(self) -> None:
        """Take in what others have changed."""
        suspects, self._suspects = self._suspects, set()
        self._take_in_changes(suspects | self._scanner.changes())

    def verify(self, files: Iterable[str]) -> None:
        """Where the kernel does not report changes, look at the files that are about to be used."""
        self._take_in_changes(self._scanner.changes_beside(files))

    def draft(self, overlay: Mapping[str, bytes | None] | None = None) -> Draft:
        return Draft(self._index, self, overlay or {})

    def read(self, path: str) -> bytes | None:
        """What is on disk now."""
        content = self.folders.read(path)
        known = self._index.sources.get(path)
        if (known.content != content) if known else (content is None) != (self._index.entry(path) is None):
            self._suspects.add(path)
        return content

    def check_writable(self, edits: Iterable[FileEdit]) -> None:
        for edit in edits:
            self.folders.check_writable(edit.path)

    def write(self, edits: Iterable[FileEdit]) -> None:
        rearranged = False
        try:
            for edit in edits:
                if edit.after is None:
                    self.folders.remove(edit.path)
                else:
                    self.folders.write(edit.path, edit.after)
                if is_world_file(edit.path):
                    source = None if edit.after is None else self.parsed(edit.path, edit.after)
                    rearranged |= self._take_in(edit.path, source)
                    if edit.before is None:
                        self._suspects.add(edit.path)  # It may be deleted before its folder is ever listed.
        finally:
            if rearranged:
                self._place_everything()
                self._find_homes()

    def parsed(self, path: str, content: bytes) -> Source:
        return self._parsed.get((path, content)) or Source.parse(path, content, self.folders)

    def keep_parsed(self, sources: Iterable[Source]) -> None:
        """So that writing a draft, or showing the same overlay again, parses nothing."""
        fresh = {(source.path, source.content): source for source in sources}
        if fresh:
            for key in list(islice(self._parsed, max(0, len(self._parsed) - _RECENTLY_PARSED))):
                del self._parsed[key]
            self._parsed |= fresh

    def _first_entries(self) -> Iterator[tuple[str, Entry]]:
        catalog = None if self._untouched else Catalog(self.folders)
        for path, stamp in self._scanner.stamps.items():
            if is_sidecar(path):
                yield path, Entry(OTHER)
                continue
            entry = catalog.entry(path, stamp) if catalog else None
            content = None if entry else self._content(path)
            if catalog and isinstance(content, bytes):
                entry = catalog.entry(path, stamp, content)
            if entry is None and (source := self._source_of(path, content)):
                entry = source.entry
                if catalog and isinstance(content, bytes):
                    catalog.add(path, stamp, content, entry)
                if self._untouched or len(self._index.sources) < _KEPT_AT_OPENING:
                    self._index.sources[path] = source
            if entry:
                yield path, entry
        if catalog:
            catalog.save()

    def _content(self, path: str) -> bytes | str | None:
        """The bytes, or why they cannot be had."""
        try:
            return None if path in self._scanner.links else self.folders.read(path, limits.FILE_BYTES)
        except InputError as error:
            return str(error)
        except OSError as error:
            return f"The file cannot be read: {error.strerror}. Mend that, or move it away."

    def _source_of(self, path: str, content: bytes | str | None) -> Source | None:
        if isinstance(content, str):
            return Source.broken(path, b"", self.folders, content)
        return None if content is None else self.parsed(path, content)

    def _load(self, path: str) -> Source | None:
        source = self._source_of(path, self._content(path))
        if source is None or source.entry != self._index.entry(path):
            self._suspects.add(path)
        return source

    def _take_in_changes(self, suspects: set[str]) -> None:
        if suspects and (self._reload(suspects) or self._scanner.links != self._links):
            self._find_homes()

    def _reload(self, suspects: Iterable[str]) -> bool:
        """Whether the shape of the world changed."""
        rearranged = newcomers = False
        for path in filter(is_world_file, sorted(suspects)):
            content, known = self._content(path), self._index.sources.get(path)
            if not (known and known.content == content and known.entry == self._index.entry(path)):
                self.revision += 1
                was_character = self._index.kind(path) == CHARACTER
                rearranged |= self._take_in(path, self._source_of(path, content))
                newcomers |= was_character != (self._index.kind(path) == CHARACTER)
        if rearranged:
            self._place_everything()
        elif newcomers:  # Things that lie in a character's folder are its own, and not the room's.
            placing.place_all(self._index, self._index.paths(THING))
        return rearranged

    def _take_in(self, path: str, source: Source | None) -> bool:
        """Whether a room or an outside home came or went, which may move anything."""
        old, new = self._index.entry(path) or Entry(""), source.entry if source else Entry("")
        if old.kind or new.kind:
            placing.update(self._index, path, source)
        return old.outside != new.outside or (ROOM in (old.kind, new.kind) and old.tags != new.tags)

    def _place_everything(self) -> None:
        placing.place_all(self._index, self._index.paths(CHARACTER, THING))

    def _find_homes(self) -> None:
        self._links = dict(self._scanner.links)
        self._homes = find_homes(self._index, self.folders, self._links, fetch=not self._untouched)
        self._reload(self._scanner.mount(self._homes.mounts))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Opening makes a great many objects and no garbage, so collecting would only double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
