"""A character's replies, from the prompt that it has in a world."""

from foible.config import Settings
from foible.dialogue.framing import Spoken
from foible.dialogue.identity import identity
from foible.dialogue.wording import short_name
from foible.engine import talk
from foible.llm.model import Model
from foible.mind.state import MentalState
from foible.play.prompting import budget_for
from foible.world.values import Character


class Voice:
    """One conversation."""

    def __init__(self, character: Character, model: Model, settings: Settings) -> None:
        self._character, self._model, self._settings = character, model, settings
        self.past: list[Spoken] = []

    def system_prompt(self, mind: MentalState) -> str:
        steerable = self._model.steerable
        return identity(
            self._character,
            mind,
            self._settings,
            setting=self._character.where,
            directions="",
            steerable=steerable,
            tokens=budget_for(self._model, self._settings.prompt_budget) // (6 if steerable else 3),
        )

    def cue(self, event: str, mind: MentalState) -> str:
        return talk.story_cue(short_name(self._character.name), event, mind, self.past, self._settings)

    def remember(self, line: Spoken) -> None:
        self.past = talk.recent([*self.past, line], self._settings)

    async def reply(self, event: str, mind: MentalState) -> str:
        system, cue = self.system_prompt(mind), self.cue(event, mind)
        line = await talk.next_line(self._model, self._settings, self._character.name, system, self.past, cue)
        self.remember(line)
        return line.speech
