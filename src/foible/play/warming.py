"""Uses the time in which the player reads and types."""

import asyncio
from importlib import import_module

from foible.mind.reading import Stimulus
from foible.play.occasion import Occasion
from foible.play.prompting import Prompt
from foible.play.scenes import last_speakers
from foible.play.stage import Stage
from foible.world.presence import room_of

_LIKELY_SPEAKERS = 3


async def warm(stage: Stage) -> None:
    """Load the models, and let an embedded one read the prompts of those who may speak next."""
    player, model = stage.character(stage.player), stage.services.model
    here = [one for one in stage.draft.characters_in(room_of(stage.draft, player)) if one.id != player.id]
    recent = last_speakers(stage)
    here.sort(key=lambda one: (recent.index(one.id) if one.id in recent else len(recent), one.portable))
    likely = here[:_LIKELY_SPEAKERS] if model.steerable else []
    requests = [Prompt(stage, one, Occasion(player)).request() for one in likely]
    await asyncio.to_thread(_load_what_a_turn_needs, stage)
    await model.prepare()
    for request in requests:
        await model.warm(request)


def _load_what_a_turn_needs(stage: Stage) -> None:
    stage.services.local_appraiser.read(Stimulus("The day begins."))
    for module in ("foible.play.recollection", "foible.memory.salience", "pydantic_handlebars"):
        import_module(module)
