"""The first message of an imported card, which needs no model. `retry` gives the next one."""

from dataclasses import replace

from foible.dialogue.wording import clipped
from foible.history import queries
from foible.play.stage import Stage
from foible.play.turn import Passage
from foible.play.witnessing import witness
from foible.world.outcome import Happening

_TOKENS_RECALLED = 150


async def greet_back(stage: Stage, id: str) -> None:
    """Greeted for the first time, a character answers with its card's greeting."""
    if greeting := _greeting(stage, id):
        from foible.play.occasion import Occasion
        from foible.play.speaking import reply

        stage.answers.setdefault(f"reply of {id}", {"deeds": [], "words": greeting})
        await reply(stage, id, Occasion(stage.character(stage.player)))


async def greet_first(stage: Stage, speech: Happening) -> None:
    """Spoken to with no hello, it gets its greeting in first, and then answers."""
    if greeting := _greeting(stage, speech.target):
        stage.passages.append(Passage(greeting, speech.target, stage.character(speech.target).name))
        stage.announce(stage.passages[-1])
        words = clipped(greeting, _TOKENS_RECALLED)
        await witness(stage, replace(speech, text=words, actor=speech.target, target=speech.actor))


def _greeting(stage: Stage, id: str) -> str:
    """Nothing, unless it has a card and has never spoken."""
    character = stage.character(id)
    if not character.tavern or any(queries.exchanges(stage.services.journal, stage.storyline, id)):
        return ""
    from foible.tavern.voice import greetings

    if not (lines := greetings(character, stage.character(stage.player).name)):
        return ""
    if f"reply of {id}" not in stage.answers:
        stage.answers["greeting"] = stage.answers.get("greeting", -1) + 1
    return lines[int(stage.answers.get("greeting", 0)) % len(lines)]
