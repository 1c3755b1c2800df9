"""What a character keeps to itself, judged by the name of the field that holds it."""

import re
from functools import lru_cache

_SECRET = re.compile(r"secret|\bhid|truth|confess|guilt|shame|\blies?\b|秘密", re.IGNORECASE)
_PRIVATE = re.compile(
    r"\b(?:private|privately|self|inner|true|really|confidential|concealed|spoilers?|dm|gm|fears?|thoughts?"
    r"|diary|journal|memory|memories)\b",
    re.IGNORECASE,
)


def names_a_secret(label: str) -> bool:
    """The character will not tell it."""
    return _SECRET.search(label.replace("_", " ")) is not None


@lru_cache(maxsize=1 << 12)
def is_private(label: str) -> bool:
    """Nobody sees it by looking, and an exported card leaves it out."""
    return names_a_secret(label) or _PRIVATE.search(label.replace("_", " ")) is not None
