"""Finds the turn that a client's history leads to.

A client sends no chat id, so each turn is marked with digests of its words. A reply counts only once a later
history holds it: a swipe is one more child of the same turn, and the others are never heard of again.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate, islice
from typing import Any, NamedTuple

from foible.chat.transcript import Step
from foible.dialogue.wording import one_line
from foible.errors import ConflictError
from foible.history import queries
from foible.history.journal import Journal

_MOST_RIVALS = 2000
"""Of the turns with the very same words, so many of the latest are considered."""
_MOST_COMPARED = 20
_NO_LETTERS = re.compile(r"[\W_]+")


class Found(NamedTuple):
    turn: int
    steps: int
    """How many steps of the history have been played by then."""


class Marks:
    """The marks of one character's chats with one user, for the time of one request."""

    def __init__(self, journal: Journal, *owners: str) -> None:
        self._journal = journal
        self._owners = _digest(*owners)
        self._start: int | None = None
        """Where a new chat begins. The files may be showing an older chat there."""

    def leave(self, step: Step, parent: int, deeds_told: Sequence[str]) -> tuple[str, list[str]]:
        """The digest of the whole chat up to a new turn, and all the marks for that turn."""
        before = self.notes(parent)
        chain = _digest(before.get("chain", self._owners), self._whole(step))
        marks = [chain, self._whole(step), self._heard(step), self._sibling(step, parent)]
        if step.heard or before:  # A greeting is in the middle of no chat.
            marks.append(self._reply(step))
        return chain, marks + [self._deed(text) for text in deeds_told]

    def notes(self, turn: int) -> dict[str, Any]:
        """What a turn of one of these chats keeps for the next. Any other turn gives nothing."""
        notes = self._details(turn).get("chat", {})
        return notes if notes.get("owners") == self._owners and turn != self._start else {}

    def signed(self, **notes: Any) -> dict[str, Any]:
        return {"owners": self._owners, **notes}

    def earlier_answers(self, step: Step, parent: int) -> dict[str, Any]:
        """How these words were read when they were last answered at this point."""
        sibling = next(iter(self._marked(self._sibling(step, parent), 1)), 0)
        answers = self._details(sibling).get("answers", {})
        return {key: answer for key, answer in answers.items() if not key.startswith("reply")}

    def deeds_told_as(self, text: str) -> list[str] | None:
        """The deeds behind a sentence that a reply once held."""
        turn = next(iter(self._marked(self._deed(text), 1)), 0)
        return self.notes(turn).get("deeds")

    def find(self, past: Sequence[Step], *, greeted: bool) -> Found:
        """The furthest turn that agrees with the history. `greeted` says that it opens as a new chat does."""
        known = self._from_the_start(past)
        if known.steps < len(past) and not greeted and (inside := self._cut_short(past, beyond=known.steps)):
            return inside
        self._start = None if known.steps else known.turn
        return known

    def _from_the_start(self, past: Sequence[Step]) -> Found:
        chains = list(accumulate(map(self._whole, past), _digest, initial=self._owners))[1:]
        # Each beginning of a known history is known too.
        steps = bisect_left(chains, True, key=lambda chain: not self._marked(chain, 1))
        if steps > 1 or (steps and past[0].heard):
            return Found(max(self._marked(chains[steps - 1], 1)), steps)
        # Many chats share a greeting. It leads to the one that went on alike, or to a new one.
        for turn, parent in self._marked(chains[0]).items() if steps else ():
            if self._marked(self._sibling(past[1], turn), 1) if past[1:] else self._is_new(turn, parent):
                return Found(turn, 1)
        return Found(self._journal.head, 0)

    def _is_new(self, turn: int, parent: int) -> bool:
        """Whether the turn would be the same if it were played now, hand edits and all."""
        if parent != self._journal.head:
            return False
        try:
            self._journal.check_route(turn)
        except ConflictError:
            return False
        return True

    def _cut_short(self, past: Sequence[Step], beyond: int) -> Found | None:
        """A place in the middle of a chat, if more than `beyond` steps agree there."""
        first = past[0]
        if starts := self._marked(self._whole(first) if first.heard else self._reply(first)):
            steps, ends = self._follow(starts, past)
            if steps > beyond:
                return Found(max(ends), steps)
        if not first.heard:
            return None
        # The oldest step in sight may have been edited. Then the chat is played again from just before it.
        same_line = self._marked(self._heard(first))
        alike = same_line | self._marked(self._reply(first))
        steps, ends = self._follow(alike, past)
        if steps > max(beyond, 1):
            return Found(alike[ends[max(ends)]], 0)
        trimmed = (turn for turn in islice(same_line, _MOST_COMPARED) if self._was_trimmed(turn, first))
        return None if beyond else next((Found(alike[turn], 0) for turn in trimmed), None)

    def _follow(self, starts: dict[int, int], past: Sequence[Step]) -> tuple[int, dict[int, int]]:
        """How far the history goes on from any of `starts`, and the turns it ends at, each with its start."""
        ends = {turn: turn for turn in starts}
        for steps, step in enumerate(past[1:], 1):
            rivals = self._marked(self._whole(step)) if ends else {}
            further = {turn: ends[parent] for turn, parent in rivals.items() if parent in ends}
            if not further:
                return steps, ends
            ends = further
        return len(past), ends

    def _was_trimmed(self, turn: int, step: Step) -> bool:
        """Or else continued: both leave one reply as the start of the other."""
        was, now = letters(self.notes(turn).get("reply", "")), letters(step.reply)
        return was.startswith(now) or now.startswith(was)

    def _details(self, turn: int) -> Any:
        entry = queries.entry(self._journal, turn)
        return entry.details if entry else {}

    def _marked(self, mark: str, most: int = _MOST_RIVALS) -> dict[int, int]:
        return queries.marked(self._journal, mark, most)

    def _heard(self, step: Step) -> str:
        return _digest("heard", self._whole(step._replace(reply="")))

    def _reply(self, step: Step) -> str:
        return _digest("reply", self._whole(Step(reply=step.reply)))

    def _whole(self, step: Step) -> str:
        return _step_digest(self._owners, step)

    def _sibling(self, step: Step, parent: int) -> str:
        return _digest(self._heard(step), str(parent))

    def _deed(self, text: str) -> str:
        return _digest(self._owners, "deed", letters(text))


def _digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(), digest_size=12).hexdigest()


def letters(text: str) -> str:
    """Clients change the spacing, quotes and markup of a reply before they send it back."""
    return _NO_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1 << 14)
def _step_digest(owners: str, step: Step) -> str:
    """Kept, because each request sends all the earlier steps again."""
    return _digest(owners, one_line(step.heard), letters(step.overheard), letters(step.reply))
