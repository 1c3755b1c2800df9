"""A character's mind, as its file and the story's clock leave it."""

from dataclasses import replace

from foible.mind.fading import as_of
from foible.mind.needs import bodily_reading
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.seed import mind_of
from foible.mind.state import MentalState
from foible.mind.update import feel
from foible.world.needs import needs_now
from foible.world.values import Character


def first_mind(character: Character, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """The mind that the author's words imply, before anything has moved it."""
    return mind_of(replace(character, mind=None), rules)


def mind_now(character: Character, now: int, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """Stored or seeded, in agreement with `mood`, faded, and pressed by any need that has run down."""
    state = as_of(mind_of(character, rules), now, rules)
    if pressing := bodily_reading(needs_now(character, now), state):
        state, _ = feel(state, *pressing, now, rules, name=character.name)
    return state
