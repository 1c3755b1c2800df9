"""Builds a character's next prompt from what it alone knows.

The prompt only grows at its end, so a model's prefix cache pays for all but the new words. When it
outgrows the budget, most of the old conversation leaves at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from foible.dialogue import surroundings
from foible.dialogue.alignment import present
from foible.dialogue.framing import Spoken, frame
from foible.dialogue.identity import free_fields, identity
from foible.dialogue.wording import clipped, one_line, sentence, short_name, within
from foible.history import queries
from foible.history.records import START, Exchange
from foible.llm.model import Model, Request
from foible.llm.tokens import estimate_tokens
from foible.memory.topics import bearing_on
from foible.mind.state import MentalState
from foible.play.stage import Stage
from foible.tavern.lore import constant_lore, triggered_lore
from foible.tavern.voice import as_played, instructions
from foible.templates import render
from foible.world.addressing import named
from foible.world.minds import mind_now
from foible.world.values import Character

EMBEDDED_BUDGET = 2400
HOSTED_BUDGET = 8000
_REPLY_ROOM = 400
_MOST_BINDING = 4
_MESSAGE_OVERHEAD = 12
_NOTHING_TO_TAKE_BACK = ("carrying", "things")


@dataclass(frozen=True, slots=True)
class Occasion:
    """Why a character is about to speak."""

    listener: Character | None = None
    heard: str = ""
    """The words that it answers."""
    nudge: str = ""
    """What moves it to speak, when nobody has spoken to it."""
    directions: str = ""
    """An outside client's own system prompt."""
    asides: tuple[str, ...] = ()
    """What that client adds for the moment, such as lore. Each is told once, where it comes up."""
    elsewhere: bool = False
    """The talk takes place outside the rooms, as in a chat client."""


class Prompt:
    def __init__(self, stage: Stage, character: Character, occasion: Occasion) -> None:
        self._settings = stage.services.settings
        self._user = occasion.listener.name if occasion.listener else "someone"
        directions, self._last_words = instructions(character, self._user)
        mind = mind_now(character, stage.draft.now, self._settings.mind_rules)
        character = as_played(character, self._user)
        self._stage, self._character, self._occasion = stage, character, occasion
        self._name = short_name(character.name)
        self._model = stage.model
        self._budget = budget_for(self._model, self._settings.prompt_budget)
        self._lore_options: dict[str, Any] = {"budget": self._budget // 12, "prose": self._model.steerable}
        lore = constant_lore(character, stage.draft.read, self._user, **self._lore_options)
        self._system = identity(
            character,
            mind,
            self._settings,
            setting=stage.draft.setting,
            directions="\n".join((*(entry.text for entry in lore), directions, occasion.directions)),
            steerable=self._model.steerable,
            tokens=self._budget // (6 if self._model.steerable else 3),
        )
        self._room = self._budget - estimate_tokens(self._system)
        self._last_turn, self._window = self._recent_exchanges()
        self._write_cue(mind)
        if _size(self._window) + estimate_tokens(self._cue) + _MESSAGE_OVERHEAD > self._room:
            self._window = self._window[len(self._window) - self._few(self._window) :]
            self._write_cue(mind)

    def request(self, choices: Sequence[str] = ()) -> Request:
        return frame(
            self._system,
            [Spoken(step.cue, step.speech, step.deed) for step in self._window],
            self._cue,
            name=self._name,
            steerable=self._model.steerable,
            choices=choices,
            thread=self._character.id,
            seed=None if self._settings.seed is None else self._stage.seed,
        )

    def answered(self, speech: str, deed: str) -> Exchange:
        """The step to record. Old steps are dropped now, so that the model can read ahead while idle."""
        step = Exchange(self._character.id, self._cue, speech, deed, self._told, 0)
        window = [*self._window, step]
        has_room = _size(window) <= self._room * 7 // 8
        return step._replace(kept=len(window) if has_room else self._few(window))

    def _few(self, window: Sequence[Exchange]) -> int:
        texts = (f"{step.cue} {step.speech}" for step in reversed(window))
        return len(list(within(texts, self._room // 3)))

    def _recent_exchanges(self) -> tuple[int, list[Exchange]]:
        rows = queries.exchanges(self._stage.services.journal, self._stage.storyline, self._character.id)
        for turn, last in rows:
            steps = islice(chain([last], (step for _, step in rows)), last.kept)
            return turn, list(steps)[::-1]
        return START, []

    def _write_cue(self, mind: MentalState) -> None:
        news = self._news()
        known = {subject: fact for step in self._window for subject, fact in step.told.items()}
        facts = {
            subject: fact
            for subject, fact in self._facts(known, news).items()
            if _is_new(subject, fact, known)
        }
        feelings = present(mind, self._name, self._occasion.heard, self._settings)
        recalled = self._recalled([*news, *facts.values()])
        self._told = facts | {"feelings": "\n".join(feelings)}
        data = {
            "name": self._name,
            "facts": list(within(filter(None, facts.values()), self._room // 2)),
            "news": news,
            "recalled": recalled,
            "feelings": [*self._new_feelings(mind, feelings, known), *filter(None, [self._occasion.nudge])],
        }
        self._cue = render("built-in/turn_cue", data, self._settings)

    def _facts(self, told: Mapping[str, str], news: Sequence[str]) -> dict[str, str]:
        view, character, occasion = self._stage.draft, self._character, self._occasion
        chooses_freely = not self._model.steerable
        facts = (
            {}
            if occasion.elsewhere
            else surroundings.whereabouts(view, character, with_options=chooses_freely)
        )
        facts |= surroundings.own_state(character, view.now, with_numbers=chooses_freely)
        facts |= self._standing_memories(news)
        known = [one for id in character.relationships if (one := view.character(id)) and id != "self"]
        spoken_of = named(occasion.heard, known)
        people = [*filter(None, [occasion.listener]), *spoken_of[:2]]
        facts |= surroundings.regard(character, people, tokens=self._budget // 50)
        left_out = [field for field in free_fields(character) if field not in self._system]
        for text in bearing_on(occasion.heard, left_out) if occasion.heard and left_out else ():
            facts[text[:40]] = clipped(text, self._budget // 30)
        recent = [*(step.speech for step in self._window[-1:]), occasion.heard]
        lore = triggered_lore(character, view.read, self._user, recent, known=told, **self._lore_options)
        facts |= {entry.key: one_line(entry.text) for entry in lore}
        facts |= {text: text for text in occasion.asides}
        return facts | {"directions": clipped(self._last_words, self._budget // 12)}

    def _standing_memories(self, news: Sequence[str]) -> dict[str, str]:
        """What is pinned, and the promises and lies that the conversation in the prompt no longer shows."""
        memories = self._character.memories[::-1]
        pinned = [memory for memory in memories if memory.kind == "pinned"]
        binding = [memory for memory in memories if memory.kind in ("promise", "lie")][:_MOST_BINDING]
        if binding:
            in_sight = _text_of(self._window, news)
            pinned += [memory for memory in binding if _gist(memory.text) not in in_sight]
        texts = (f"{self._name} never forgets: {self._brief(memory.text)}" for memory in pinned)
        return {text: text for text in within(texts, self._room // 5)}

    def _news(self) -> list[str]:
        """What it has witnessed since it last spoke. This turn's is never cut; the older can be recalled."""
        stage, id = self._stage, self._character.id
        earlier = queries.percepts(stage.services.journal, stage.storyline, id, self._last_turn)
        texts = (clipped(percept.news, self._room // 8) for percept in earlier if percept.news)
        kept = list(within(texts, self._room // (16 if self._model.steerable else 4)))
        return [*kept[::-1], *(seen.news for seen in stage.percepts if seen.character == id and seen.news)]

    def _recalled(self, said: Sequence[str]) -> list[str]:
        stage, heard = self._stage, self._occasion.heard
        if not heard:
            return []
        most = 2 if self._model.steerable else 4
        found = stage.services.memories.recall(
            self._character, stage.storyline, heard, most, stage.draft.now, strict=True
        )
        # A small model overlooks all but the last few lines, so it is reminded even of what it has been told.
        in_sight = _text_of(self._window[-1:] if self._model.steerable else self._window, said)
        return [self._brief(one.text) for one in found if _gist(one.text) not in in_sight]

    def _new_feelings(
        self, mind: MentalState, feelings: Sequence[str], known: Mapping[str, str]
    ) -> list[str]:
        told = known.get("feelings", "").splitlines()
        if told and not feelings:
            return [f"{self._name} is calm again."]
        # A strong feeling is named each time, or the replies drift back to calm.
        is_strong = mind.emotion_intensity > self._settings.mind_rules.emotion_intensity_mid
        return [text for place, text in enumerate(feelings) if text not in told or (is_strong and place == 0)]

    def _brief(self, text: str) -> str:
        return clipped(sentence(text), self._budget // 30)


def budget_for(model: Model, setting: int | None) -> int:
    budget = setting or (EMBEDDED_BUDGET if model.steerable else HOSTED_BUDGET)
    return min(budget, model.context_tokens - _REPLY_ROOM) if model.context_tokens else budget


def _is_new(subject: str, fact: str, known: Mapping[str, str]) -> bool:
    if subject in _NOTHING_TO_TAKE_BACK and subject not in known and fact.endswith(" nothing."):
        return False
    return fact != known.get(subject, "")


def _size(window: Sequence[Exchange]) -> int:
    return sum(estimate_tokens(step.cue + step.speech + step.deed) + _MESSAGE_OVERHEAD for step in window)


def _text_of(window: Sequence[Exchange], more: Sequence[str]) -> str:
    return " ".join(chain(more, *((step.cue, step.speech) for step in window)))


def _gist(memory: str) -> str:
    """The part of a memory that reads the same in a prompt: for speech, the words."""
    return one_line(memory.partition('"')[2].removesuffix('"') or memory)[:80]
