"""A card as a small model can write one: plain field names, and each sentence begun for it."""

from collections.abc import Iterable
from functools import cache
from string import ascii_uppercase
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, create_model

from foible.card import CharacterCard, CharacterCardDiff
from foible.card.model import Text

_FEWEST_INITIALS = 10
_WORD = "[a-z]{3,16}"
_LONGEST_SENTENCE = 170
_SENTENCE = rf'[^".\\\n]{{12,{_LONGEST_SENTENCE}}}\.'


def _ending_with_a_whole_clause(sentence: str) -> str:
    """The pattern stops a sentence that runs on, wherever it has got to."""
    clauses, _, _ = sentence.rpartition(",")
    return f"{clauses}." if clauses and len(sentence) > _LONGEST_SENTENCE else sentence


Sentence = Annotated[Text, AfterValidator(_ending_with_a_whole_clause)]


def _shaped(pattern: str) -> Any:
    """The pattern steers the model's sampling. An answer is not checked against it."""
    return Field(json_schema_extra={"pattern": f"^{pattern}$"})


def _name(initials: str) -> Any:
    word = f"[{initials}][a-zà-ÿ]{{1,13}}"
    return _shaped(f"{word}( {word}){{0,2}}")


class Sketch(BaseModel, defer_build=True):
    occupation: Text = _shaped("[a-z][a-z -]{2,50}")
    full_name: Text = _name(ascii_uppercase)
    appearance: Sentence = _shaped(f"[A-Z]{_SENTENCE}")
    odd_habit: Sentence = _shaped(f"(Always|Never|Often) {_SENTENCE}")
    deepest_wish: Sentence = _shaped(f"To {_SENTENCE}")
    worst_flaw: Sentence = _shaped(f"(Is too|Cannot) {_SENTENCE}")
    current_location: Sentence = _shaped(f"(In|At|On) {_SENTENCE}")
    health: Sentence = _shaped(f"[A-Z]{_SENTENCE}")
    mood_in_one_word: Text = _shaped(_WORD)

    def card(self) -> CharacterCard:
        return CharacterCard(
            name=self.full_name,
            roles=[self.occupation],
            activated_role=self.occupation,
            look=self.appearance,
            act=self.odd_habit,
            want=self.deepest_wish,
            flaw=self.worst_flaw,
            where=self.current_location,
            condition=self.health,
            mood=self.mood_in_one_word,
        )


class Aftermath(BaseModel, defer_build=True):
    current_location: Sentence = _shaped(f"(In|At|On) {_SENTENCE}")
    health: Sentence = _shaped(f"[A-Z]{_SENTENCE}")
    mood_in_one_word: Text = _shaped(_WORD)

    def diff(self, event: str) -> CharacterCardDiff:
        """Only the moment. Offered the other fields, a small model fills them with noise."""
        return CharacterCardDiff(
            reason=event, where=self.current_location, condition=self.health, mood=self.mood_in_one_word
        )


def suits(requirement: str) -> bool:
    """The sentences are begun in English, which cannot go on in another alphabet."""
    return all(letter < "\u0250" for letter in requirement if letter.isalpha())


def sketch_unlike(names: Iterable[str], requirement: str) -> type[Sketch]:
    """A small model has favourite names, and copies any that it is told to avoid. So bar their initials."""
    used = {word[0] for name in names for word in name.split()} - set(requirement)
    free = "".join(letter for letter in ascii_uppercase if letter not in used)
    return _with_initials(free) if len(free) >= _FEWEST_INITIALS else Sketch


@cache
def _with_initials(initials: str) -> type[Sketch]:
    return create_model("Sketch", __base__=Sketch, full_name=(Text, _name(initials)))
