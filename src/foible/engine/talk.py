"""How a character with no world is asked for its next line."""

import re
from collections.abc import Sequence

from foible.card import CharacterCard
from foible.config import Settings
from foible.dialogue.alignment import lasting, present
from foible.dialogue.framing import Spoken, frame
from foible.dialogue.replies import reply_parts
from foible.dialogue.wording import one_line, sentence, short_name
from foible.errors import ModelError
from foible.llm.model import Model
from foible.llm.tokens import estimate_tokens
from foible.mind.state import MentalState
from foible.templates import render

_HISTORY_TOKENS = 1200

# A small model answers in English unless it is told otherwise.
_LANGUAGES = {
    "Japanese": re.compile("[\u3040-\u30ff]"),
    "Chinese": re.compile("[\u3400-\u9fff]{2}"),
    "French": re.compile(
        r"(?:\b(?:vous|votre|est|une|les|des|je|tu|pas|dans|que|le|la|et)\b.*){2}", re.IGNORECASE
    ),
}


def story_prompt(card: CharacterCard, state: MentalState, settings: Settings) -> str:
    """Who the character is, and nothing of how it feels, so that the model can keep this in its cache."""
    name = short_name(card.name)
    data = {field: sentence(getattr(card, field)) for field in ("look", "act", "want", "flaw")} | {
        "name": name,
        "full_name": card.name,
        "role": card.activated_role,
        "age": state.age,
        "setting": sentence(card.where),
        "about": [f"Condition: {sentence(card.condition)}"],
        "temperament": lasting(state, name, settings),
    }
    return render("built-in/story_system_prompt", data, settings)


def story_cue(name: str, event: str, state: MentalState, past: Sequence[Spoken], settings: Settings) -> str:
    """The event and the feeling, and whatever else about the mind has not been told already."""
    feeling, *rest = present(state, name, event, settings)
    new = [text for text in rest if not any(text in step.cue for step in past)]
    language = next((language for language, marks in _LANGUAGES.items() if marks.search(event[:500])), "")
    feelings = [*new[::-1], feeling, *([f"{name} answers in {language}."] if language else [])]
    return render(
        "built-in/turn_cue", {"name": name, "news": [one_line(event)], "feelings": feelings}, settings
    )


async def next_line(
    model: Model, settings: Settings, name: str, system: str, past: Sequence[Spoken], cue: str
) -> Spoken:
    request = frame(
        system, past, cue, name=short_name(name), steerable=model.steerable, thread=name, seed=settings.seed
    )
    speech = "".join([part.words async for part in reply_parts(model, request, [name, short_name(name)])])
    if not speech and not model.steerable:
        raise ModelError("the model's reply was empty")
    return Spoken(cue, speech or "…")


def recent(past: Sequence[Spoken], settings: Settings) -> list[Spoken]:
    """Old talk leaves in large blocks, so that the prompt mostly just grows at its end."""
    room = settings.prompt_budget // 2 if settings.prompt_budget else _HISTORY_TOKENS
    sizes = [estimate_tokens(step.cue + step.speech) for step in past]
    start = 0
    if sum(sizes) > room:
        while sum(sizes[start:]) > room // 3:
            start += 1
    return list(past[start:])
