"""`{{char}}`, `{{user}}` and the other macros of a card."""

import re
from random import Random

# A macro may hold one more level of macros, as in {{random:{{char}},nobody}}.
_MACRO = re.compile(r"\{\{((?:[^{}]|\{\{[^{}]*+\}\})*+)\}\}|<(bot|char|user)>", re.IGNORECASE)
_DICE = re.compile(r"(?:(\d{1,2})?d)?([1-9]\d{0,8})([+-]\d{1,9})?", re.IGNORECASE)


def expand(text: str, *, char: str, user: str, seed: int = 0, original: str = "") -> str:
    """One seed gives one result, so a prompt that holds it stays the same. Unknown macros are left."""
    plain = {"char": char, "bot": char, "user": user, "original": original, "newline": "\n"}

    def value(macro: re.Match[str]) -> str:
        call = (macro[1] or macro[2] or "").strip()
        name, argument = [*re.split(r":|\s", call, maxsplit=1), ""][:2]
        name = name.lower()
        if name in plain and not argument:
            return plain[name]
        if name.startswith("//") or name in ("comment", "hidden_key", "trim", "noop"):
            return ""
        chance = Random(f"{seed} {macro.start()} {call}")
        if name in ("random", "pick") and argument:
            return _MACRO.sub(value, chance.choice(_choices(argument)))
        if name == "roll" and (dice := _DICE.fullmatch(argument.strip(": "))):
            return str(
                sum(chance.randint(1, int(dice[2])) for _ in range(int(dice[1] or 1))) + int(dice[3] or 0)
            )
        if name == "reverse":
            return _MACRO.sub(value, argument.removeprefix(":"))[::-1]
        return macro[0]

    return _MACRO.sub(value, text)


def _choices(argument: str) -> list[str]:
    if argument.startswith(":"):
        return argument[1:].split("::")
    return [choice.replace("\\,", ",").strip() for choice in re.split(r"(?<!\\),", argument)]
