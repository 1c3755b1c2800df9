"""Shows a character's state, and explains how it came about."""

from dataclasses import replace
from itertools import islice
from typing import Any

from foible.history import queries
from foible.history.journal import Journal
from foible.history.tree import Storyline
from foible.mind.data import describe
from foible.mind.mood import mood_of, thought_of
from foible.mind.rules import MindRules
from foible.mind.seed import mind_of
from foible.mind.steps import Step
from foible.world.levels import level_of
from foible.world.minds import mind_now
from foible.world.needs import needs_now
from foible.world.values import Character
from foible.world.view import WorldView

_EVENTS_SHOWN = 4
_EVENTS_SEARCHED = 500


def portrait(view: WorldView, character: Character, rules: MindRules) -> dict[str, Any]:
    """The author's view of a character, as JSON. Its secrets stay in its file."""
    mind = mind_now(character, view.now, rules)
    place = character.place
    holder = view.character(place.holder) if place.holder else None
    card = ("age", "activated_role", "look", "act", "want", "flaw", "where", "condition")
    return {
        "id": character.id,
        "name": character.name,
        "home": character.home,
        "location": f"{holder.home.rstrip('/')}/inventory" if holder else place.room or None,
        "roles": list(character.roles),
        **{field: getattr(character, field) for field in card},
        "mood": mood_of(mind, rules),
        "thought": thought_of(mind, rules),
        "metric": dict(character.metric),
        "needs": {need: round(level, 1) for need, level in needs_now(character, view.now).items()},
        "gold": character.gold,
        "inventory": [{"name": item.name, "type": item.kind} for item in character.inventory],
        "relationships": {
            other: {"score": bond.score, "level": level_of(bond.score).name}
            for other, bond in character.relationships.items()
            if other != "self"
        },
        "mind": describe(replace(mind, dreads=tuple(dread for dread in mind.dreads if dread.heard)), rules),
    }


def why(view: WorldView, character: Character, journal: Journal, line: Storyline, rules: MindRules) -> str:
    """The present state, and the chain behind it: event, reading, rule, change."""
    stored, mind = mind_of(character, rules), mind_now(character, view.now, rules)
    lines = [
        f"{character.name}: {mood_of(mind, rules)} ({mind.emotion} {mind.emotion_intensity:.0f}/100), "
        f"and needs {mind.current_need.name.lower().replace('_', '-')}."
    ]
    past = [felt for _, felt in islice(queries.feelings(journal, line, character.id), _EVENTS_SEARCHED)]
    for felt in reversed(_still_telling(past)):
        reading = felt["reading"]
        dimensions = [f"{name} {value:.1f}" for name, value in reading["situation"].items() if value >= 0.5]
        needs = [f"{verb} {reading[key]}" for key, verb in _NEED_VERBS.items() if reading[key]]
        read_as = [f"{reading['emotion']} {reading['emotion_intensity']:.0f}", *dimensions, *needs]
        lines += [
            f"\nEvent ({_ago(view.now - felt['at'])}): {felt['event']}",
            f"  Reading: {', '.join(read_as)}{', a real loss' if reading['loss'] else ''}",
            *(f"  Rule: {Step._make(map(step.get, Step._fields))}" for step in felt["steps"]),
        ]
    if not past:
        lines.append(f"It comes from {character.file}" + (f": {stored.cause}" if stored.cause else "."))
    if mind.emotion is not stored.emotion or round(mind.emotion_intensity) != round(stored.emotion_intensity):
        lines.append(f"\nSince then, time has taken {stored.emotion} {stored.emotion_intensity:.0f} to this.")
    return "\n".join(lines)


_NEED_VERBS = {"threatens_need": "threatens", "fulfills_need": "meets"}


def _still_telling(past: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The latest events, and of the earlier ones the last to have changed each part of the mind."""
    explained: set[str] = set()
    chosen = []
    for place, felt in enumerate(past):
        changed = {step["field"] for step in felt["steps"]}
        if place < _EVENTS_SHOWN or changed - explained:
            chosen.append(felt)
        explained |= changed
    return chosen


def _ago(minutes: int) -> str:
    for size, unit in ((1440, "day"), (60, "hour"), (1, "minute")):
        if minutes >= size:
            return f"{minutes // size} {unit}{'s' * (minutes >= 2 * size)} ago"
    return "just now"
