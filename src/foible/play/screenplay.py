"""A story as Markdown, for a writer to read."""

import re
from collections.abc import Iterable

from foible.history.records import Entry
from foible.play.rewinding import passages

_MARKUP = re.compile(r"([\\`*_\[\]<>#|~&])")


def as_markdown(title: str, entries: Iterable[Entry]) -> str:
    blocks = [f"# {_plain(title)}"]
    for entry in entries:
        if entry.command != "scene" and not entry.details.get("outside"):
            blocks.append(f"> {_plain(entry.command)}")
        for passage in passages(entry):
            text = _plain(passage.text)
            blocks.append(f"**{_plain(passage.name)}:** {text}" if passage.speaker else f"*{text}*")
    return "\n\n".join(blocks) + "\n"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))
