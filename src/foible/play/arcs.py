"""How minds have moved over the story."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from foible.history import queries
from foible.history.records import Entry
from foible.mind.body import signs
from foible.mind.reading import Emotion
from foible.mind.rules import MindRules
from foible.mind.words import word_for
from foible.play.character import LiveCharacter
from foible.play.world import World
from foible.world.minds import first_mind

RECENT_EVENTS = 24
WHOLE_STORY_EVENTS = 80


def arc(world: World, character: LiveCharacter, *, whole: bool) -> dict[str, Any]:
    """Its portrait, where it began, and the latest events that moved it or, if `whole`, the strongest."""
    rules = world.settings.mind_rules
    felt = character.feelings(None if whole else RECENT_EVENTS + 1)
    is_long = len(felt) > RECENT_EVENTS
    return character.as_json() | {
        "first_personality": first_mind(character.state, rules).personality._asdict(),
        "first_feeling": _feeling_before(felt[0], rules) if felt and (whole or not is_long) else None,
        "signs": signs(character.mind, rules),
        "events_to_rise": rules.satisfaction_threshold,
        "events": _peaks(felt, WHOLE_STORY_EVENTS) if whole else felt[-RECENT_EVENTS:],
        "is_long": is_long,
    }


def moods_after(world: World, turns: Sequence[Entry]) -> dict[int, list[dict[str, str]]]:
    """For each of these turns, whom it moved, and the mood in which it left them."""
    moods: dict[int, dict[str, dict[str, str]]] = defaultdict(dict)
    if turns:
        with world.runner.journal.explained():
            rows = queries.moods_between(world.runner.journal, turns[0].id, turns[-1].id)
            for turn, id, name, mood, emotion in rows:
                moods[turn][id] = {"character": id, "name": name, "mood": mood, "emotion": emotion}
    return {turn.id: list(moods[turn.id].values()) for turn in turns}


def _feeling_before(event: dict[str, Any], rules: MindRules) -> dict[str, Any]:
    """The file's `mood` has moved on since, so only the event's own steps still tell."""
    unmoved = f"{event['emotion']} {event['emotion_intensity']}"
    before = next((step["before"] for step in event["steps"] if step["field"] == "feeling"), unmoved)
    emotion, _, strength = before.partition(" ")
    intensity = float(strength or 0)
    mood = word_for(Emotion(emotion), intensity, rules)
    return {"mood": mood, "emotion": emotion, "emotion_intensity": intensity}


def _peaks(felt: list[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    """The strongest event of each equal stretch, and the last."""
    if len(felt) <= most:
        return felt
    ends = [(len(felt) - 1) * part // (most - 1) for part in range(most)]
    stretches = map(slice, ends, ends[1:])
    return [*(max(felt[part], key=lambda one: one["emotion_intensity"]) for part in stretches), felt[-1]]
