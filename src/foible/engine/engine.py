"""Analysis by a model, update by rules, alignment by a prompt."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Self

from foible.appraisal.choose import open_appraiser
from foible.appraisal.requests import extract_style, refine_seed, word_wound
from foible.card import CharacterCard
from foible.config import Settings, load_settings
from foible.dialogue.alignment import build_system_prompt
from foible.dialogue.framing import Spoken
from foible.dialogue.wording import short_name
from foible.engine import saving, talk
from foible.errors import InputError
from foible.llm.connect import open_model
from foible.llm.model import Model
from foible.mind.fading import anchored, as_of
from foible.mind.impact import Identity, Impact, compute_impact
from foible.mind.mood import mood_of, with_mood
from foible.mind.reading import Distortion, Reading, SituationProfile, Stimulus
from foible.mind.seed import seed_mind
from foible.mind.state import LinguisticStyle, MentalState, QualitativeSuffering
from foible.mind.steps import Step
from foible.mind.typical import typical_of_situation
from foible.mind.update import apply_impact
from foible.mind.words import distortion_named
from foible.mind.wounds import new_wound


class Situation(SituationProfile):
    """The eight scores of an event. It also holds the rest of the analysis, for the later stages."""

    event: str
    reading: Reading


class MindEngine:
    """One character's mind. A call that fails leaves it as it was."""

    def __init__(
        self,
        card: CharacterCard,
        state: MentalState | None = None,
        *,
        model: Model | None = None,
        settings: Settings | None = None,
    ) -> None:
        """With no `state`, the mind is seeded from the card's words. This makes no request."""
        self.settings = settings or load_settings()
        self.model = model or open_model(self.settings)
        self.steps: tuple[Step, ...] = ()
        """What the last event did to the mind, rule by rule."""
        self._card = card
        self._rules = self.settings.mind_rules
        self._appraiser = open_appraiser(self.settings, self.model)
        self._event = ""
        self._past: list[Spoken] = []
        self._one_at_a_time = asyncio.Lock()
        self.now = state.felt_at or 0 if state else 0
        """Story time, in minutes."""
        self.state = state or _seed(card, self.settings)

    @classmethod
    async def from_card(
        cls,
        card: CharacterCard,
        age: int | None = None,
        *,
        fears: Iterable[str] = (),
        sims_traits: Mapping[str, float] | None = None,
        mind_mirror: Mapping[str, float] | None = None,
        model: Model | None = None,
        settings: Settings | None = None,
    ) -> Self:
        """Seed a mind in one request, or in none from traits or with the embedded model."""
        if age is not None and age < 0:
            raise InputError(f"an age cannot be {age}")
        settings = settings or load_settings()
        model = model or open_model(settings)
        state = _seed(card, settings, age, _texts(fears), sims_traits, mind_mirror)
        if not (sims_traits or mind_mirror):
            state = await refine_seed(model, settings, state, card.as_prompt(settings), card.flaw)
        return cls(card, state, model=model, settings=settings)

    @property
    def state(self) -> MentalState:
        return as_of(self._stored, self.now, self._rules)

    @state.setter
    def state(self, state: MentalState) -> None:
        self._stored = anchored(state, self.now, self._rules)

    @property
    def card(self) -> CharacterCard:
        """A copy of the card whose `mood` agrees with the mind. A card assigned here brings its mood."""
        return self._card.model_copy(update={"mood": mood_of(self.state, self._rules)}, deep=True)

    @card.setter
    def card(self, card: CharacterCard) -> None:
        self._card = card
        self.state = with_mood(self.state, card.mood, self._rules)

    def pass_time(self, minutes: float = 0, *, hours: float = 0, days: float = 0) -> None:
        passed = minutes + 60 * hours + 24 * 60 * days
        if not 0 <= passed < float("inf"):
            raise InputError(f"story time cannot pass by {passed} minutes")
        self.now += round(passed)

    async def analyze_situation(self, event: str, *, speaker: str = "") -> Situation:
        """Read an event, or the words that `speaker` says. It is the only stage that may make a request."""
        card = self._card
        reading = await self._appraiser.appraise(Stimulus(event, card.name, speaker, card.want, card.flaw))
        situation = Situation(*reading.situation)
        situation.event, situation.reading = f'{speaker} says, "{event}"' if speaker else event, reading
        return situation

    async def analyze_distortion(
        self, situation: SituationProfile, sufferings: Iterable[QualitativeSuffering] | None = None
    ) -> Distortion | None:
        state = self._stored if sufferings is None else replace(self._stored, sufferings=tuple(sufferings))
        return self._impact(state, situation).distortion

    def compute_impact(self, situation: SituationProfile, distortion: Distortion | str | None) -> Impact:
        """What the situation would do to this mind. Nothing changes yet."""
        impact = self._impact(self._stored, situation)
        chosen = distortion_named(distortion) if distortion else None
        return impact if chosen is impact.distortion else replace(impact, distortion=chosen, thought="")

    def apply_impact(self, impact: Impact) -> MentalState:
        self._stored, self.steps = apply_impact(self._stored, impact, self.now, self._rules)
        self._event = impact.event
        return self.state

    def build_system_prompt(self) -> str:
        return self._system_prompt(self.state, self._event)

    async def process_event(self, event: str, *, speaker: str = "") -> str:
        """Feel an event, and answer it in character. It takes a minute of story time."""
        if not event.strip():
            return ""
        async with self._one_at_a_time:
            situation = await self.analyze_situation(event, speaker=speaker)
            before, now = self._stored, self.now + 1
            stored, steps = apply_impact(before, self._impact(before, situation), now, self._rules)
            if new_wound(before, stored):
                stored = await word_wound(self.model, self.settings, stored, self._card.name, situation.event)
            line = await self._answer(as_of(stored, now, self._rules), situation.event)
            self._stored, self.steps, self._event = stored, steps, situation.event
            self._past = talk.recent([*self._past, line], self.settings)
            self.now += 1
            return line.speech

    async def extract_style(self, lines: Iterable[str]) -> LinguisticStyle:
        """Learn how the character talks from lines that it has spoken."""
        style = await extract_style(self.model, self.settings, self._card.name, _texts(lines))
        if style.style_references:
            async with self._one_at_a_time:
                self._stored = replace(self._stored, linguistic_style=style)
        return style

    def persist(self, path: str | Path) -> Path:
        """Save the card, the mind and the clock, in a folder or as a `.json` file. Returns the file."""
        return saving.save(saving.Saved(self.card, self._stored, self.now), path, self._rules)

    @classmethod
    def from_persistent(
        cls,
        path: str | Path,
        card: CharacterCard | None = None,
        *,
        model: Model | None = None,
        settings: Settings | None = None,
    ) -> Self:
        """Load a checkpoint, or the latest in a folder: the latest of `card`, if one is given."""
        settings = settings or load_settings()
        saved = saving.load(path, card, settings.mind_rules)
        engine = cls(saved.card, saved.state, model=model, settings=settings)
        engine.now = saved.now
        return engine

    def _impact(self, state: MentalState, situation: SituationProfile) -> Impact:
        reading = getattr(situation, "reading", None) or typical_of_situation(situation)
        identity = Identity(self._card.name, self._card.want, self._card.flaw)
        return compute_impact(state, reading, getattr(situation, "event", ""), self._rules, identity)

    def _system_prompt(self, state: MentalState, event: str) -> str:
        card = self._card.model_copy(update={"mood": mood_of(state, self._rules)})
        name = short_name(card.name)
        return build_system_prompt(
            state, name, self.settings, card=card.as_prompt(self.settings), event=event
        )

    async def _answer(self, state: MentalState, event: str) -> Spoken:
        card, settings = self._card, self.settings
        if self.model.steerable:
            system = talk.story_prompt(card, state, settings)
            cue = talk.story_cue(short_name(card.name), event, state, self._past, settings)
        else:
            system, cue = self._system_prompt(state, event), event
        return await talk.next_line(self.model, settings, card.name, system, self._past, cue)


def _texts(texts: Iterable[str]) -> list[str]:
    return texts.splitlines() if isinstance(texts, str) else list(texts)


def _seed(
    card: CharacterCard,
    settings: Settings,
    age: int | None = None,
    fears: Iterable[str] = (),
    sims_traits: Mapping[str, float] | None = None,
    mind_mirror: Mapping[str, float] | None = None,
) -> MentalState:
    return seed_mind(
        **card.model_dump(include={"roles", "act", "want", "flaw", "condition", "mood"}),
        age=age,
        fears=fears,
        sims_traits=sims_traits,
        mind_mirror=mind_mirror,
        rules=settings.mind_rules,
    )
