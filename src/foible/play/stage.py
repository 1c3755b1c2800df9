"""A turn while it is being played. Nothing on the stage is saved until the world commits it."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from foible.files.store import Draft, FileEdit
from foible.history.records import Exchange, Percept
from foible.history.tree import Storyline
from foible.llm.model import Model, Request
from foible.play.services import Services
from foible.play.turn import Feeling, Listener, Passage
from foible.world.changes import Change, TimePassed
from foible.world.ephemeral import keep_what_matters
from foible.world.values import Character


@dataclass(slots=True)
class Stage:
    services: Services
    draft: Draft
    player: str
    parent: int
    seed: int
    answers: dict[str, Any]
    """What models have said for this turn. Playing it again with them makes no request."""
    listener: Listener | None = None
    voice: Model | None = None
    """Speaks the replies in place of the world's model."""
    offline: bool = False
    """The world's model is asked nothing, so events are read by the local appraiser alone."""

    passages: list[Passage] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    feelings: list[Feeling] = field(default_factory=list)
    percepts: list[Percept] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    prompts: list[Request] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    preparations: list[FileEdit] = field(default_factory=list)
    """Edits that are worth saving only along with others."""
    notes: dict[str, Any] = field(default_factory=dict)
    """Kept in the journal with the turn."""

    @property
    def storyline(self) -> Storyline:
        return self.services.journal.storyline(self.parent)

    @property
    def model(self) -> Model:
        return self.voice or self.services.model

    def character(self, id: str) -> Character:
        found = self.draft.character(id)
        assert found, id
        return found

    def apply(self, changes: Iterable[Change]) -> None:
        if kept := keep_what_matters(self.draft, list(changes)):
            self.draft.apply(kept)
            self.changes += kept

    def pass_a_minute(self) -> None:
        self.apply([TimePassed(self.draft.now + 1, "talk takes time")])

    def announce(self, news: Passage | Feeling) -> None:
        if self.listener:
            self.listener(news)

    def narrate(self, text: str) -> None:
        if text:
            self.passages.append(Passage(text))
            self.announce(self.passages[-1])


Script = Callable[[Stage], Awaitable[bool]]
"""Plays a turn, and returns False if it was refused. It may be run again, so it changes only the stage."""
