"""A mind as a checkpoint, in foible's form or in fabricatio's."""

from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from foible.card import CharacterCard, checkpoints
from foible.config.sources import notice
from foible.errors import InputError
from foible.llm.answers import describe as describe_problem
from foible.mind.data import describe, from_data
from foible.mind.fields import number_in
from foible.mind.mood import mood_of, with_mood
from foible.mind.rules import MindRules
from foible.mind.state import MentalState

_KIND = "MentalState"


class Saved(NamedTuple):
    card: CharacterCard
    state: MentalState
    now: int


def save(saved: Saved, path: str | Path, rules: MindRules) -> Path:
    data = {"character_name": saved.card.name, **describe(saved.state, rules)}
    return checkpoints.save(_KIND, data | {"now": saved.now, "card": saved.card.model_dump()}, path)


def load(path: str | Path, card: CharacterCard | None, rules: MindRules) -> Saved:
    file, data = _latest(Path(path).expanduser(), card)
    if not data.keys() & {"emotion", "personality", "mind"}:
        raise InputError(f"{file} does not hold a mind")
    own_card, now = data.pop("card", None), number_in(data.pop("now", 0)) or 0
    state = from_data(data, report=lambda problem: notice(f"{file}: {problem}"))
    worded = with_mood(state, str(data.get("mood") or ""), rules)
    if worded == state and mood_of(worded, rules) != mood_of(state, rules):
        state = worded  # The author's own word for the feeling.
    return Saved(card or _card(own_card, _name_in(data), file), state, max(round(now), state.felt_at or 0))


def _name_in(data: dict[str, Any]) -> str | None:
    inner = data.get("mind")
    name = (inner if isinstance(inner, dict) else data).get("character_name")
    return name if isinstance(name, str) else None


def _latest(path: Path, card: CharacterCard | None) -> tuple[Path, dict[str, Any]]:
    if not path.is_dir():
        return path, checkpoints.load(_KIND, path)
    for file in checkpoints.newest_first(_KIND, path):
        data = checkpoints.load(_KIND, file)
        if card is None or _name_in(data) in (card.name, None):
            return file, data
    raise InputError(f"there is no saved mind{f' of {card.name}' if card else ''} in {path}")


def _card(own: object, name: str | None, file: Path) -> CharacterCard:
    """fabricatio saves the card in a file of its own, beside the mind."""
    try:
        card = (
            CharacterCard.model_validate(own)
            if own
            else CharacterCard.from_latest_persistent(file.parent, name)
        )
    except ValidationError as error:
        raise InputError(f"the card in {file} is not valid: {describe_problem(error)}") from None
    if card is None:
        raise InputError(f"{file} holds no card, and none is saved beside it: pass the card")
    return card
