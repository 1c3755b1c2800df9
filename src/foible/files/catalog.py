"""The entries of a large world, kept between runs so that it reopens without parsing.

It is only ever asked about files that the scanner found, and a damaged one counts as empty.
"""

import contextlib
import hashlib
import json
from typing import Any

from foible.errors import FoibleError
from foible.files.folders import Folders
from foible.files.scanner import Stamp
from foible.files.source import Entry

_PATH = ".foible/cache/files.json"
_FORMAT = 3
"""Raise it whenever the same file would give another entry."""
_WORTH_SAVING = 50
_LARGEST = 128 * 2**20


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()


class Catalog:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        # What a file's `home` means depends on the homes allowed.
        self._header = json.dumps([_FORMAT, folders.root, folders.homes, folders.repositories]).encode()
        self._known: dict[str, Any] = {}
        self._rows: dict[str, Any] = {}
        self._misses = 0
        with contextlib.suppress(OSError, ValueError, FoibleError, RecursionError):
            digest, _, body = (folders.read(_PATH, _LARGEST) or b"").partition(b"\n")
            if digest.decode() == _digest(self._header + body) and isinstance(
                known := json.loads(body), dict
            ):
                self._known = known

    def entry(self, path: str, stamp: Stamp, content: bytes | None = None) -> Entry | None:
        """Known by its stamp, or by its content when that is given."""
        try:
            known_stamp, digest, row = self._known[path]
            if not (_digest(content) == digest if content is not None else stamp and [*stamp] == known_stamp):
                return None
            kind, id, tags, places, home, carries, listings, outside, problem, line = row
            "".join((kind, id, home, problem, *tags, *places, *carries, *outside))  # Each must be text.
            listings = tuple([(who + "", place + "") for who, place in listings]) if listings else ()
            entry = Entry(
                kind, id, (*tags,), (*places,), home, (*carries,), listings, (*outside,), problem, line + 0
            )
        except (KeyError, TypeError, ValueError):
            return None
        self._misses += bool(stamp) and content is not None
        self._rows[path] = (stamp, digest, entry)
        return entry

    def add(self, path: str, stamp: Stamp, content: bytes, entry: Entry) -> None:
        self._misses += 1
        if not entry.outside:  # Whether an outside home is there can change while the file does not.
            self._rows[path] = (stamp, _digest(content), entry)

    def save(self) -> None:
        """A world that cannot be written to does without."""
        if self._misses < _WORTH_SAVING:
            return
        body = json.dumps(self._rows, separators=(",", ":")).encode()
        with contextlib.suppress(OSError, FoibleError):
            self._folders.check_writable(_PATH)
            self._folders.write(_PATH, _digest(self._header + body).encode() + b"\n" + body)
            if not self._folders.exists(".foible/.gitignore"):
                self._folders.write(".foible/.gitignore", b"*\n")
