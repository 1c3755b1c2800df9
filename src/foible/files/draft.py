"""A world as it would be after some changes, and the edits that would make it so."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from foible.errors import InputError
from foible.files import limits, paths, placing
from foible.files.document import KeyPath, Remark
from foible.files.folders import Folders
from foible.files.index import Index
from foible.files.scanner import is_world_file
from foible.files.source import BROKEN, ROSTER, STORY, Source
from foible.files.view import FileView
from foible.files.writing import write_change
from foible.world.changes import Change


@dataclass(frozen=True, slots=True)
class FileEdit:
    """None stands for a file that is not there."""

    path: str
    before: bytes | None
    after: bytes | None


class Disk(Protocol):
    folders: Folders

    def read(self, path: str) -> bytes | None: ...

    def verify(self, files: Iterable[str]) -> None: ...

    def parsed(self, path: str, content: bytes) -> Source: ...

    def keep_parsed(self, sources: Iterable[Source]) -> None: ...


class Draft(FileView):
    """The disk, under an overlay, under its own changes. Nothing here writes a file."""

    def __init__(self, index: Index, disk: Disk, overlay: Mapping[str, bytes | None]) -> None:
        super().__init__(index.layer(), disk.folders, disk.verify)
        self._disk = disk
        self._contents: dict[str, bytes | None] = {}
        self._before: dict[str, bytes | None] = {}
        for path, content in overlay.items():
            self._show(path, content)
        disk.keep_parsed(self.index.sources.values())

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            write_change(self, change)

    def read(self, path: str) -> bytes | None:
        return self._contents[path] if path in self._contents else self._disk.read(path)

    def put(self, path: str, content: bytes | None) -> None:
        limit = limits.FILE_BYTES if paths.is_yaml(path) else limits.RAW_FILE_BYTES
        if content is not None and len(content) > limit:
            raise InputError(f"{path} would be over the limit of {limit // 2**20} MB.")
        self.folders.locate(path)
        if path not in self._before:
            known = self.source(path)
            self._before[path] = known.content if known and known.entry.kind != BROKEN else self.read(path)
        self._show(path, content)

    def edits(self) -> list[FileEdit]:
        """Canonical files come before their mirrors."""
        self._disk.keep_parsed(self.index.sources.values())
        changed = [path for path, before in self._before.items() if before != self._contents[path]]
        changed.sort(key=lambda path: self.index.kind(path) in (STORY, ROSTER))
        return [FileEdit(path, self._before[path], self._contents[path]) for path in changed]

    def source(self, path: str) -> Source | None:
        pinned = None if path in self._contents else self._first_read.get(path)
        return pinned or self.index.source(path)

    def set(self, path: str, where: KeyPath, value: object, remark: Remark | None = None) -> None:
        """Change one value in a YAML file."""
        source = self.source(path)
        if source is None or source.entry.kind == BROKEN:
            raise InputError(f"{path} is missing or broken, so it is not written. Run `foible check`.")
        try:
            document = source.document.set(where, value, remark)
        except InputError as error:
            raise InputError(f"{path}: {error}.") from None
        if document is not source.document:
            edited = Source(path, document, self.folders, source)
            self._before.setdefault(path, source.content)
            self._contents[path] = edited.content
            placing.update(self.index, path, edited)

    def _show(self, path: str, content: bytes | None) -> None:
        self._contents[path] = content
        if is_world_file(path):
            placing.update(self.index, path, None if content is None else self._disk.parsed(path, content))

    def _exists(self, path: str) -> bool:
        if path in self._contents:
            return self._contents[path] is not None
        inside = path.rstrip("/") + "/"
        known = {one: content for one, content in self._contents.items() if one.startswith(inside)}
        if any(content is not None for content in known.values()):
            return True
        return super()._exists(path)
