"""File edits as the journal stores them, and as they add up along a route."""

import struct
import zlib
from collections.abc import Iterable, Iterator

from foible.errors import InputError
from foible.files.store import FileEdit

_HEADER = struct.Struct("<IiiI")
_ABSENT = -1
_LARGEST_TURN = 1 << 30


def pack(edits: Iterable[FileEdit]) -> bytes:
    """Each path with the whole of its new bytes, and its old bytes from where they first differ."""
    parts = []
    for edit in edits:
        path, old, new = edit.path.encode(errors="surrogateescape"), edit.before or b"", edit.after or b""
        shared = _shared_start(old, new)
        old_size = _ABSENT if edit.before is None else len(old) - shared
        new_size = _ABSENT if edit.after is None else len(new)
        parts += [_HEADER.pack(len(path), old_size, new_size, shared), path, old[shared:], new]
    return zlib.compress(b"".join(parts), 1) if parts else b""


def unpack(packed: bytes) -> Iterator[FileEdit]:
    try:
        data, at = zlib.decompressobj().decompress(packed, _LARGEST_TURN), 0
        while at < len(data):
            path_size, old_size, new_size, shared = _HEADER.unpack_from(data, at)
            path_at = at + _HEADER.size
            old_at = path_at + path_size
            new_at = old_at + max(old_size, 0)
            at = new_at + max(new_size, 0)
            new = data[new_at:at]
            yield FileEdit(
                data[path_at:old_at].decode(errors="surrogateescape"),
                None if old_size == _ABSENT else new[:shared] + data[old_at:new_at],
                None if new_size == _ABSENT else new,
            )
    except (zlib.error, struct.error) as error:
        raise InputError("the journal is damaged: a turn's edits cannot be read") from error


def reverse(edits: Iterable[FileEdit]) -> Iterator[FileEdit]:
    return (FileEdit(edit.path, edit.after, edit.before) for edit in edits)


def combine(edits: Iterable[FileEdit]) -> list[FileEdit]:
    """One edit for each file, from its first state to its last."""
    net: dict[str, FileEdit] = {}
    for edit in edits:
        first = net.get(edit.path, edit)
        net[edit.path] = FileEdit(edit.path, first.before, edit.after)
    return [edit for edit in net.values() if edit.before != edit.after]


def _shared_start(old: bytes, new: bytes) -> int:
    size = min(len(old), len(new))
    difference = int.from_bytes(old[:size]) ^ int.from_bytes(new[:size])
    return size - (difference.bit_length() + 7) // 8
