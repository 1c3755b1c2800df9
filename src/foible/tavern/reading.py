"""Turns the bytes of any card or lorebook into one shape. The content decides, never the file's name."""

import base64
import io
import json
import re
import warnings
from dataclasses import dataclass
from typing import Any

from foible.errors import InputError
from foible.tavern import charx, png
from foible.tavern.fields import Json, table, text
from foible.tavern.lorebook import written_entries

MAX_FILE_BYTES = 128 << 20
MAX_YAML_BYTES = 1 << 20
MAX_NAME_LENGTH = 200

V1_FIELDS = ("name", "description", "personality", "scenario", "first_mes", "mes_example")
V2_DEFAULTS: Json = {
    "creator_notes": "",
    "system_prompt": "",
    "post_history_instructions": "",
    "alternate_greetings": [],
    "character_book": None,
    "tags": [],
    "creator": "",
    "character_version": "",
    "extensions": {},
}

_MOST_PIXELS = 40_000_000
_DEEPEST_NESTING = 64
_OLDER_NAMES = {
    "name": ("char_name",),
    "description": ("char_persona", "context"),
    "scenario": ("world_scenario",),
    "first_mes": ("char_greeting", "greeting"),
    "mes_example": ("example_dialogue",),
}
_OLDER_SPELLINGS = {name for names in _OLDER_NAMES.values() for name in names}
_ALWAYS_TEXT = {
    *V1_FIELDS,
    *(name for name, default in V2_DEFAULTS.items() if default == ""),
    *_OLDER_SPELLINGS,
    *("nickname", "spec_version", "content", "comment", "key", "keys"),
}
_FLAG_OR_NUMBER = re.compile(
    r"(?P<bool>[Tt]rue|[Ff]alse)|(?P<int>0|-?[1-9]\d{0,17})|(?P<float>-?\d{1,17}\.\d+)", re.ASCII
)
_PICTURE = re.compile(rb"\xff\xd8\xff|GIF8|RIFF....WEBP", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Card:
    written: Json
    """All that the file held, with the card's fields gathered under `data`."""
    picture: bytes | None = None
    """A PNG with no card in it."""

    @property
    def data(self) -> Json:
        return table(self.written.get("data"))


@dataclass(frozen=True, slots=True)
class Lorebook:
    written: Json


def read(content: bytes) -> Card | Lorebook:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"it is larger than {MAX_FILE_BYTES >> 20} MiB")
    if not content.strip():
        raise InputError("it is empty")
    is_png = content.startswith(png.SIGNATURE)
    if is_png and (found := png.card_in(content)) is not None:
        return _understood(_json(found), png.with_cards(content, {}))
    if charx.is_archive(content):
        return _from_archive(charx.Archive(content))
    if is_png or _PICTURE.match(content):
        raise InputError(
            "it is a picture with no card in it (many sites strip the card: get the original file)"
        )
    is_json = content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"[", b"//"))
    return _understood(_json(content) if is_json else _yaml(content))


def _from_archive(archive: charx.Archive) -> Card | Lorebook:
    found = archive.read("card.json", png.MAX_CARD_BYTES)
    if found is None:
        raise InputError("the archive has no card.json")
    written = _json(found)
    scheme, _, path = _icon(table(written)).partition("://")
    icon = archive.read(path, MAX_FILE_BYTES) if scheme.lower() in ("embeded", "embedded") else None
    cover = (
        archive.cover if archive.cover.startswith(png.SIGNATURE) or _PICTURE.match(archive.cover) else None
    )
    picture = icon or cover
    return _understood(written, _as_png(picture) if picture else None)


def _understood(parsed: object, picture: bytes | None = None) -> Card | Lorebook:
    written = table(parsed)
    data = table(written.get("data"))
    book = data if "entries" in data else written
    if "entries" in book and "first_mes" not in book:
        if not written_entries(book):
            raise InputError("it is a lorebook with no entries")
        return Lorebook(book)
    if not any(name in data for name in V1_FIELDS):
        if not written.keys() & {*V1_FIELDS[1:], *_OLDER_SPELLINGS}:
            raise InputError("it is not a character card or a lorebook")
        data |= {name: written[name] for name in V2_DEFAULTS if name in written}
    for field in V1_FIELDS:
        spellings = (
            data.get(field),
            *(written.get(name) or None for name in (field, *_OLDER_NAMES.get(field, ()))),
        )
        data[field] = next((value for value in spellings if value is not None), "")
    if not 0 < len(text(data["name"])) <= MAX_NAME_LENGTH:
        raise InputError(f"the card needs a name, of up to {MAX_NAME_LENGTH} characters")
    return Card({**written, "data": data}, picture or _inline_picture(_icon(written)))


def _json(content: bytes) -> Any:
    if len(content) > png.MAX_CARD_BYTES:
        raise InputError(f"its JSON is larger than {png.MAX_CARD_BYTES >> 20} MiB")
    try:
        return _shallow(json.loads(content, strict=False, parse_constant=lambda _: None))
    except (ValueError, RecursionError) as error:
        raise InputError(f"its JSON is broken: {error}") from None


def _shallow(value: Any) -> Any:
    """Refused here, what is nested too deeply cannot overflow the stack of whoever writes it later."""
    level: list[Any] = [[value]]
    for _ in range(_DEEPEST_NESTING):
        parts = (part for each in level for part in (each.values() if isinstance(each, dict) else each))
        if not (level := [part for part in parts if isinstance(part, dict | list)]):
            return value
    raise ValueError(f"it is nested more than {_DEEPEST_NESTING} deep")


def _yaml(content: bytes) -> Any:
    import yaml

    class Loader(yaml.SafeLoader):
        """YAML's guesses are off, so that a character can be called No, or 007."""

        yaml_implicit_resolvers = {  # noqa: RUF012
            first: [pair for pair in resolvers if pair[0].endswith(":null")]
            for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
        }

        def compose_node(self, parent: Any, index: Any) -> Any:
            if self.check_event(yaml.AliasEvent):
                raise yaml.YAMLError("aliases (*name) are not allowed; put the text in quotes")
            node: Any = super().compose_node(parent, index)
            is_setting = isinstance(index, yaml.ScalarNode) and index.value not in _ALWAYS_TEXT
            plain = node.value if isinstance(node, yaml.ScalarNode) and not node.style else ""
            if is_setting and (found := _FLAG_OR_NUMBER.fullmatch(plain)):
                node.tag = f"tag:yaml.org,2002:{found.lastgroup}"
            return node

    if len(content) > MAX_YAML_BYTES:
        raise InputError(f"it is not a PNG, CHARX or JSON, and YAML may have {MAX_YAML_BYTES >> 20} MiB")
    try:
        return _json(json.dumps(yaml.load(content, Loader), default=str).encode())
    except (yaml.YAMLError, RecursionError, ValueError, TypeError) as error:
        why = " ".join(str(getattr(error, "problem", None) or error).split())
        line = f" on line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(f"it is not a PNG, CHARX or JSON, nor valid YAML: {why}{line}") from None


def _icon(written: Json) -> str:
    assets = table(written.get("data")).get("assets")
    icons = [
        each for each in map(table, assets if isinstance(assets, list) else ()) if each.get("type") == "icon"
    ]
    return text(min(icons, key=lambda icon: icon.get("name") != "main", default={}).get("uri"))


def _inline_picture(uri: str) -> bytes | None:
    """An address on the web is never fetched."""
    kind, _, encoded = uri.partition(";base64,")
    if not kind.startswith("data:"):
        return None
    try:
        picture = base64.b64decode(encoded + "==")
    except ValueError:
        raise InputError("the card's picture is not valid base64") from None
    return _as_png(picture)


def _as_png(picture: bytes) -> bytes:
    if picture.startswith(png.SIGNATURE):
        return png.with_cards(picture, {})
    from PIL import Image, UnidentifiedImageError

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture), formats=("JPEG", "WEBP", "GIF", "AVIF", "BMP")) as image,
        ):
            if image.width * image.height > _MOST_PIXELS:
                raise ValueError(f"it has more than {_MOST_PIXELS:,} pixels")
            converted = io.BytesIO()
            image.convert("RGBA" if image.has_transparency_data else "RGB").save(converted, "PNG")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        why = "its format is unknown" if isinstance(error, UnidentifiedImageError) else error
        raise InputError(f"the card's picture cannot be read: {why}") from None
    return converted.getvalue()
