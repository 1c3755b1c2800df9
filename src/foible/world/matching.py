"""Finding what a few typed words mean among the things that they could mean."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from foible.world.names import fold, word_set
from foible.world.outcome import NotUnderstood, Refusal
from foible.world.values import Character, Exit, Item, Room, Thing
from foible.world.view import WorldView
from foible.world.wording import series

Named = TypeVar("Named", bound=Character | Thing | Item | Exit | Room)

PRONOUNS = word_set("""
    i im ive ill me my myself we us our you youre your yours yourself he him his she her it its they them
    their
""")
EVERYDAY_WORDS = PRONOUNS | word_set("""
    about after again ahead alone along already and anything are assured away back be break breath but care
    chance down easy even everything figure fine going good heart hell help here how if is just later like
    look lost minute moment more no not nothing now off on one out over please ready real rest seat second
    sharp slow so some something soon sorry that then there these this those tight time too until up was
    well what when who why with
""")
"""Words of talk. They are never taken for part of a name, so `take care` leaves the career guide alone."""

_DETERMINERS = ("my ", "your ", "some ", "another ", "one ")
_MOST_CHOICES = 6


class Label(NamedTuple):
    names: frozenset[str]
    aliases: frozenset[str]
    words: str
    """Every word of them, each between spaces."""


def stem(path: str) -> str:
    """`pub/brass-lamp.yml` is `brass-lamp`, and `pub/cellar/` is `cellar`."""
    return path.rstrip("/").rpartition("/")[2].removesuffix(".yml").removesuffix(".yaml")


def folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


@lru_cache(maxsize=1 << 16)
def _label(name: str, path: str, aliases: tuple[str, ...]) -> Label:
    """A file's name is only an alias, since it may be left over from an earlier name."""
    others = frozenset(map(fold, (stem(path), *aliases))) - {""}
    names = frozenset({fold(name), fold(path.removesuffix(".yml"))}) - {""}
    return Label(names, others, f" {' '.join((fold(name), *others))} ")


def character_label(character: Character) -> Label:
    return _label(character.name, character.id, character.aliases + character.roles)


def label_of(view: WorldView, named: Character | Thing | Item | Exit | Room) -> Label:
    if isinstance(named, Thing):
        dispensed = (named.dispenser.name,) if named.dispenser else ()
        return _label(named.name, named.path, named.aliases + dispensed)
    if isinstance(named, Character):
        return character_label(named)
    if isinstance(named, Exit):
        return _label(named.name, "", named.aliases)
    if isinstance(named, Room):
        return _label(named.name, named.path, ())
    if named.character and (carried := view.character(named.character)):
        return character_label(carried)
    path = named.thing or named.prototype
    thing = view.thing(path) if path else None
    return _label(named.name, path, (thing.name, *thing.aliases) if thing else ())


def matches(view: WorldView, words: str, candidates: Sequence[Named], *, whole: bool = False) -> list[Named]:
    """The best fits: by a whole name, else an alias, else words of either, else their beginnings."""
    wanted = fold(words.removesuffix(".yml"))
    labelled = [(label_of(view, candidate), candidate) for candidate in candidates]
    found = _by_whole_name(wanted, labelled)
    if len(found) > 1:  # An id tells apart two people of one name.
        found = [one for one in found if isinstance(one, Character) and one.id == words.lower()] or found
    if not found and wanted.startswith(_DETERMINERS):
        wanted = wanted.partition(" ")[2]
        found = _by_whole_name(wanted, labelled)
    parts = [part for part in wanted.split() if part != "the"]
    if found or EVERYDAY_WORDS.issuperset(parts):
        return found
    found = _containing([f" {part} " for part in parts], labelled)
    return found if found or whole else _containing([_loosely(part) for part in parts], labelled)


def _by_whole_name(wanted: str, labelled: list[tuple[Label, Named]]) -> list[Named]:
    return [one for label, one in labelled if wanted in label.names] or [
        one for label, one in labelled if wanted in label.aliases
    ]


def _containing(pieces: list[str], labelled: list[tuple[Label, Named]]) -> list[Named]:
    for piece in pieces:
        labelled = [pair for pair in labelled if piece in pair[0].words]
    return [one for _, one in labelled]


def unspaced(word: str) -> bool:
    """Whether it is in a script that puts no spaces between words, such as Chinese."""
    return max(word, default="") >= "\u2e80"


def _loosely(part: str) -> str:
    if unspaced(part):
        return part
    return f" {part}" if len(part) >= 3 and not part.isdigit() else f" {part} "


def only(found: Sequence[Named], otherwise: str) -> Named:
    """The one that was meant. Things of one name are as good as each other; people never are."""
    if not found:
        raise NotUnderstood(otherwise)
    choices = list(dict.fromkeys(map(_distinct_name, found))) if len(found) > 1 else []
    if len(choices) > 1:
        more = ["another"] if len(choices) > _MOST_CHOICES else []
        raise Refusal(f"Which do you mean: {series(choices[:_MOST_CHOICES] + more, 'or')}?")
    return found[0]


def _distinct_name(named: Character | Thing | Item | Exit | Room) -> str:
    if isinstance(named, Room):
        return f"{named.name} ({named.path})"
    if isinstance(named, Character) and fold(named.id) != fold(named.name):
        return f"{named.name} ({named.id})"
    return named.name
