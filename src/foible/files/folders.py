"""The only door to the disk: the world's folder, and the outside homes that the user allowed."""

import contextlib
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from foible.errors import FoibleError, InputError
from foible.files import limits, paths
from foible.files.github import clone_folder, repository_of

# These run several times a command, where pathlib would cost more than the system calls.
# ruff: noqa: PTH101, PTH103, PTH105, PTH106, PTH108, PTH111, PTH114, PTH116, PTH118, PTH120, PTH206

_FORBIDDEN = re.compile(r"(?:^|/)(?:\.git[. ]*|git~1|\.{0,2})(?:/|$)|[\\\0]", re.IGNORECASE)
_CLIMB = re.compile(r"(?:\.\./)*")
_BINARY = getattr(os, "O_BINARY", 0)
_READ = os.O_RDONLY | _BINARY | getattr(os, "O_NONBLOCK", 0)
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY


class Outside(InputError):
    """A path leaves the world and the allowed homes."""


class Folders:
    def __init__(self, root: Path, homes: Iterable[str | Path]) -> None:
        self.root = os.path.realpath(root)
        named = [str(home) for home in homes]
        self.repositories = sorted({repository_of(home) for home in named if home.startswith(paths.GITHUB)})
        self.homes = [
            os.path.realpath(os.path.expanduser(home)) for home in named if not home.startswith(paths.GITHUB)
        ]
        self._allowed = (
            self.root,
            *self.homes,
            *(os.path.realpath(clone_folder(r)) for r in self.repositories),
        )

    def locate(self, path: str) -> str:
        """The real place of a file or folder, links followed."""
        path = path.removesuffix("/")
        if not path:
            return self.root
        start, rest, suspect = self.root, path, False
        if path.startswith(paths.GITHUB):
            if repository_of(path) not in self.repositories:
                raise self._outside(path)
            start, rest = str(clone_folder(repository_of(path))), "/".join(path.split("/")[2:])
            suspect = True
        elif climb := _CLIMB.match(path)[0]:  # type: ignore[index]
            start, rest, suspect = os.path.join(start, climb), path[len(climb) :], True
        if (rest and _FORBIDDEN.search(rest)) or len(path) > limits.PATH_CHARACTERS:
            raise self._outside(path)
        if not suspect and os.name == "posix" and not _crosses_link(start, rest):
            return f"{start}/{rest}"
        real = os.path.realpath(os.path.join(start, rest))
        base = self._base_of(real)
        if base is None or ".git" in real[len(base) :].lower().split(os.sep):
            raise self._outside(path)
        return real

    def allows(self, path: str) -> bool:
        try:
            self.locate(path)
        except InputError:
            return False
        return True

    def name_of(self, real: str) -> str:
        """The path by which the world knows a place on disk."""
        return os.path.relpath(real, self.root).replace(os.sep, "/")

    def home_named(self, written: str, directory: str) -> str | None:
        """The outside path that a `home:` names, allowed or not. None for one in the world."""
        if written.startswith(paths.GITHUB):
            return written.rstrip("/")
        if "\0" in written or len(written) > limits.PATH_CHARACTERS:
            return None
        if written.startswith(("/", "~/")):
            # People also write `/characters/jon/` for a path from the world's root.
            if written.startswith("/") and os.path.lexists(self.root + written):
                return None
            found = self.name_of(os.path.expanduser(written))
            return found if paths.is_outside(found) else None
        readings = [paths.join(directory, written), paths.join("", written)]
        if not paths.is_outside(readings[1]):
            return None
        if not paths.is_outside(readings[0]) and os.path.lexists(os.path.join(self.root, readings[0])):
            return None
        outside = [self.name_of(os.path.join(self.root, one)) for one in readings if paths.is_outside(one)]
        outside = [one for one in outside if paths.is_outside(one)]
        return next(
            (one for one in outside if self.allows(one) and self.exists(one)),
            outside[-1] if outside else None,
        )

    def exists(self, path: str) -> bool:
        return os.path.lexists(self.locate(path)) or os.path.islink(os.path.join(self.root, path))

    def read(self, path: str, limit: int = limits.RAW_FILE_BYTES) -> bytes | None:
        try:
            descriptor = os.open(self.locate(path), _READ)
        except (FileNotFoundError, NotADirectoryError):
            return None
        try:
            found = os.fstat(descriptor)
            if not stat.S_ISREG(found.st_mode):
                raise InputError(f"{path} is not a plain file. Move it away.")
            if found.st_size > limit:
                raise InputError(f"{path} is over the limit of {limit // 2**20} MB. Split it.")
            content = os.read(descriptor, found.st_size + 1)
            while len(content) != found.st_size and (more := os.read(descriptor, 1 << 16)):
                content += more
            return content
        finally:
            os.close(descriptor)

    def check_writable(self, path: str) -> None:
        real = self.locate(path)
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            mode = os.stat(real).st_mode
            if not stat.S_ISREG(mode):
                raise FoibleError(f"{path} is not a plain file, so it cannot be written. Move it away.")
            if not mode & 0o222 or not os.access(real, os.W_OK):
                raise FoibleError(f"{path} is read-only. Make it writable, or play a copy of the world.")
        directory = os.path.dirname(real)
        while (found := _status(directory)) is None:
            directory = os.path.dirname(directory)
        if not stat.S_ISDIR(found.st_mode):
            raise FoibleError(
                f"{path} cannot be made, since {self.name_of(directory)} is a file. Move it away."
            )
        if not found.st_mode & 0o222 or not os.access(directory, os.W_OK | os.X_OK):
            raise FoibleError(
                f"The folder of {path} is read-only. Make it writable, or play a copy of the world."
            )

    def write(self, path: str, content: bytes) -> None:
        """A reader sees the old file or the new one, never a part."""
        real = self.locate(path)
        directory, name = os.path.split(real)
        # One name for each file, so that the write which repeats an interrupted one clears it away.
        temporary = f"{directory}/.{name[:60]}.foible-tmp"
        old = _status(real)
        try:
            descriptor = os.open(temporary, _CREATE, 0o666)
        except (FileNotFoundError, FileExistsError):
            os.makedirs(directory, exist_ok=True)
            _unlink(temporary)
            descriptor = os.open(temporary, _CREATE, 0o666)
        try:
            try:
                rest = memoryview(content)
                while rest:
                    rest = rest[os.write(descriptor, rest) :]
            finally:
                os.close(descriptor)
            if old:
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
            os.replace(temporary, real)
        except BaseException:
            _unlink(temporary)
            raise

    def remove(self, path: str) -> None:
        """With the folders that this leaves empty."""
        _unlink(self.locate(path))
        self.sweep(path)

    def sweep(self, path: str) -> None:
        """Clear away what an interrupted write of this file may have left."""
        directory, name = os.path.split(self.locate(path))
        _unlink(f"{directory}/.{name[:60]}.foible-tmp")
        with contextlib.suppress(OSError):
            while directory not in self._allowed:
                with contextlib.suppress(FileNotFoundError):
                    os.rmdir(directory)
                directory = os.path.dirname(directory)

    def _base_of(self, real: str) -> str | None:
        return next(
            (base for base in self._allowed if (real + os.sep).startswith(os.path.join(base, ""))), None
        )

    def _outside(self, path: str) -> Outside:
        return Outside(f"{path[:200]} is not in the world, nor in a home that you allowed.")


def _crosses_link(start: str, rest: str) -> bool:
    try:
        for step in rest.split("/"):
            start = f"{start}/{step}"
            if stat.S_ISLNK(os.lstat(start).st_mode):
                return True
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True
    return False


def _status(real: str) -> os.stat_result | None:
    try:
        return os.stat(real)
    except (FileNotFoundError, NotADirectoryError):
        return None


def _unlink(real: str) -> None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        os.unlink(real)
