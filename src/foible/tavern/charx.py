"""A CHARX: a zip that holds card.json and its assets. Nothing in it is ever unpacked to disk."""

import io
import re
import zipfile
import zlib

from foible.errors import InputError

_MOST_MEMBERS = 20_000
_MOST_BYTES_UNPACKED = 512 << 20
_HIGHEST_RATIO = 200
_SMALL_ENOUGH_TO_IGNORE_THE_RATIO = 4 << 20
_CLIMBS_OUT = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)")
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") or b"PK\x05\x06" in data[-(1 << 16) - 22 :]


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > _MOST_MEMBERS:
            raise InputError(f"the archive has more than {_MOST_MEMBERS:,} files")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS as error:
            raise InputError(f"the archive is broken: {error}") from None
        members = self._zip.infolist()
        for member in members:
            _stays_inside(member.filename)
        unpacked = sum(member.file_size for member in members)
        allowed = max(
            _SMALL_ENOUGH_TO_IGNORE_THE_RATIO, min(_MOST_BYTES_UNPACKED, len(data) * _HIGHEST_RATIO)
        )
        if unpacked > allowed:
            raise InputError(
                f"the archive would unpack to {unpacked >> 20:,} MiB, which looks like a zip bomb"
            )
        self._members = {member.filename.lower(): member for member in members}
        self.cover = data[: max(0, min((member.header_offset for member in members), default=0))]
        """The picture that the zip was appended to, if any."""

    def read(self, name: str, limit: int) -> bytes | None:
        member = self._members.get(_stays_inside(name).lower())
        if member is None:
            return None
        if member.file_size > limit:
            raise InputError(f"{name!r} in the archive is larger than {limit >> 20} MiB")
        # zipfile puts no bound on what the other methods unpack in one step.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name!r} in the archive is not packed with deflate")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _FAULTS as error:
            raise InputError(f"{name!r} in the archive is broken: {error}") from None


def _stays_inside(name: str) -> str:
    if _CLIMBS_OUT.search(name):
        raise InputError(f"the path {name[:200]!r} climbs out of the archive")
    return name
