"""A character as they now are, and changes to that."""

from foible.card.model import CharacterCard, CharacterCardDiff, dump_card

__all__ = ["CharacterCard", "CharacterCardDiff", "dump_card"]
