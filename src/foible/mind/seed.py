"""A first mind from a character's words, Sims traits and Mind Mirror, with no model."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import tanh
from typing import Protocol

from foible.mind.mood import reconcile, with_mood
from foible.mind.reading import Distortion, MaslowLevel
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.seed_words import HARDSHIPS, LEANINGS, NATURES, SIMS_TRAITS, WANTS
from foible.mind.state import BigFiveProfile, CognitiveTendencies, LinguisticStyle, MentalState
from foible.mind.wounds import with_fears

_MIRROR_MIDDLE = 4
_SIMS_MIDDLE = 5
_TELLING_FIELDS = 3
_FEAR = re.compile(r"(?:\w+[ _])?(?:fear|dread)s?: *(.+)", re.IGNORECASE | re.DOTALL)

Scores = tuple[tuple[str, float], ...]


def _personality(nature: str, background: str, sims: Scores, mirror: Scores) -> BigFiveProfile:
    """Numbers that the author set count for more than the author's words."""
    say = 0.4 if sims or mirror else 1.0
    pulls = [(pull, say) for pull in set(NATURES.affirmed(nature))]
    pulls += [(pull, say * 0.5) for pull in set(NATURES.affirmed(background))]
    pulls += [(SIMS_TRAITS[name], (score - _SIMS_MIDDLE) / 5) for name, score in sims if name in SIMS_TRAITS]
    pulls += [
        (pull, (score - _MIRROR_MIDDLE) / 4) for name, score in mirror for pull in NATURES.affirmed(name)
    ]
    totals = (sum(pull[trait] * weight for pull, weight in pulls) for trait in range(5))
    return BigFiveProfile(*(float(round(50 + 42 * tanh(total / 38))) for total in totals))


def tendencies_for(
    personality: BigFiveProfile, flaw: str, known: Distortion | None = None
) -> CognitiveTendencies:
    """Temperament inclines a mind to a distortion, and a flaw that names one all but settles it."""
    openness, conscientiousness, _, agreeableness, neuroticism = (trait - 50 for trait in personality)
    inclined = CognitiveTendencies(
        catastrophizing=0.6 * neuroticism,
        black_and_white=-0.4 * agreeableness - 0.2 * openness,
        personalization=0.35 * neuroticism + 0.3 * agreeableness,
        emotional_reasoning=0.4 * neuroticism - 0.2 * conscientiousness,
        should_thinking=0.6 * conscientiousness,
    )
    named = {known, *LEANINGS.affirmed(flaw)}
    return CognitiveTendencies(
        *(
            float(round(max(20 + lean, 0) + (25 if distortion in named else 0)))
            for distortion, lean in inclined._asdict().items()
        )
    )


@lru_cache(maxsize=4096)
def _nature(nature: str, background: str, want: str, flaw: str, sims: Scores, mirror: Scores) -> MentalState:
    personality = _personality(f"{nature}. {flaw}", f"{background}. {want}", sims, mirror)
    wanted = Counter(WANTS.affirmed(want))
    need = max(wanted, key=wanted.__getitem__, default=MaslowLevel.BELONGING)
    return MentalState(personality, tendencies_for(personality, flaw), current_need=need)


def _scores(scores: Mapping[str, float] | None) -> Scores:
    return tuple((name.lower(), score) for name, score in (scores or {}).items())


def in_condition(state: MentalState, condition: str) -> MentalState:
    """One who is starving or hunted starts at that need, whatever they want."""
    need = min(HARDSHIPS.affirmed(condition), default=state.current_need)
    return replace(state, current_need=need) if need < state.current_need else state


def seed_mind(
    *,
    roles: Iterable[str] = (),
    act: str = "",
    want: str = "",
    flaw: str = "",
    condition: str = "",
    mood: str = "",
    about: str = "",
    fears: Iterable[str] = (),
    sayings: Iterable[str] = (),
    age: int | None = None,
    sims_traits: Mapping[str, float] | None = None,
    mind_mirror: Mapping[str, float] | None = None,
    rules: MindRules = DEFAULT_RULES,
) -> MentalState:
    state = _nature(". ".join([*roles, act]), about, want, flaw, _scores(sims_traits), _scores(mind_mirror))
    state = replace(state, age=age, linguistic_style=LinguisticStyle(style_references=tuple(sayings)))
    return with_mood(in_condition(with_fears(state, fears), condition), mood, rules)


class _Bond(Protocol):
    @property
    def notes(self) -> Sequence[str]: ...


class Described(Protocol):
    """As much of a world's character as its mind is drawn from."""

    @property
    def roles(self) -> Sequence[str]: ...
    @property
    def act(self) -> str: ...
    @property
    def want(self) -> str: ...
    @property
    def flaw(self) -> str: ...
    @property
    def condition(self) -> str: ...
    @property
    def mood(self) -> str: ...
    @property
    def age(self) -> int | None: ...
    @property
    def about(self) -> Sequence[tuple[str, str]]: ...
    @property
    def sayings(self) -> Sequence[str]: ...
    @property
    def relationships(self) -> Mapping[str, _Bond]: ...
    @property
    def sims_traits(self) -> Mapping[str, float]: ...
    @property
    def mind_mirror(self) -> Mapping[str, float]: ...
    @property
    def mind(self) -> MentalState | None: ...


def _fears(character: Described) -> list[str]:
    own = character.relationships.get("self")
    notes = [*(own.notes if own else ()), *(f"{label}: {text[:300]}" for label, text in character.about)]
    return [fear[1] for note in notes if (fear := _FEAR.fullmatch(note))]


def seed_of(character: Described) -> MentalState:
    """The mind that the lasting part of a character implies. Its file holds only what differs."""
    return seed_mind(
        roles=character.roles,
        act=character.act,
        want=character.want,
        flaw=character.flaw,
        about=". ".join(text for _, text in character.about[:_TELLING_FIELDS]),
        fears=_fears(character),
        sayings=character.sayings,
        age=character.age,
        sims_traits=character.sims_traits,
        mind_mirror=character.mind_mirror,
    )


def mind_of(character: Described, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """A character's mind as stored, or else as seeded, in agreement with its mood. It is not yet faded."""
    if character.mind is None:
        return with_mood(in_condition(seed_of(character), character.condition), character.mood, rules)
    return reconcile(character.mind, character.mood, rules)
