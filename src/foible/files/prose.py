"""Turns an author's nested fields into sentences, without what is meant for machines."""

import re
from collections.abc import Iterator
from functools import lru_cache

from foible.files.fields import key_name
from foible.files.paths import looks_like_path
from foible.world.secrecy import is_private

_MACHINE = re.compile(
    r"(?:^|_)(?:js|py|refs?|urls?|ids?|emojis?|schema|protocols?|params|parameters|api|regex|yaml|git|k_lines"
    r"|see_also|score_if|tags|inherits|metadata|invoke)(?:_|$)"
    r"|^(?:code|script|paths?|files?|links?|templates?|prompts?|images?|version|tier|meta|methods|mechanics"
    r"|commands|generate|instances?|instance_pattern|defaults)$"
)
_CODE = re.compile(r"```|=>|:=|\{\{|\$\{|\bfunction\s*\(|\b(?:const|let|var) \w+ =|[;{]\s*+}|^https?://\S+$")
_DRAWING = re.compile(r"[\u2500-\u259f]+|[-=*_~#]{4,}")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_ENDS_SENTENCE = tuple('.!?…。！？"”:;')


@lru_cache(maxsize=1 << 12)
def is_for_machines(key: str) -> bool:
    return bool(_MACHINE.search(key_name(key)))


def label(key: str) -> str:
    return key.replace("_", " ").strip()


def sentence(written: str) -> str:
    """On one line. Empty for a path, code or a drawing."""
    is_path = looks_like_path(written.strip()) and (written.count("/") > 1 or "." in written)
    if (is_path and any(map(str.isalpha, written))) or _CODE.search(written):
        return ""
    return " ".join(_DRAWING.sub(" ", written).split()) if _LETTER_OR_DIGIT.search(written) else ""


def prose(value: object, *, public: bool = False) -> str:
    """With `public`, a part that is private by its name is left out."""
    if isinstance(value, str):
        return sentence(value)
    if isinstance(value, dict | list):
        *earlier, last = list(phrases(value, public=public)) or [""]
        return "".join(part + (" " if part.endswith(_ENDS_SENTENCE) else "; ") for part in earlier) + last
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def phrases(value: object, *, public: bool = False) -> Iterator[str]:
    """One for each entry of a mapping or list."""
    if isinstance(value, dict):
        for key, item in value.items():
            if (
                not is_for_machines(key)
                and not (public and is_private(key))
                and (said := prose(item, public=public))
            ):
                yield f"{label(key)}: {said}"
    else:
        yield from filter(
            None, (prose(item, public=public) for item in (value if isinstance(value, list) else [value]))
        )


def shown(value: object) -> str:
    """For anyone to read. A plain text stays as it was written."""
    return value.strip() if isinstance(value, str) else prose(value, public=True)
