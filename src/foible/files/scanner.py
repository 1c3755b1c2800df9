"""Lists a world's YAML files, and says which of them may have changed since it was last asked.

On Linux the kernel reports each change as it happens. Elsewhere, and where it has no watches left,
a command compares the folders that it uses and a share of the others. Neither grows with the world.
"""

import contextlib
import os
import sys
import time
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from foible.errors import InputError
from foible.files import limits, paths
from foible.files.folders import Folders

Stamp = tuple[int, ...]
"""Changes when the file does. Empty for a file so new that a second edit might not change it."""

_SETTLED_NS = 2_000_000_000
_FOLDERS_A_CALL = 200
_SKIPPED = frozenset({"node_modules", "__pycache__"})
_OWN = (".foible/", paths.VISITORS, paths.SPARE_CLOCK)

# From inotify(7).
_MODIFY, _ATTRIB, _MOVED, _CREATE, _DELETE, _SELF_GONE = 0x2, 0x4, 0xC0, 0x100, 0x200, 0xC00
_OVERFLOW, _IS_FOLDER = 0x4000, 0x40000000


@lru_cache(maxsize=1 << 12)
def is_world_file(path: str) -> bool:
    if not paths.is_yaml(path):
        return False
    if path.startswith(".foible/"):
        return path == paths.SPARE_CLOCK or paths.folder(path) == paths.VISITORS
    return paths.is_outside(path) or not any(map(_is_hidden, path.split("/")))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _SKIPPED


def _belongs(directory: str, name: str) -> bool:
    """`name` ends in a slash for a folder."""
    if directory == ".foible/" or name == ".foible/":
        return directory + name in _OWN
    return not _is_hidden(name.rstrip("/")) and (name.endswith("/") or paths.is_yaml(name))


class Scanner:
    def __init__(self, folders: Folders, *, watch: bool) -> None:
        self._folders = folders
        self.stamps: dict[str, Stamp] = {}
        self.links: dict[str, str] = {}
        """Symbolic links, which are never followed here, and the paths that they lead to."""
        self.unlisted: dict[str, str] = {}
        """Folders that could not be listed, and why."""
        self._children: dict[str, set[str]] = {}
        self._mounts: set[str] = set()
        self._compared: set[str] = set()
        self._turns: deque[str] = deque()
        self._watched: dict[int, str] = {}
        self._watch_of: dict[str, int] = {}
        self._kernel: Any = None
        if watch and sys.platform == "linux":
            from inotify_simple import INotify  # type: ignore[import-untyped]

            with contextlib.suppress(OSError):
                self._kernel = INotify(nonblocking=True)
        self._compare("", set())

    def close(self) -> None:
        if self._kernel:
            self._kernel.close()
        self._kernel = None

    def changes(self) -> set[str]:
        found: set[str] = set()
        if self._kernel:
            self._read_events(found)
        else:
            if not self._turns:
                self._turns.extend(self._children)
            share = [self._turns.popleft() for _ in range(min(len(self._turns), _FOLDERS_A_CALL))]
            self._compared.clear()
            found = self.changes_beside(["", *share])
        for mount in self._mounts:
            self._compare_mount(mount, found)
        return found

    def changes_beside(self, files: Iterable[str]) -> set[str]:
        """In the folders of these files, when they must be compared and have not been since `changes`."""
        found: set[str] = set()
        for directory in () if self._kernel else sorted(set(map(paths.folder, files)) - self._compared):
            self._compared.add(directory)
            if not paths.is_outside(directory) and (directory in self._children or not directory):
                self._compare(directory, found)
        return found

    def mount(self, homes: set[str]) -> set[str]:
        """Take in these files and folders from outside the world, and no others."""
        found: set[str] = set()
        for gone in self._mounts - homes:
            self._forget(gone, found)
        self._mounts = homes
        for mount in homes:
            self._compare_mount(mount, found)
        return found

    def _compare_mount(self, mount: str, found: set[str]) -> None:
        if mount.endswith("/"):
            self._compare(mount, found, deep=True)
            return
        try:
            self._stamp(mount, os.stat(self._folders.locate(mount)), found)  # noqa: PTH116
        except (OSError, InputError):
            self._forget(mount, found)

    def _read_events(self, found: set[str]) -> None:
        moved: set[str] = set()
        for watch, mask, _, name in self._kernel.read(timeout=0):
            directory = self._watched.get(watch)
            if mask & _OVERFLOW or (directory == "" and mask & _SELF_GONE):
                moved.add("")
            elif directory is None or not name or name.endswith(".foible-tmp"):
                continue
            elif mask & _IS_FOLDER:
                if _belongs(directory, f"{name}/"):
                    moved.add(f"{directory}{name}/")
            elif _belongs(directory, name):
                found.add(directory + name)
                self._children[directory].add(directory + name)
                self._note_link(directory + name, found)
            elif mask & (_CREATE | _MOVED | _DELETE) and _belongs(directory, f"{name}/"):
                self._note_link(directory + name, found)
        if "" not in self._children:
            moved.add("")
        for directory in moved:
            self._forget(directory, found)
        for directory in sorted(moved):
            if directory not in self._children and (
                not directory or paths.parent(directory) in self._children
            ):
                self._compare(directory, found)
                if directory in self._children and directory:
                    self._children[paths.parent(directory)].add(directory)

    def _note_link(self, path: str, found: set[str]) -> None:
        real = f"{self._folders.root}/{path}"
        target = self._folders.name_of(os.path.realpath(real)) if os.path.islink(real) else None  # noqa: PTH114
        if self.links.pop(path, None) != target:
            found.add(path)
        if target:
            self.links[path] = target

    def _compare(self, directory: str, found: set[str], *, deep: bool = False) -> None:
        """List one folder, and any new ones under it."""
        outside = paths.is_outside(directory)
        try:
            real = self._folders.locate(directory) if outside else f"{self._folders.root}/{directory}"
            if directory.count("/") > limits.FOLDER_DEPTH:
                raise InputError(f"Folders nest past the limit of {limits.FOLDER_DEPTH} levels")
            if self._kernel and not outside:
                self._watch(directory, real)
            with os.scandir(real) as listing:
                listed = list(listing)
        except (OSError, InputError) as error:
            self._forget(directory, found)
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self.unlisted[directory] = getattr(error, "strerror", None) or str(error)
            return
        before, children = self._children.get(directory, ()), set[str]()
        self._children[directory] = children
        for item in listed:
            name = f"{item.name}/" if item.is_dir(follow_symlinks=False) else item.name
            path = directory + name
            if item.is_symlink():
                if not outside and (_belongs(directory, name) or _belongs(directory, f"{name}/")):
                    children.add(path)
                    self._note_link(path, found)
            elif _belongs(directory, name):
                children.add(path)
                self.links.pop(path, None)
                if not name.endswith("/"):
                    with contextlib.suppress(OSError):
                        self._stamp(path, item.stat(follow_symlinks=False), found)
                elif deep or path not in self._children:
                    self._compare(path, found, deep=deep)
        for path in before:
            if path not in children:
                self._forget(path, found)

    def _stamp(self, path: str, status: os.stat_result, found: set[str]) -> None:
        settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NS
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino) if settled else ()
        if not stamp or self.stamps.get(path) != stamp:
            self.stamps[path] = stamp
            found.add(path)

    def _watch(self, directory: str, real: str) -> None:
        try:
            watch = self._kernel.add_watch(real, _MODIFY | _ATTRIB | _MOVED | _CREATE | _DELETE | _SELF_GONE)
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            raise
        except OSError:
            self.close()  # No watches are left, so compare from now on.
            return
        self._watched[watch], self._watch_of[directory] = directory, watch

    def _forget(self, path: str, found: set[str]) -> None:
        if path and not path.endswith("/"):
            found.add(path)
            self.stamps.pop(path, None)
            self.links.pop(path, None)
            return
        self.unlisted.pop(path, None)
        watch = self._watch_of.pop(path, None)
        if watch is not None and self._watched.get(watch) == path:
            del self._watched[watch]
            if self._kernel:
                with contextlib.suppress(OSError):
                    self._kernel.rm_watch(watch)
        for child in self._children.pop(path, ()):
            self._forget(child, found)
