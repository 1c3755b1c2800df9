"""Passers-by: characters with no file, until something about them matters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from string import capwords

from foible.world import changes as change
from foible.world.changes import Change, CharacterMade
from foible.world.names import slug
from foible.world.outcome import NotUnderstood, Outcome
from foible.world.relationships import STRONG_FEELING
from foible.world.scene import Scene
from foible.world.values import Character, Place
from foible.world.view import WorldView

_PASSER_BY = re.compile(r"(an?) (.{1,60}?)(?: (?:named|called) (.{1,40}))?", re.IGNORECASE)


def numbered(name: str) -> Iterator[str]:
    """`courier`, `courier-2`, `courier-3` and so on."""
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def call_passer_by(scene: Scene, words: str) -> Outcome:
    """`a courier`, or `a courier named Pim`."""
    described = _PASSER_BY.fullmatch(words)
    if not described:
        raise NotUnderstood(f"Nobody is called “{words}”. For a passer-by, try `summon a courier`.")
    article, role, given_name = described.groups()
    name = given_name or f"The {capwords(role) if role.islower() else role}"
    view = scene.view
    id = next(
        id for id in numbered(slug(name)) if not view.character(id) and view.is_free(f"characters/{id}")
    )
    newcomer = Character(
        id,
        name,
        file="",
        home="",
        place=Place(scene.floor().path),
        ephemeral=True,
        roles=(role,),
        activated_role=role,
    )
    who = f"{article.lower()} {role}" + (f" named {given_name}" if given_name else "")
    deed = scene.deed(f"calls over {who}", newcomer)
    return Outcome(
        True,
        f"You call over {who}. `goodbye {id}` sends them on their way.",
        (CharacterMade(newcomer, deed.text),),
        (replace(deed, witnesses=(*deed.witnesses, id)),),
    )


def _made_to_matter(one: Change) -> tuple[str, ...]:
    match one:
        case change.RelationshipChanged():
            return (one.character, one.other)
        case change.ItemGained() | change.GoldChanged() | change.Remembered():
            return (one.character,)
        case change.MindChanged() if one.mind.emotion_intensity >= STRONG_FEELING:
            return (one.character,)
    return ()


def keep_what_matters(view: WorldView, changes: Sequence[Change]) -> list[Change]:
    """The same changes, after a file for each passer-by who gains a bond, a thing or a strong feeling."""
    made = {one.character.id for one in changes if isinstance(one, CharacterMade)}
    files: list[Change] = []
    for one in changes:
        for id in _made_to_matter(one):
            character = None if id in made else view.character(id)
            if character and character.ephemeral:
                made.add(id)
                home = next(f"{path}/" for path in numbered(f"characters/{id}") if view.is_free(path))
                kept = replace(character, ephemeral=False, home=home, file=f"{home}CHARACTER.yml")
                files.append(CharacterMade(kept, one.cause))
    return [*files, *changes]
