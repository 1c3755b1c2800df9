"""File edits as the journal stores them, and as they add up along a route."""

import struct
import zlib
from collections.abc import Iterable, Iterator

from foible.errors import ConflictError, InputError
from foible.files import paths
from foible.files.store import FileEdit
from foible.history.damage import Damaged

_HEADER = struct.Struct("<IiiI")
_ABSENT = -1
LARGEST_TURN = 256 * 2**20
"""Of the files that one turn changes, before and after."""


class EditedSince(ConflictError):
    def __init__(self, path: str) -> None:
        super().__init__(f"{path} has been edited since that turn, and going back would lose the edit")


def pack(edits: Iterable[FileEdit]) -> bytes:
    """Each path with the whole of its new bytes, and its old bytes from where they first differ."""
    parts = []
    for edit in edits:
        if not _may_be_edited(edit.path):
            raise InputError(f"{edit.path} is not among the world's own files, so a turn cannot change it")
        path, old, new = edit.path.encode(errors="surrogateescape"), edit.before or b"", edit.after or b""
        shared = _shared_start(old, new)
        old_size = _ABSENT if edit.before is None else len(old) - shared
        new_size = _ABSENT if edit.after is None else len(new)
        parts += [_HEADER.pack(len(path), old_size, new_size, shared), path, old[shared:], new]
    if sum(map(len, parts)) > LARGEST_TURN:
        raise InputError(f"one turn may change {LARGEST_TURN // 2**20} MB of files; do it in parts")
    return zlib.compress(b"".join(parts), 1) if parts else b""


def unpack(packed: bytes) -> Iterator[FileEdit]:
    try:
        data, at = _inflated(packed), 0
        while at < len(data):
            path_size, old_size, new_size, shared = _HEADER.unpack_from(data, at)
            path_at = at + _HEADER.size
            old_at = path_at + path_size
            new_at = old_at + max(old_size, 0)
            at = new_at + max(new_size, 0)
            path, new = data[path_at:old_at].decode(errors="surrogateescape"), data[new_at:at]
            if at > len(data) or not _may_be_edited(path):
                raise Damaged("a turn edits a file that no turn can")
            yield FileEdit(
                path,
                None if old_size == _ABSENT else new[:shared] + data[old_at:new_at],
                None if new_size == _ABSENT else new,
            )
    except (zlib.error, struct.error) as error:
        raise Damaged("a turn's edits cannot be read") from error


def reverse(edits: Iterable[FileEdit]) -> Iterator[FileEdit]:
    return (FileEdit(edit.path, edit.after, edit.before) for edit in edits)


def combine(edits: Iterable[FileEdit]) -> list[FileEdit]:
    """One edit for each file, from its first state to its last."""
    net: dict[str, FileEdit] = {}
    for edit in edits:
        first = net.get(edit.path, edit)
        net[edit.path] = FileEdit(edit.path, first.before, edit.after)
    return [edit for edit in net.values() if edit.before != edit.after]


def unbroken(edits: Iterable[FileEdit]) -> Iterator[FileEdit]:
    """Refuses at a file that was edited by hand between two of them."""
    latest: dict[str, bytes | None] = {}
    for edit in edits:
        if latest.get(edit.path, edit.before) != edit.before:
            raise EditedSince(edit.path)
        latest[edit.path] = edit.after
        yield edit


def _inflated(packed: bytes) -> bytes:
    stream = zlib.decompressobj()
    data = stream.decompress(packed, LARGEST_TURN + 1)
    if packed and not stream.eof:
        raise zlib.error("cut short, or too large")
    return data


def _may_be_edited(path: str) -> bool:
    """In a home outside the world, and beside the journal, turns write YAML and nothing else."""
    if paths.is_outside(path) or path.lower().startswith(".foible"):
        return paths.is_yaml(path) and "/." not in path.lstrip("./")
    return bool(path)


def _shared_start(old: bytes, new: bytes) -> int:
    size = min(len(old), len(new))
    difference = int.from_bytes(old[:size]) ^ int.from_bytes(new[:size])
    return size - (difference.bit_length() + 7) // 8
