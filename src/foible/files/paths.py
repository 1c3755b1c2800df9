"""Arithmetic on the paths that name a world's files. Nothing here touches the disk."""

import posixpath
import unicodedata
from functools import lru_cache

from foible.files import limits

GITHUB = "github:"
ROOT_ROOM = "./"
NO_PLACE = "nowhere"
VISITORS = ".foible/visitors/"
SPARE_CLOCK = ".foible/clock.yml"
"""Keeps the time while ADVENTURE.yml is broken, since a broken file is never written."""


def is_yaml(path: str) -> bool:
    return path[-5:].lower().endswith((".yml", ".yaml"))


def is_outside(path: str) -> bool:
    return path.startswith(("../", GITHUB)) or path == ".."


def folder(path: str) -> str:
    """With its slash. Empty for the world's root."""
    return path[: path.rfind("/") + 1]


def parent(directory: str) -> str:
    return folder(directory[:-1])


@lru_cache(maxsize=1 << 12)
def stem(path: str) -> str:
    name = path.rstrip("/").rpartition("/")[2]
    return name.rpartition(".")[0] if is_yaml(name) else name


@lru_cache(maxsize=1 << 12)
def owns_folder(path: str) -> bool:
    return stem(path).lower() == "character"


def join(directory: str, written: str) -> str:
    return posixpath.normpath(directory + written.replace("\\", "/").lstrip("/"))


def relative(path: str, directory: str) -> str:
    """How a file in `directory` refers to `path`."""
    if is_outside(path) or is_outside(directory):
        return "./" + path.removeprefix(directory) if path.startswith(directory) else path
    found = posixpath.relpath(f"/{path}", f"/{directory}")
    return found if found.startswith("../") else f"./{found}"


@lru_cache(maxsize=1 << 12)
def key(path: str) -> str:
    """What every spelling of a path shares: no letter case, suffix, ROOM.yml or CHARACTER.yml."""
    plain = (path if path.isascii() else unicodedata.normalize("NFC", path)).casefold().rstrip("/")
    if is_yaml(plain):
        plain = plain.rpartition(".")[0]
        directory, _, name = plain.rpartition("/")
        if name in ("character", "room"):
            return directory or "."
    return plain or "."


def looks_like_path(written: str) -> bool:
    bare = written.partition("#")[0]
    return "\n" not in bare and (is_yaml(bare) or (("/" in bare or "\\" in bare) and " " not in bare))


@lru_cache(maxsize=1 << 14)
def readings(written: str, directory: str, *, file_first: bool = False) -> tuple[str, ...]:
    """The keys that a written path may mean: from the world, from the file, then from a repository."""
    written = written.partition("#")[0].strip().replace("\\", "/")
    if not written or len(written) > limits.PATH_CHARACTERS or "\n" in written:
        return ()
    if written.startswith(GITHUB):
        return (key(posixpath.normpath(written)),)
    from_world, from_file = key(join("", written)), key(join(directory, written))
    found = [from_file, from_world] if file_first or written.startswith(".") else [from_world, from_file]
    if not is_outside(from_world):
        steps = from_world.split("/")
        if len(steps) > 1 and steps[-2] == stem(directory).casefold():
            found.append(key(directory + steps[-1]))  # Written by another world that shares this folder.
        if len(steps) > 2:
            found += ["/".join(steps[start:]) for start in range(1, min(len(steps), 8))]
    return tuple(dict.fromkeys(found))
