"""Sums of gold and lengths of time, as people type them."""

import re

from foible.world.outcome import NotUnderstood, Refusal

HOUR = 60
DAY = 24 * HOUR
LONGEST_WAIT = 3650 * DAY

_COUNTED = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: float(value) for value, word in enumerate(_COUNTED.split())} | {
    "half an": 0.5,
    "half a": 0.5,
    "a hundred": 100,
    "a few": 3,
    "an": 1,
    "a": 1,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
}
_DIGITS = r"(?<![\d.,])-?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,6})?"
_NUMBER = rf"({_DIGITS}|\b(?:{'|'.join(_NUMBER_WORDS)})\b)"
GOLD = re.compile(rf"{_NUMBER} ?(?:gold coins?|gold pieces?|pieces? of gold|gold|coins?|gp)\b", re.IGNORECASE)

_UNITS = {"m": 1, "h": HOUR, "d": DAY, "w": 7 * DAY, "month": 30 * DAY, "y": 365 * DAY}
_SPAN = re.compile(rf"{_NUMBER} ?(months?|minutes?|mins?|hours?|hrs?|days?|weeks?|years?|[mhd])(?![a-z])")


def _number(text: str) -> float:
    return _NUMBER_WORDS[text] if text in _NUMBER_WORDS else float(text.replace(",", ""))


def gold_in(words: str) -> float | None:
    """The sum in `5 gold` or `five coins`. None for anything else."""
    found = GOLD.fullmatch(words)
    return _number(found[1].casefold()) if found else None


def whole_coins(amount: float) -> int:
    if amount < 1 or amount != int(amount):
        raise Refusal("Gold changes hands in whole coins, one or more.")
    return int(amount)


def minutes_in(words: str) -> int:
    """The length of `3 hours`, `half an hour` or `1 day and 30 minutes`."""
    words = words.casefold()
    spans = [(_number(count), unit) for count, unit in _SPAN.findall(words)]
    if not spans or not set(_SPAN.sub(" ", words).split()) <= {"for", "and", ","}:
        raise NotUnderstood("For how long? Give a number and a unit, such as 20 minutes, 3 hours or 2 days.")
    total = sum(count * _UNITS["month" if unit.startswith("mo") else unit[0]] for count, unit in spans)
    if not 1 <= total <= LONGEST_WAIT or any(count < 0 for count, _ in spans):
        raise Refusal("Time goes forward, by a minute to ten years at once.")
    return round(total)


def duration(minutes: int) -> str:
    days, rest = divmod(minutes, DAY)
    parts = zip((days, *divmod(rest, HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(f"{count} {unit}{'' if count == 1 else 's'}" for count, unit in parts if count)
