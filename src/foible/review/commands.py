"""The commands about code and parties. Every line of a game passes here, so this imports little."""

import re
from typing import TYPE_CHECKING

from foible.review.code.location import LINES, is_code
from foible.review.desk import Desk

if TYPE_CHECKING:
    from foible.files.store import Draft
    from foible.world.outcome import Outcome

__all__ = ["HELP", "Desk", "claims", "perform_party"]

HELP = (
    ("summon ID, ID", "Form a party of characters or shipped experts. `dismiss ID` sends one back."),
    ("go to @REPO/PATH", "Take the party into code. `leave code` returns to the rooms."),
    ("enter NAME", "In code: open a folder, file or definition. `back` retraces a step."),
    ("look at lines A-B", "In code: read those lines."),
    ('search for "WORDS"', "In code: search the repository."),
    ("follow import NAME", "In code: go to where it is defined."),
    ("party: review [PATH]", "Hear every member's findings. Also `party: focus on lines A-B`."),
    ("party: gather here", "Bring every member to you."),
)

_LONGEST_COMMAND = 2000
_PARTY = r"party ?[:：] ?"
# Each form is a verb, its pattern, and whether it is a command only once the player is in code.
_FORMS = (
    ("summon", r"summon (.+)", False),
    ("dismiss", r"dismiss (.+)", False),
    ("where", r"where(?: is| are| am|['’]s) (.+?) ?[?？]*", False),
    ("review", rf"{_PARTY}(?:review|focus on|focus)(?: (.+))?", False),
    ("gather", rf"{_PARTY}gather(?: here)?[.!]?", False),
    ("disband", rf"{_PARTY}(?:dismiss|disband)[.!]?", False),
    ("roster", rf"party|{_PARTY}(?:list|who)?", False),
    ("go", r"(?:go to|goto|go|enter|look at) [\"'`]?(@.+?)[\"'`]?", False),
    ("lines", rf"look at lines? ({LINES})\.?", False),
    ("follow", r"follow import (.+)", False),
    ("back", r"(?:go )?back\.?", True),
    ("leave", r"(?:leave|exit)(?: the)? code\.?|leave|go out", True),
    ("look", r"l|look(?: around| here)?\.?", True),
    ("up", r"(?:go )?up", True),
    ("go", r"(?:go (?:back to|into|through|to)|walk to|goto|go|walk|climb|enter) (.+)", True),
    ("glance", r"look at (.+)", True),
    ("search", r"search (?:for )?(.+)", True),
    ("puzzled", rf"{_PARTY}(.+)", False),
)
_FIRST_WORD = re.compile(
    r"\s*(?:summon|dismiss|where|party|go|goto|walk|climb|enter|l|look|follow|back|leave|exit|up|search)\b",
    re.IGNORECASE,
)


def claims(line: str) -> bool:
    """Whether the line may be about code or a party. `perform_party` has the last word."""
    return bool(_FIRST_WORD.match(line)) and len(line) <= _LONGEST_COMMAND


async def perform_party(draft: "Draft", player: str, line: str, desk: Desk) -> "Outcome | None":
    """None if the line is for the ordinary game. The caller applies the outcome's changes."""
    actor = draft.character(player)
    if actor is None or not claims(line):
        return None
    if (command := _read(line, in_code=is_code(actor.place.room))) is None:
        return None
    from foible.review.verbs import perform

    return await perform(*command, draft, actor, desk)


def _read(line: str, *, in_code: bool) -> tuple[str, str] | None:
    """A verb and the words that go with it."""
    # Spaces count only inside quotes.
    line = re.sub(r'("[^"]*")|\s+', lambda found: found[1] or " ", line.strip())
    for verb, pattern, needs_code in _FORMS:
        if (in_code or not needs_code) and (found := re.fullmatch(pattern, line, re.IGNORECASE)):
            return verb, "".join(found.groups(""))
    return None
