"""Who is in the party, and where they are."""

from dataclasses import replace
from difflib import get_close_matches

from foible.errors import InputError
from foible.review.code.location import Location, is_code
from foible.review.navigation import examining
from foible.review.party import Outing
from foible.review.reviewers import EXPERTS, id_of, ids_of, split_names
from foible.world.names import fold
from foible.world.outcome import Outcome
from foible.world.presence import room_of
from foible.world.view import WorldView

_EVERYONE = ("party", "all", "everyone")


def summon(outing: Outing, words: str) -> Outcome | None:
    draft = outing.draft
    names = split_names(words.rstrip(".!"))
    if words.lower().startswith(("a ", "an ")) or not _name_a_party(names, draft):
        return None
    party, summoned = outing.party, ids_of(names, draft)
    if summoned == [outing.leader.id] and (own_card := _played_card(outing, outing.leader.id)):
        return own_card
    if outing.leader.id in summoned:
        raise InputError("you lead the party, and need no summoning")
    party.members = ids_of([*party.members, *summoned], draft)
    played: list[Outcome] = []
    for id in summoned:
        if character := draft.character(id):
            party.came_from.setdefault(id, room_of(draft, character))
        if card := _played_card(outing, id):
            played.append(card)
        else:
            outing.move(id, outing.place, "was summoned")
    formed = outing.done("\n".join([*(card.text for card in played), f"Party formed: {_listed(outing)}"]))
    return replace(
        formed,
        changes=(*(change for card in played for change in card.changes), *formed.changes),
        happenings=tuple(happening for card in played for happening in card.happenings),
    )


def dismiss(outing: Outing, words: str) -> Outcome | None:
    words = words.rstrip(".!")
    if fold(words) in _EVERYONE:
        return disband(outing, "") if outing.party.members or fold(words) == "party" else None
    named = {name: id_of(name, outing.draft) for name in split_names(words)}
    others = [name for name, id in named.items() if id not in outing.party.members]
    if len(others) == len(named) and not any(id in EXPERTS for id in named.values()):
        return None
    if others:
        raise InputError(f"{', '.join(others)}: not in the party")
    return _send_back(outing, [id for id in outing.party.members if id in named.values()])


def disband(outing: Outing, words: str) -> Outcome:
    return _send_back(outing, members_of(outing))


def gather(outing: Outing, words: str) -> Outcome:
    for id in members_of(outing):
        outing.move(id, outing.place, "was gathered")
    return outing.done(f"The party gathers at {_named(outing, outing.place)}: {_listed(outing)}")


def roster(outing: Outing, words: str) -> Outcome:
    places = (f"{id} is at {_named(outing, _place_of(outing, id))}" for id in members_of(outing))
    return Outcome(True, "\n".join([f"Party: {_listed(outing)}", *places]))


def where(outing: Outing, words: str) -> Outcome | None:
    if fold(words) == "party" and outing.party.members:
        return roster(outing, "")
    try:
        id = outing.leader.id if fold(words) in ("i", "we") else id_of(words, outing.draft)
    except InputError:
        return None
    if id is None:
        return None
    place = _place_of(outing, id)
    return Outcome(True, f"{id} is at {place}\n{_doing(outing, place)}") if is_code(place) else None


def members_of(outing: Outing) -> list[str]:
    if not outing.party.members:
        raise InputError(f"there is no party yet: `summon` characters, or any of {', '.join(EXPERTS)}")
    return list(outing.party.members)


def _name_a_party(names: list[str], view: WorldView) -> bool:
    """A list of ids, or a misspelt expert, is no call for a passer-by."""
    if len(names) > 1 and not any(" " in name for name in names):
        return True
    return any(id_of(name, view) or get_close_matches(name.lower(), EXPERTS, cutoff=0.85) for name in names)


def _send_back(outing: Outing, ids: list[str]) -> Outcome:
    for id in ids:
        outing.party.members.remove(id)
        origin = outing.party.came_from.pop(id, "")
        still_there = is_code(origin) or outing.draft.room(origin)
        outing.send_back(id, origin if still_there else outing.party.room)
    rest = f"Party: {_listed(outing)}" if outing.party.members else "The party is disbanded."
    return outing.done(f"Dismissed: {', '.join(ids)}\n{rest}")


def _played_card(outing: Outing, id: str) -> Outcome | None:
    character = outing.draft.character(id)
    if not (character and any(fold(each.name) == "summon" for each in character.advertisements)):
        return None
    played = outing.ordinarily(f"summon {id}")
    return played if played and played.ok else None


def _place_of(outing: Outing, id: str) -> str:
    character = outing.draft.character(id)
    return room_of(outing.draft, character) if character else ""


def _doing(outing: Outing, place: str) -> str:
    try:
        return examining(*outing.desk.repositories.resolve(Location.parse(place)))
    except InputError as error:
        return f"({error})"


def _named(outing: Outing, place: str) -> str:
    room = outing.draft.room(place)
    return room.name if room else place or "no known place"


def _listed(outing: Outing) -> str:
    return f"[{', '.join(outing.party.members)}]"
