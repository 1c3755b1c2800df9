"""Who reviews: what is public about a character, and the experts that come with foible."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from foible.errors import InputError
from foible.world.names import fold, slug
from foible.world.values import Character, Place
from foible.world.view import WorldView

MAX_PARTY = 12
_LONGEST_DESCRIPTION = 400
_ROLE = "code reviewer"
# The only free fields of a character's file that the whole party may hear.
_PUBLIC_LABELS = frozenset({"expertise", "field", "occupation", "profession", "speciality", "specialty"})


@dataclass(frozen=True, slots=True)
class Reviewer:
    id: str
    field: str
    voice: str


EXPERTS = {
    expert.id: expert
    for expert in (
        Reviewer(
            "security-auditor",
            "security: injection, untrusted input, secrets in code, weak cryptography, missing access checks",
            "Terse; says what an attacker would do",
        ),
        Reviewer(
            "devops-expert",
            "reliability: missing timeouts, leaked files and connections, swallowed errors, endless retries",
            "Dry; says what will fail in production",
        ),
        Reviewer(
            "performance-engineer",
            "speed: repeated work in loops, quadratic algorithms, memory that grows, blocking calls",
            "Brisk; says how the cost grows",
        ),
        Reviewer(
            "maintainer",
            "correctness: logic errors, off-by-one, wrong conditions, shared state, misleading names",
            "Patient; says which input goes wrong",
        ),
        Reviewer(
            "drescher-expert",
            "design, by Drescher's schema mechanism: each step as a context, an action and a result",
            "Curious; says what the code assumes and never checks",
        ),
    )
}
USUAL_PARTY = ("security-auditor", "devops-expert", "performance-engineer", "maintainer")


def split_names(listed: str) -> list[str]:
    names = re.split(r"[,，、;&]|\band\b(?![-_])", listed.strip(" []"), flags=re.IGNORECASE)
    return [name.strip(" \"'") for name in names if name.strip(" \"'")]


def id_of(name: str, view: WorldView | None) -> str | None:
    """A world's character comes before a shipped expert of the same id."""
    if view and (character := view.character(name) or view.character(slug(name))):
        return character.id
    if slug(name) in EXPERTS:
        return slug(name)
    named = view.characters_named(name) if view else ()
    if len(named) > 1:
        raise InputError(f"{name} could be {' or '.join(each.id for each in named[:6])}")
    return named[0].id if named else None


def ids_of(names: Iterable[str], view: WorldView | None) -> list[str]:
    ids = {name: id_of(name, view) for name in names}
    if unknown := [name for name, id in ids.items() if id is None]:
        who = "a character here or a shipped expert" if view else "a shipped expert"
        raise InputError(f"{', '.join(unknown)}: not {who} ({', '.join(EXPERTS)})")
    party = list(dict.fromkeys(id for id in ids.values() if id))
    if not 1 <= len(party) <= MAX_PARTY:
        raise InputError(f"a party has from 1 to {MAX_PARTY} members")
    return party


def as_visitor(expert: Reviewer, place: Place) -> Character:
    """A shipped expert in a world is a passer-by: it can be talked to, and gets a file once that matters."""
    return Character(
        expert.id,
        expert.id,
        file="",
        home="",
        place=place,
        ephemeral=True,
        roles=(_ROLE,),
        activated_role=_ROLE,
        act=expert.voice,
        about=(("expertise", expert.field),),
    )


def reviewer(id: str, view: WorldView | None) -> Reviewer:
    character = view.character(id) if view else None
    return _public_side(character) if character else EXPERTS[id]


def _public_side(character: Character) -> Reviewer:
    declared = [text for label, text in character.about if fold(label) in _PUBLIC_LABELS]
    roles = [character.activated_role, *character.roles, *declared]
    shipped = EXPERTS.get(character.id)
    field = _in_a_line(roles) or (shipped.field if shipped else character.name)
    return Reviewer(character.id, field, _in_a_line([character.act]))


def _in_a_line(texts: Iterable[str]) -> str:
    return " ".join(", ".join(dict.fromkeys(filter(None, texts))).split())[:_LONGEST_DESCRIPTION]
