"""Small pieces of English that the rules' sentences are made of."""

import re
from collections import Counter
from collections.abc import Sequence

from foible.world.values import Item

_HAS_ARTICLE = re.compile(r"(the|an?|some|your|my)\s|(\S+\s)?\S+['’]s\s", re.IGNORECASE)


def the(name: str) -> str:
    """`the brass key`, but `Mother's Note` and `The Ledger` as they are."""
    return name if _HAS_ARTICLE.match(name) else f"the {name}"


def called(item: Item) -> str:
    return item.name if item.character else the(item.name)


def sentence(text: str) -> str:
    """With a capital and a full stop. Nothing stays nothing."""
    text = text.strip()
    if not text:
        return ""
    return text[0].upper() + text[1:] + ("" if text[-1] in ".!?…\"”’'。！？" else ".")


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def series(words: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def brief_list(names: Sequence[str], most: int = 20) -> str:
    """Counts what is alike, and stops before a crowd fills the screen."""
    counts = Counter(names)
    shown = list(counts.items())[:most]
    words = [name if count == 1 else f"{name} (×{count})" for name, count in shown]
    left_out = len(names) - sum(count for _, count in shown)
    return ", ".join(words) + (f" and {left_out:,} more" if left_out else "")


def opening(text: str, limit: int = 400) -> str:
    """The start of a long text, cut after a sentence where there is one."""
    text = text.strip()
    if len(text) <= limit:
        return text
    end = max(text.rfind(stop, 0, limit) for stop in (". ", ".\n", "\n\n", "。"))
    return text[: end + 1].strip() if end > 0 else text[:limit].rsplit(" ", 1)[0] + "…"
