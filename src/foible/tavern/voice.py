"""What the `tavern:` block of a character adds to play. All of it is pure, and the same for one seed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from foible.tavern.fields import text, texts
from foible.tavern.macros import expand
from foible.world.values import Character

_START = re.compile(r"<start>", re.IGNORECASE)
_USER_SPEAKS = re.compile(r"(?:\{\{user\}\}|<user>|you) ?[:：]", re.IGNORECASE)
_CHAR_SPEAKS = re.compile(r"(?:\{\{char\}\}|<bot>|<char>) ?[:：]", re.IGNORECASE)
_STAGE_DIRECTION = re.compile(r"(?<!\*)\*[^*\n ]*+ [^*\n]*+\*(?!\*)|^\*[^*\n]++\*")


class Instructions(NamedTuple):
    system: str
    post_history: str


def filled(words: str, character: Character, user: str, seed: int = 0) -> str:
    """With the macros expanded for this character. `user` is the player's name."""
    char = text(character.tavern.get("nickname")) or character.name
    return expand(words, char=char[:200], user=user[:200], seed=seed).strip()


def as_played(character: Character, user: str, seed: int = 0) -> Character:
    """With the card's description, personality and scenario in `about`, and its examples in `sayings`."""
    card = character.tavern
    if not card:
        return character
    description, examples = _description_and_examples(text(card.get("description")), character.name)
    about = [
        ("description", description),
        ("personality", text(card.get("personality"))),
        ("scenario", text(card.get("scenario"))),
    ]
    lines = [
        *_own_lines(text(card.get("mes_example")), character.name),
        *_own_lines(examples, character.name),
    ]
    told = [(label, filled(words, character, user, seed)) for label, words in about]
    said = [_spoken(filled(line, character, user, seed)) for line in lines]
    return replace(
        character,
        about=(*(pair for pair in told if pair[1]), *character.about),
        sayings=tuple(dict.fromkeys((*character.sayings, *filter(None, said)))),
    )


def greetings(character: Character, user: str, seed: int = 0) -> list[str]:
    """The first message, then its alternatives."""
    written = texts(character.tavern.get("first_mes")) + texts(character.tavern.get("alternate_greetings"))
    return [greeting for words in written if (greeting := filled(words, character, user, seed))]


def instructions(character: Character, user: str, seed: int = 0) -> Instructions:
    """They add to foible's own instructions, so `{{original}}` stands for nothing."""
    fields = ("system_prompt", "post_history_instructions")
    return Instructions(*(filled(text(character.tavern.get(name)), character, user, seed) for name in fields))


def as_prose(words: str, name: str) -> str:
    """Lore is often written as an interview. A small model copies that form, so keep only the answers."""
    prose, interview = _description_and_examples(words, name)
    return " ".join(filter(None, [prose, *map(_spoken, _own_lines(interview, name))]))


def _after_own_name(line: str, name: str) -> str | None:
    if label := _CHAR_SPEAKS.match(line):
        return line[label.end() :]
    speaker, colon, rest = line.replace("：", ":", 1).partition(":")
    return rest if colon and speaker.strip() in (name, name.partition(" ")[0]) else None


def _description_and_examples(description: str, name: str) -> tuple[str, str]:
    """Authors often put example dialogue inside the description."""
    prose: list[str] = []
    examples: list[str] = []
    for line in map(str.strip, description.split("\n")):
        opens = _START.fullmatch(line) or _USER_SPEAKS.match(line)
        answers = examples and _after_own_name(line, name) is not None
        (examples if opens or answers else prose).append(line)
    if all(_after_own_name(line, name) is None for line in examples):
        return description, ""
    return "\n".join(prose), "\n".join(examples)


def _own_lines(examples: str, name: str) -> Iterator[str]:
    for example in _START.split(examples):
        speeches: list[list[str]] = [[]]
        own = True
        for line in map(str.strip, example.split("\n")):
            if (rest := _after_own_name(line, name)) is not None:
                own = True
                speeches.append([rest])
            elif own := own and not _USER_SPEAKS.match(line):
                speeches[-1].append(line)
        yield from map(" ".join, speeches)


def _spoken(line: str) -> str:
    """Without *what it does meanwhile* and the quotation marks."""
    return " ".join(re.sub('[*"“”]', "", _STAGE_DIRECTION.sub(" ", line)).split())
