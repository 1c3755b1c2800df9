"""The first message of an imported card, which needs no model."""

from foible.play.stage import Stage
from foible.world.values import Character


async def open_with_greeting(stage: Stage, id: str, listener: Character) -> None:
    """At a first meeting, the character says its card's greeting. `retry` gives the next one."""
    character = stage.character(id)
    if not character.tavern:
        return
    from foible.history import queries
    from foible.play.occasion import Occasion
    from foible.play.speaking import reply
    from foible.tavern.voice import greetings

    lines = greetings(character, listener.name)
    if lines and not any(queries.exchanges(stage.services.journal, stage.storyline, id)):
        if f"reply of {id}" not in stage.answers:
            stage.answers["greeting"] = stage.answers.get("greeting", -1) + 1
            stage.answers[f"reply of {id}"] = {
                "deeds": [],
                "words": lines[stage.answers["greeting"] % len(lines)],
            }
        await reply(stage, id, Occasion(listener))
