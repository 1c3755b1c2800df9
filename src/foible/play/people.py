"""Finds the player and other characters by the names that people type."""

from dataclasses import replace

from foible.errors import InputError
from foible.files.store import Draft, WorldFiles
from foible.play.stage import Stage
from foible.world.changes import CharacterMade, CharacterMoved
from foible.world.ephemeral import numbered
from foible.world.names import fold, slug
from foible.world.presence import room_of
from foible.world.values import Character, Place
from foible.world.view import WorldView

TRAVELLER = "traveller"


def candidates(view: WorldView, words: str) -> list[Character]:
    """An id beats a whole name, and a whole name beats a part of one."""
    if exact := view.character(words):
        return [exact]
    found, folded = list(view.characters_named(words)), fold(words)
    whole = [one for one in found if folded in (fold(one.id), fold(one.name))]
    return whole or found


def find(view: WorldView, words: str) -> Character:
    found = candidates(view, words)
    if not found:
        raise InputError(f"nobody in this world is called {words!r}")
    if len(found) > 1:
        raise InputError(f"{words!r} could be {' or '.join(one.id for one in found[:8])}: which one?")
    return found[0]


def seat_player(stage: Stage, files: WorldFiles) -> None:
    """Make sure that the player exists and stands in a room. That is saved only if the turn does more."""
    draft = stage.draft
    stage.player = find(draft, stage.player).id if stage.player else files.player or TRAVELLER
    player = draft.character(stage.player)
    if player is None:
        seat_traveller(stage, Place(draft.start))
    elif not room_of(draft, player) and draft.start:
        draft.apply([CharacterMoved(player.id, Place(draft.start), "the player was in no room")])
    else:
        return
    stage.preparations = draft.edits()


def seat_traveller(stage: Stage, place: Place) -> None:
    stage.player = TRAVELLER
    if stage.draft.character(TRAVELLER) is None:
        traveller = Character(TRAVELLER, "Traveller", "", "", place, ephemeral=True)
        stage.draft.apply([CharacterMade(traveller, "the world names no player")])


def settled_in(draft: Draft, newcomer: Character, player: Character) -> Character:
    """With an id and a folder that nobody has, standing by the player unless it has a place."""
    ids = numbered(slug(newcomer.id or newcomer.name))
    id = next(
        id for id in ids if id != "self" and not draft.character(id) and draft.is_free(f"characters/{id}")
    )
    place = newcomer.place if newcomer.place != Place() else Place(room_of(draft, player))
    home = f"characters/{id}/"
    return replace(newcomer, id=id, home=home, file=f"{home}CHARACTER.yml", place=place)
