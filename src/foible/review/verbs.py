"""Carries out a command about code or a party."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from foible.errors import InputError
from foible.review import membership, navigation
from foible.review.desk import Desk
from foible.review.display import as_text, visible
from foible.review.material import Material
from foible.review.party import Outing
from foible.review.reviewers import reviewer
from foible.world.outcome import Outcome, refuse
from foible.world.values import Character

if TYPE_CHECKING:
    from foible.files.store import Draft

_THIS_PLACE = ("", "here", "this", "this file")


def _puzzled(outing: Outing, words: str) -> Outcome:
    return refuse("The party can: review [PATH], focus on lines A-B, gather here, list, dismiss.")


_RULES: dict[str, Callable[[Outing, str], Outcome | None]] = {
    "summon": membership.summon,
    "dismiss": membership.dismiss,
    "disband": membership.disband,
    "gather": membership.gather,
    "roster": membership.roster,
    "where": membership.where,
    "go": navigation.go,
    "glance": navigation.glance,
    "lines": navigation.lines,
    "look": navigation.look,
    "up": navigation.up,
    "back": navigation.back,
    "leave": navigation.leave,
    "follow": navigation.follow,
    "search": navigation.search,
    "puzzled": _puzzled,
}


async def perform(verb: str, words: str, draft: "Draft", leader: Character, desk: Desk) -> Outcome | None:
    try:
        outing = Outing(draft, leader, desk)
        return await _review(outing, words) if verb == "review" else _RULES[verb](outing, words)
    except (InputError, OSError) as error:
        return refuse(visible(str(error)))


async def _review(outing: Outing, words: str) -> Outcome:
    """The party goes to the code that it reviews, so that `focus on lines` can follow."""
    from foible.review.reviewing import review

    desk = outing.desk
    party = [reviewer(id, outing.draft) for id in membership.members_of(outing)]
    asked = outing.here if words.lower() in _THIS_PLACE else navigation.locate(outing, words)
    location, _ = desk.repositories.resolve(asked)
    material = Material(desk.repositories[location.repo])
    material.add_path(location.path, location.span)
    outing.party.reviews += 1
    answered = desk.answers_of(outing.leader.id, outing.party.reviews)
    result = await review(material, party, desk.model(), desk.settings, answered)
    outing.travel(location)
    return outing.done(as_text(result, f"@{location.repo}/"))
