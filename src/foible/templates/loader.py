"""Finds a template by name, and fills it in."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from foible.config import Settings
from foible.config.sources import notice
from foible.config.trust import inside
from foible.errors import InputError

if TYPE_CHECKING:
    from pydantic_handlebars import CompiledTemplate

MAX_TEMPLATE_BYTES = 256 << 10

_SHIPPED = Path(__file__).parent
_BUILT_IN = "built-in/"
# Handlebars drops a line that holds only a block tag or a comment. The library keeps it.
_TAG_ALONE = re.compile(r"^[ \t]*(\{\{~?(?:[#/^!]|else\b)(?:(?!\{\{|\}\}).)*\}\})[ \t]*\n", re.MULTILINE)


def render(name: str | Path, data: Mapping[str, Any], settings: Settings, *, steady: bool = False) -> str:
    """The text of a template such as `built-in/compose_character`, without white space at its ends.

    `steady` is for plain JSON data that comes again each turn: the text is kept.
    """
    from pydantic_handlebars import HandlebarsError

    path = _replacement(name, settings)
    try:
        template = _compiled(path, path.stat().st_mtime_ns) if path else _shipped(str(name))
        return _filled_before(template, json.dumps(data)) if steady else template.render(dict(data)).strip()
    except (HandlebarsError, ValueError, TypeError, OverflowError, RecursionError) as error:
        # A helper lets Python's own errors through, as for `truncate name "x"`.
        raise InputError(f"the template {path or name} cannot be used: {error}") from None


@lru_cache(maxsize=256)
def _filled_before(template: "CompiledTemplate", data: str) -> str:
    return template.render(json.loads(data)).strip()


def _replacement(name: str | Path, settings: Settings) -> Path | None:
    if isinstance(name, Path):
        if not name.is_file():
            raise InputError(f"there is no template at {name}")
        return name
    for folder, path in _candidates(name, settings):
        if os.path.isfile(path):  # noqa: PTH113  (pathlib raises at a folder that this user cannot enter)
            if inside(path, folder.resolve()):
                return path
            notice(f"ignored the template {path}: it leads outside {folder}")
    return None


def _candidates(name: str, settings: Settings) -> Iterator[tuple[Path, Path]]:
    if settings.templates:
        yield settings.templates, settings.templates / f"{name}.hbs"
        yield settings.templates, settings.templates / f"{name.removeprefix(_BUILT_IN)}.hbs"
    for folder in settings.template_folders:
        yield folder, folder / f"{name}.hbs"


@cache
def _shipped(name: str) -> "CompiledTemplate":
    path = _SHIPPED / f"{name}.hbs"
    if not (path.is_file() and inside(path, _SHIPPED.resolve())):
        raise InputError(f"there is no template named {name!r}: put {name}.hbs in a templates folder")
    return _compiled(path, 0)


@lru_cache(maxsize=128)
def _compiled(path: Path, changed_at: int) -> "CompiledTemplate":
    from foible.templates.bounded import compile_bounded

    if path.stat().st_size > MAX_TEMPLATE_BYTES:
        raise InputError(f"the template {path} is larger than 256 KiB")
    return compile_bounded(_TAG_ALONE.sub(r"\1", path.read_text(encoding="utf-8-sig")))
