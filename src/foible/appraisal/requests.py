"""What a language model can add to a mind, at one request each.

A model that runs in this process is not asked: the rules do these jobs better than it does.
"""

from collections.abc import Iterable
from dataclasses import replace

from foible.appraisal.answers import DISTORTIONS, NEEDS, StyleInWords, Temperament, WoundInWords
from foible.config import Settings
from foible.errors import NoValidAnswer
from foible.llm.model import Answer, Message, Model, Request
from foible.mind.seed import tendencies_for
from foible.mind.state import BigFiveProfile, LinguisticStyle, MentalState
from foible.mind.style import evenly, measure_style
from foible.mind.wounds import reword
from foible.templates import render

_LINES_SHOWN = 60


async def ask(
    model: Model, settings: Settings, form: type[Answer], question: str, system: str = ""
) -> Answer:
    request = Request(
        system, (Message("user", question),), temperature=0.0, seed=settings.seed, thread=form.__name__
    )
    return await model.extract(request, form, retries=settings.retries)


async def refine_seed(
    model: Model, settings: Settings, seed: MentalState, card: str, flaw: str
) -> MentalState:
    """A seeded mind, with the temperament and the need that the model reads in the card."""
    if model.steerable:
        return seed
    question = render(
        "built-in/mind_seed", {"card": card, "needs": NEEDS, "distortions": DISTORTIONS}, settings
    )
    answer = await ask(model, settings, Temperament, question)
    traits = BigFiveProfile(*(float(round(getattr(answer, trait))) for trait in BigFiveProfile._fields))
    if len(set(traits)) == 1:  # One number five times over says nothing about anyone.
        return seed
    return replace(
        seed,
        personality=traits,
        tendencies=tendencies_for(traits, flaw, answer.distortion),
        current_need=answer.need or seed.current_need,
    )


async def word_wound(
    model: Model, settings: Settings, state: MentalState, name: str, event: str
) -> MentalState:
    """The mind with its newest wound in the character's own words, if the model finds any."""
    if model.steerable:
        return state
    question = render(settings.mind_suffering_template, {"name": name, "event": event}, settings)
    try:
        answer = await ask(model, settings, WoundInWords, question)
    except NoValidAnswer:
        return state  # The wound is already there, in the words of the event.
    return reword(state, answer.what_was_lost, answer.the_void, answer.how_it_changed_me)


async def extract_style(model: Model, settings: Settings, name: str, lines: Iterable[str]) -> LinguisticStyle:
    """The style of a character's spoken lines. A word that the model names must be in them."""
    measured = measure_style(lines)
    if model.steerable or not measured.style_references:
        return measured
    shown = evenly(measured.style_references, _LINES_SHOWN)
    question = render(settings.mind_style_extraction_template, {"name": name, "lines": list(shown)}, settings)
    answer = await ask(model, settings, StyleInWords, question)
    text = "\n".join(shown).casefold()

    def really_used(words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for word in words if word and word.casefold() in text)

    return LinguisticStyle(
        preferences=answer.preferences or measured.preferences,
        common_pronouns=really_used(answer.common_pronouns) or measured.common_pronouns,
        common_modals=really_used(answer.common_modals) or measured.common_modals,
        common_adjectives=really_used(answer.common_adjectives) or measured.common_adjectives,
        style_references=measured.style_references,
    )
