"""How well each line answers a query. Scores add up, and a point is worth about e times the odds."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foible.memory.lines import Positions, Visible
from foible.memory.terms import ASKS, DATED, SPOKEN_BY, terms, without_address
from foible.memory.thesaurus import thesaurus

Scores = NDArray[np.float32]

# What a term of the query earns a line, by where it is found.
COVERED = 4.5
IN_THE_QUESTION_BEFORE = 2.0
TWO_LINES_BEFORE = 0.75
BROUGHT_UP = 1.5
DWELT_ON = 1.25
CONCENTRATED = 4.0

# What a line earns whatever its terms.
BY_THE_ONE_NAMED = 1.1
SAYS_WHEN = 2.5
NEWS = 0.5
WORDY = -0.5
WEIGHTY = 1.5
RECENT = 0.75
RECENCY_HALF_LIFE = 3 * 24 * 60

REACH = 6
"""How many lines on either side make up a line's passage."""
LONGEST_PAUSE = 60
"""Story minutes. Lines further apart belong to different talks, and lend each other nothing."""
UNRELATED = 0.25
"""The likeness at which a related term stops counting."""
MOST_TERMS = 24
SHORTLIST = 200

_OFFSETS = np.arange(-REACH, REACH + 1)
_NEARNESS = 1 - np.abs(_OFFSETS) / (REACH + 1)
_LENT = 0.5 - np.abs(_OFFSETS) / (4 * REACH)
_LENT[REACH - 2 : REACH + 2] = 0.5, 0.7, 1.0, 0.5
_ASKS_WHEN = re.compile(
    r"(?:^|[.!?,\"“])\W{0,3}(?:when|quand)\b|\b(?:how long|wh(?:at|ich) (?:day|date|month|year))\b"
    r"|combien de temps|[时時]候|何[时時]|多久|哪[天年]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Ranked:
    """The shortlist, best first."""

    positions: Positions
    scores: Scores
    held: dict[str, Scores]
    """For each term of the query, how closely each line, or the question that it answers, matches it."""
    matched: NDArray[np.bool_]
    """Whether any term is in the line, or in the talk right around it."""


def rank(query: str, seen: Visible, *, now: int, at_least: int) -> Ranked:
    wanted = _telling_terms(query, seen)
    matches, worth, mass = _match(wanted, seen)
    standing = _standing(query, seen, now)

    # A rough score of every line picks the few whose passages are worth reading closely.
    own = np.einsum("t,tl->l", worth, matches)
    rough = standing + COVERED * (own + np.convolve(own, _LENT[::-1] ** 2)[REACH:-REACH])
    lines = _highest(seen.best_of_each_text(rough), rough, max(SHORTLIST, 2 * at_least))

    around = np.clip(lines[:, None] + _OFFSETS, 0, seen.count - 1)
    same_talk = (around == lines[:, None] + _OFFSETS) & (
        np.abs(seen.at[around] - seen.at[lines, None]) <= LONGEST_PAUSE
    )
    passage = matches[:, around] * same_talk
    itself = passage[..., REACH]
    question = passage[..., REACH - 1] * seen.marked(ASKS)[around[:, REACH - 1]]
    covered = (passage * _LENT).max(-1)
    earned = (
        COVERED * covered
        + IN_THE_QUESTION_BEFORE * question
        + TWO_LINES_BEFORE * passage[..., REACH - 2]
        + BROUGHT_UP * np.maximum(itself - passage[..., :REACH].max(-1), 0)
        + DWELT_ON * np.log1p((passage * _NEARNESS).sum(-1) - itself)
    )
    close = same_talk * _LENT * (_LENT >= 0.5)
    concentration = (mass[around] * close).sum(-1) / np.sqrt((seen.length[around] * close).sum(-1) + 10)
    scores = standing[lines] + np.einsum("t,tl->l", worth, earned) + CONCENTRATED * concentration
    if _ASKS_WHEN.search(query):
        on_topic = np.einsum("t,tl->l", worth, covered)
        scores += SAYS_WHEN * seen.marked(DATED)[lines] * np.minimum(on_topic, 1)

    order = np.lexsort((-lines, -scores))
    held = np.maximum(itself, question)[:, order]
    return Ranked(lines[order], scores[order], dict(zip(wanted, held, strict=True)), concentration[order] > 0)


def _highest(lines: Positions, scores: Scores, count: int) -> Positions:
    """The `count` lines that score highest; of equals, the latest."""
    if len(lines) > count:
        lines = lines[scores[lines] >= np.partition(scores[lines], -count)[-count]]
    return lines[np.argsort(scores[lines], kind="stable")[-count:]]


def _rarity(holders: float, seen: Visible) -> float:
    """Inverse document frequency, scaled to about 1 at most, so that it means the same in any memory."""
    lines = seen.count + 10
    return math.log(lines / (holders + 0.5)) / math.log(lines)


def _telling_terms(query: str, seen: Visible) -> list[str]:
    """All the terms of a short query; of a long one, those that narrow the search most."""
    found = terms(query)
    if len(found) > MOST_TERMS:
        found.sort(key=lambda term: len(seen.holding(term)) or seen.count)
    return found[:MOST_TERMS]


def _match(wanted: list[str], seen: Visible) -> tuple[Scores, Scores, Scores]:
    """Each line's best match for each term, each term's worth, and each line's sum of all its matches."""
    matches = np.zeros((len(wanted), seen.count), np.float32)
    worth = np.zeros(len(wanted), np.float32)
    mass = np.zeros(seen.count, np.float32)
    for row, term in enumerate(wanted):
        found = [
            (holders, likeness)
            for other, likeness in thesaurus().related(term)
            if len(holders := seen.holding(other))
        ]
        for holders, likeness in reversed(found):
            matches[row, holders] = (likeness - UNRELATED) / (1 - UNRELATED)
        rarity = _rarity(float(np.square(matches[row]).sum()), seen)
        worth[row] = rarity * math.sqrt(thesaurus().specificity(term))
        for holders, likeness in found:
            mass[holders] += worth[row] * likeness * _rarity(len(holders), seen)
    return matches, worth, mass


def _standing(query: str, seen: Visible, now: int) -> Scores:
    """A line stands higher if it matters, is recent, told something new, or is by the one asked about."""
    age = np.maximum(now - seen.at, 0).astype(np.float32)
    standing: Scores = (
        WEIGHTY * seen.weight
        + RECENT / (1 + age / RECENCY_HALF_LIFE)
        + NEWS * np.log1p(seen.new_terms(), dtype=np.float32)
        + WORDY * np.log(seen.length + 3, dtype=np.float32)
    )
    for term in terms(without_address(query)):
        if len(spoken := seen.holding(SPOKEN_BY + term)):
            standing[spoken] += BY_THE_ONE_NAMED
            break
    return standing
