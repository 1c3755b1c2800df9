"""A folder of code. Every path and every byte that is shown or sent comes through here."""

import os
import posixpath
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from foible.errors import InputError
from foible.review.code.git import exclude_files
from foible.review.code.ignore import Ignores, ignore_file, is_ignored
from foible.review.code.keys import holds_a_key, is_key_name
from foible.review.code.location import Location, Span, folder_of
from foible.review.code.source import Source

MAX_FILE_BYTES = 4 << 20
IGNORED = "it is ignored"
TOO_LARGE = "it is larger than 4 MiB"
_KEYS = "it may hold keys or passwords"
_NEVER_CODE = frozenset({".git", ".hg", ".svn", ".foible", "__pycache__", "node_modules", ".venv"})


class Withheld(InputError):
    """A file that is there, but is not to be shown or sent."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path} is not read: {reason}")
        self.reason = reason


class Missing(InputError):
    """No such file or folder."""


@dataclass(slots=True)
class Entry:
    path: str
    """A folder's ends in a slash."""
    withheld: str = ""
    """Why it is not read, as far as its name and kind tell."""


class Repository:
    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        if not self.root.is_dir():
            raise InputError(f"{root} is not a folder")
        self._top = top_of(self.root)
        self._below_top = "".join(f"{part}/" for part in self.root.relative_to(self._top).parts)

    def find(self, typed: str) -> str:
        """The true path of a file or folder, typed in any letter case, with its links followed."""
        path = posixpath.normpath(typed or ".")
        if path.partition("/")[0] in ("", ".."):
            raise InputError(f"{typed} is outside the repository")
        spelled = self._spelled(path)
        real = Path(os.path.realpath(self.root / spelled))
        if not real.is_relative_to(self.root):
            raise Withheld(spelled, "it leads outside the repository")
        if not real.exists():
            raise Missing(f"{spelled} is a link to nothing")
        slash = "/" if real.is_dir() else ""
        if real == self.root:
            return ""
        found = real.relative_to(self.root).as_posix()
        self.check(spelled + slash)
        if found != spelled:
            self.check(found + slash)
        return found + slash

    def check(self, path: str) -> None:
        """Refuse a path that is ignored or is named like a key file. It need not exist."""
        self._ignores_inside(path)

    def source(self, path: str) -> Source:
        """The file at a path that `find` or `walk` gave."""
        return Source(path, self.content(path))

    def content(self, path: str) -> bytes:
        try:
            with open(f"{self.root}/{path}", "rb", buffering=0, opener=_open_plainly) as file:
                if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                    screened(path, file.read(4096))
                    raise Withheld(path, TOO_LARGE)
                return screened(path, file.readall() or b"")
        except OSError as error:
            raise Withheld(path, str(error.strerror).lower()) from None

    def entries(self, folder: str) -> list[Entry]:
        return self._entries(folder, self._ignores_inside(folder))

    def walk(self, folder: str = "") -> Iterator[Entry]:
        """Every file under a folder, and each withheld folder as one entry."""
        waiting = [(folder, self._ignores_inside(folder))]
        while waiting:
            folder, ignores = waiting.pop()
            below = []
            for entry in self._entries(folder, ignores):
                if entry.withheld or not entry.path.endswith("/"):
                    yield entry
                else:
                    below.append((entry.path, self._with_own(self._below_top + entry.path, ignores)))
            waiting += reversed(below)

    def _entries(self, folder: str, ignores: Ignores) -> list[Entry]:
        try:
            with os.scandir(f"{self.root}/{folder}") as scan:
                listed = sorted(scan, key=lambda each: each.name)
        except OSError as error:
            return [Entry(folder, str(error.strerror).lower())]
        entries = []
        for each in listed:
            is_folder = each.is_dir(follow_symlinks=False)
            withheld = _why_withheld(ignores, self._below_top + folder, each.name, is_folder)
            if not (withheld or is_folder or each.is_file(follow_symlinks=False)):
                withheld = "it is a link" if each.is_symlink() else "it is not a plain file"
            entries.append(Entry(folder + each.name + "/" * is_folder, withheld))
        return entries

    def _ignores_inside(self, path: str) -> Ignores:
        if any(is_key_name(part, True) for part in self._top.parts):
            raise Withheld(path or str(self.root), _KEYS)
        ignores = tuple(rules for file in reversed(self._excludes) for rules in _read_ignores("", file))
        folder, ignores = "", self._with_own("", ignores)
        *folders, name = (self._below_top + path).split("/")
        for part in folders:
            if reason := _why_withheld(ignores, folder, part, True):
                raise Withheld(path or str(self.root), reason)
            folder += f"{part}/"
            ignores = self._with_own(folder, ignores)
        if name and (reason := _why_withheld(ignores, folder, name, False)):
            raise Withheld(path, reason)
        return ignores

    def _with_own(self, folder: str, ignores: Ignores) -> Ignores:
        return _read_ignores(folder, f"{self._top}/{folder}.gitignore") + ignores

    @cached_property
    def _excludes(self) -> list[Path]:
        return exclude_files(self._top)

    def _spelled(self, path: str) -> str:
        spelled = ""
        for part in [] if path == "." else path.split("/"):
            here = self.root / spelled
            if not Path(os.path.realpath(here)).is_relative_to(self.root):
                raise Withheld(spelled, "it leads outside the repository")
            names = [each.name for each in here.iterdir()] if here.is_dir() else []
            matches = [part] if part in names else [name for name in names if _folded(name) == _folded(part)]
            if len(matches) != 1:
                hint = f" (there are {' and '.join(sorted(matches))})" if matches else ""
                raise Missing(f"there is no {path} in the repository{hint}")
            spelled = posixpath.join(spelled, matches[0])
        return spelled


class Repositories:
    """The repositories that the user has given names."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        self.folders = folders
        self._opened: dict[str, Repository] = {}

    def __getitem__(self, name: str) -> Repository:
        name = self._known(name)
        if name not in self._opened:
            self._opened[name] = Repository(self.folders[name])
        return self._opened[name]

    def resolve(self, location: Location) -> tuple[Location, Source | None]:
        """The location as it is truly spelled, and its file if it is in one."""
        name, repository = self._known(location.repo), self[location.repo]
        path = repository.find(location.path)
        if path == folder_of(path):
            no_lines_in_a_folder(path, location.span)
            return Location(name, path), None
        source = repository.source(path)
        return Location(name, path, location.span and source.within(location.span)), source

    def _known(self, name: str) -> str:
        for known in sorted(self.folders, key=lambda known: known != name):
            if _folded(known) == _folded(name):
                return known
        others = f" Mapped now: {', '.join(self.folders)}." if self.folders else ""
        raise InputError(
            f"no folder is mapped to @{name}: start with --repo {name}=FOLDER, "
            f"or set FOIBLE_REPOS={name}=FOLDER.{others}"
        )


def top_of(folder: Path) -> Path:
    """The checkout that a folder is in. Outside one, the outermost folder with a .gitignore, or itself."""
    around = (folder, *folder.parents)
    checkouts = (each for each in around if (each / ".git").exists())
    with_ignores = (each for each in reversed(around) if (each / ".gitignore").is_file())
    return next(checkouts, None) or next(with_ignores, folder)


def screened(path: str, content: bytes) -> bytes:
    """The content, unless it is of a kind that is withheld."""
    if len(content) > MAX_FILE_BYTES:
        raise Withheld(path, TOO_LARGE)
    if b"\0" in content or content.startswith(b"%PDF-"):
        raise Withheld(path, "it is binary, or is not saved as UTF-8")
    if holds_a_key(content):
        raise Withheld(path, "it holds a private key")
    return content


def no_lines_in_a_folder(path: str, span: Span | None) -> None:
    if span:
        raise InputError(f"{path or 'the repository'} is a folder, and has no lines")


def _why_withheld(ignores: Ignores, folder: str, name: str, is_folder: bool) -> str:
    if name in _NEVER_CODE or is_ignored(ignores, folder + name, is_folder):
        return IGNORED
    return _KEYS if is_key_name(name, is_folder) else ""


def _read_ignores(folder: str, file: str | Path) -> Ignores:
    if not os.path.isfile(file):  # noqa: PTH113 (a Path for each folder would slow a search)
        return ()
    return ((folder, ignore_file(Path(file).read_text("utf-8-sig", "surrogateescape"))),)


def _open_plainly(path: str, flags: int) -> int:
    """Neither through a link put there since the path was checked, nor waiting on a pipe."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
