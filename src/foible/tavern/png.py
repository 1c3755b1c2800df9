"""The card inside a PNG. The picture itself is never decoded, so it leaves as it came."""

import base64
import struct
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from foible.errors import InputError

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MAX_CARD_BYTES = 16 << 20

_MOST_CHUNKS = 200_000
_KEYWORDS = (b"ccv3", b"chara")
"""The first one found wins."""


class _Chunk(NamedTuple):
    kind: bytes
    body: bytes

    @property
    def keyword(self) -> bytes:
        is_text = self.kind in (b"tEXt", b"zTXt", b"iTXt")
        return self.body[:80].partition(b"\0")[0].lower() if is_text else b""

    def packed(self) -> bytes:
        content = self.kind + self.body
        return struct.pack(">I", len(self.body)) + content + struct.pack(">I", zlib.crc32(content))


def card_in(png: bytes) -> bytes | None:
    """The JSON of the card."""
    chunks = {chunk.keyword: chunk for chunk in _chunks(png)}
    chunk = next((chunks[keyword] for keyword in _KEYWORDS if keyword in chunks), None)
    if chunk is None:
        return None
    try:
        text = _text_of(chunk).strip()
        return text if text.startswith(b"{") else base64.b64decode(text + b"==", altchars=b"-_")
    except (ValueError, zlib.error):
        raise InputError(f"its {chunk.keyword.decode()} chunk is broken") from None


def with_cards(png: bytes, cards: Mapping[str, bytes]) -> bytes:
    """The picture with these cards, by keyword, in place of any that it had."""
    *kept, end = (chunk for chunk in _chunks(png) if chunk.keyword not in _KEYWORDS)
    added = [_Chunk(b"tEXt", name.encode() + b"\0" + base64.b64encode(card)) for name, card in cards.items()]
    return SIGNATURE + b"".join(chunk.packed() for chunk in (*kept, *added, end))


def plain_picture(colour: bytes, width: int = 400, height: int = 600) -> bytes:
    """One colour, in the shape that card galleries expect."""
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + colour * width) * height)
    chunks = (_Chunk(b"IHDR", header), _Chunk(b"IDAT", pixels), _Chunk(b"IEND", b""))
    return SIGNATURE + b"".join(chunk.packed() for chunk in chunks)


def _chunks(png: bytes) -> Iterator[_Chunk]:
    if not png.startswith(SIGNATURE):
        raise InputError("the picture is not a PNG")
    at = len(SIGNATURE)
    for _ in range(_MOST_CHUNKS):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        if end + 4 > len(png):
            raise InputError("the PNG is cut short, or a chunk of it is broken")
        chunk = _Chunk(png[at + 4 : at + 8], png[at + 8 : end])
        if zlib.crc32(chunk.body, zlib.crc32(chunk.kind)) != int.from_bytes(png[end : end + 4]):
            raise InputError(
                f"the PNG's {chunk.kind.decode('latin-1')!r} chunk is broken: its checksum is wrong"
            )
        yield chunk
        if chunk.kind == b"IEND":
            return
        at = end + 4
    raise InputError(f"the PNG has more than {_MOST_CHUNKS:,} chunks")


def _text_of(chunk: _Chunk) -> bytes:
    rest = chunk.body.partition(b"\0")[2]
    if chunk.kind == b"tEXt":
        return rest
    if chunk.kind == b"zTXt":
        return _inflated(rest[1:])
    _language, _translated_keyword, text = rest[2:].split(b"\0", 2)
    return _inflated(text) if rest[0] else text


def _inflated(packed: bytes) -> bytes:
    """Stops at twice the limit: more than base64 needs, so what was cut is still too large to be accepted."""
    return zlib.decompressobj().decompress(packed, 2 * MAX_CARD_BYTES)
