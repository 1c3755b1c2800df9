"""Builds a character's next prompt from what it alone knows.

The prompt only grows at its end, so a model's prefix cache pays for all but the new words. When it
outgrows the budget, most of the old conversation leaves at once.
"""

from collections.abc import Sequence
from itertools import chain, islice

from foible.dialogue.framing import Spoken, frame
from foible.dialogue.identity import identity
from foible.dialogue.wording import short_name, within
from foible.history import queries
from foible.history.records import START, Exchange
from foible.llm.model import Model, Request
from foible.llm.tokens import estimate_tokens
from foible.play.cues import Briefing
from foible.play.occasion import Occasion
from foible.play.stage import Stage
from foible.tavern.lore import constant_lore
from foible.tavern.voice import as_played, instructions
from foible.world.minds import mind_now
from foible.world.values import Character

EMBEDDED_BUDGET = 2400
HOSTED_BUDGET = 8000
_REPLY_ROOM = 400
_AROUND_AN_EXCHANGE = 14


class Prompt:
    def __init__(self, stage: Stage, character: Character, occasion: Occasion) -> None:
        self._stage, self._character = stage, character
        settings, view, steerable = stage.services.settings, stage.draft, stage.model.steerable
        budget = budget_for(stage.model, settings.prompt_budget)
        mind = mind_now(character, view.now, settings.mind_rules)
        played = as_played(character, occasion.user)
        lore = constant_lore(played, view.read, occasion.user, budget=budget // 12, prose=steerable)
        directions = (*(entry.text for entry in lore), instructions(played, occasion.user)[0])
        self._system = identity(
            played,
            mind,
            settings,
            setting=view.setting,
            directions="\n".join((*directions, occasion.directions)),
            steerable=steerable,
            tokens=budget // (6 if steerable else 3),
        )
        self._room = budget - estimate_tokens(self._system) - _AROUND_AN_EXCHANGE
        last_spoke, self._window = _recent_exchanges(stage, character.id)
        briefing = Briefing(stage, played, mind, occasion, self._system, budget, last_spoke)
        self._cue = briefing.cue(self._window)
        self._size = sum(map(_size, self._window))
        while self._window and self._size + estimate_tokens(self._cue.text) > self._room:
            self._window = self._window[len(self._window) - self._worth_keeping(self._window[1:]) :]
            self._size = sum(map(_size, self._window))
            self._cue = briefing.cue(self._window)

    def request(self, choices: Sequence[str] = ()) -> Request:
        stage = self._stage
        return frame(
            self._system,
            [Spoken(step.cue, step.speech, step.deed) for step in self._window],
            self._cue.text,
            name=short_name(self._character.name),
            steerable=stage.model.steerable,
            choices=choices,
            manner=self._cue.manner,
            thread=self._character.id,
            seed=None if stage.services.settings.seed is None else stage.seed,
        )

    def answered(self, speech: str, deed: str) -> Exchange:
        """The step to record. Old steps are dropped now, so that the model can read ahead while idle."""
        cue = self._cue
        step = Exchange(self._character.id, cue.text, speech, deed, cue.told, len(self._window) + 1)
        has_room = self._size + _size(step) <= self._room * 7 // 8
        return step if has_room else step._replace(kept=self._worth_keeping([*self._window, step]))

    def _worth_keeping(self, window: Sequence[Exchange]) -> int:
        texts = (f"{step.cue} {step.speech}" for step in reversed(window))
        return len(list(within(texts, self._room // 4)))


def budget_for(model: Model, setting: int | None) -> int:
    budget = setting or (EMBEDDED_BUDGET if model.steerable else HOSTED_BUDGET)
    return min(budget, model.context_tokens - _REPLY_ROOM) if model.context_tokens else budget


def _recent_exchanges(stage: Stage, id: str) -> tuple[int, list[Exchange]]:
    """The turn in which it last spoke, and the steps that its prompt still holds."""
    rows = queries.exchanges(stage.services.journal, stage.storyline, id)
    for turn, last in rows:
        return turn, list(islice(chain([last], (step for _, step in rows)), last.kept))[::-1]
    return START, []


def _size(step: Exchange) -> int:
    return estimate_tokens(step.cue + step.speech + step.deed) + _AROUND_AN_EXCHANGE
