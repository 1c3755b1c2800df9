"""Why a character is about to speak."""

from dataclasses import dataclass

from foible.world.values import Character


@dataclass(frozen=True, slots=True)
class Occasion:
    listener: Character | None = None
    heard: str = ""
    """The words that it answers."""
    nudge: str = ""
    """What the rules have decided that it is about to do."""
    in_private: bool = False
    """Nobody but the listener will hear."""
    directions: str = ""
    """An outside client's own system prompt."""
    asides: tuple[str, ...] = ()
    """What that client adds for the moment, such as lore. Each is told once, where it comes up."""
    elsewhere: bool = False
    """The talk takes place outside the rooms, as in a chat client."""

    @property
    def user(self) -> str:
        """Whom an imported card's `{{user}}` stands for."""
        return self.listener.name if self.listener else "someone"
