"""The start of a character's prompt: who it is. Nothing that changes from turn to turn belongs here."""

from collections.abc import Sequence

from foible.config import Settings
from foible.dialogue.alignment import build_system_prompt, lasting
from foible.dialogue.secrets import free_fields, private_notes, secrets_of
from foible.dialogue.wording import clipped, one_line, sentence, short_name, within
from foible.llm.tokens import estimate_tokens
from foible.mind.state import MentalState
from foible.templates import render
from foible.world.values import Character
from foible.world.voice import manner_of_speech

_SMALLEST_USEFUL_PIECE = 30
_USUAL_MIND_PROMPT = Settings.model_fields["mind_system_prompt_template"].default
"""It changes with each feeling, and so is left out. One that the user chose is worth the cache to them."""


def identity(
    character: Character,
    mind: MentalState,
    settings: Settings,
    *,
    setting: str,
    directions: str,
    steerable: bool,
    tokens: int,
) -> str:
    """The card comes first. Secrets, free fields, sayings and thoughts share what is left of `tokens`."""
    name = short_name(character.name)
    card = {
        field: clipped(sentence(getattr(character, field)), max(tokens // 6, 60))
        for field in ("look", "act", "want", "flaw")
    }
    card |= {
        "setting": clipped(sentence(setting), max(tokens // 6, 60)),
        "role": one_line(character.activated_role or next(iter(character.roles), "")),
        "temperament": lasting(mind, name, settings),
        "manner": manner_of_speech(character),
        "directions": clipped(directions.strip(), tokens // 2),
    }
    left = max(tokens - sum(map(estimate_tokens, card.values())), tokens // 2)
    withheld = secrets_of(character) if steerable else []
    secrets, about, sayings, thoughts = _share(
        left,
        (3, [note for note in private_notes(character) if note not in withheld]),
        (6, [field for field in free_fields(character) if field not in withheld]),
        (2, [one_line(saying) for saying in character.sayings]),
        (2, [sentence(thought) for thought in character.thoughts]),
    )
    data = card | {
        "name": name,
        "full_name": one_line(character.name),
        "age": character.age,
        "pronouns": character.pronouns,
        "real_person": character.real_person,
        "secrets": secrets,
        "about": about,
        "sayings": sayings,
        "thoughts": thoughts,
    }
    who = render(f"built-in/{'story' if steerable else 'role'}_system_prompt", data, settings, steady=True)
    if settings.mind_system_prompt_template == _USUAL_MIND_PROMPT:
        return who
    return f"{who}\n{build_system_prompt(mind, name, settings)}"


def _share(tokens: int, *groups: tuple[int, Sequence[str]]) -> list[list[str]]:
    """Fit groups of texts into one budget by their weights. What a short group leaves goes to the rest."""
    fitted: list[list[str]] = [[] for _ in groups]
    sizes = [sum(map(estimate_tokens, texts)) + len(texts) for _, texts in groups]
    weights = sum(weight for weight, _ in groups)
    for index in sorted(range(len(groups)), key=lambda index: sizes[index] / groups[index][0]):
        weight, texts = groups[index]
        share = tokens * weight // weights
        fitted[index] = list(texts) if sizes[index] <= share else _cut_to(texts, share)
        tokens -= sum(map(estimate_tokens, fitted[index]))
        weights -= weight
    return fitted


def _cut_to(texts: Sequence[str], tokens: int) -> list[str]:
    longest = max(tokens // min(len(texts), 3) - 2, _SMALLEST_USEFUL_PIECE)
    return list(within((clipped(text, longest) for text in texts), tokens))
