"""Makes one transaction of a script.

No lock is held while a model thinks. If the world has moved by the time the turn is ready, the script is
played again on the new state with the answers that the models already gave, which takes no waiting.
"""

import zlib
from collections.abc import Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from foible.errors import InputError
from foible.files.store import Draft, WorldFiles
from foible.history.journal import Journal, Played, StoryMoved
from foible.history.records import Entry
from foible.llm.model import Model
from foible.llm.usage import Usage, metered
from foible.play.services import Services
from foible.play.stage import Script, Stage
from foible.play.turn import Listener, Turn, change_as_json

_ATTEMPTS = 50

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Take:
    """How a turn is to be played, where that differs from the usual."""

    player: str | None = None
    listener: Listener | None = None
    voice: Model | None = None
    after: int | None = None
    """Extend the story after this turn, and leave the files as they are."""
    instead_of: Entry | None = None
    """Replace the last turn."""
    seed: int | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    offline: bool = False


class Runner:
    def __init__(self, files: WorldFiles, journal: Journal, services: Services) -> None:
        self.files, self.journal, self.services = files, journal, services

    def refresh(self) -> None:
        self.journal.refresh()
        self.files.refresh()

    def draft(self, after: int | None = None) -> Draft:
        """The world as it is now, or as it would be after another turn."""
        self.refresh()
        return self.files.draft(None if after is None else self.journal.overlay(after))

    async def run(self, command: str, script: Script, take: Take) -> Turn:
        answers, listener, seed = dict(take.answers), take.listener, take.seed
        prompts = []
        with metered() as usage:
            for attempts_left in reversed(range(_ATTEMPTS)):
                stage = self._stage(command, take, seed, answers, listener)
                head, generation = self.journal.head, self.journal.generation
                try:
                    with self.journal.explained():
                        ok = await script(stage)
                        prompts += stage.prompts
                        stage.prompts = prompts
                        return self._finish(command, ok, stage, take, head, generation, usage)
                except StoryMoved:
                    if not attempts_left:
                        raise
                    listener, seed = None, stage.seed
        raise AssertionError

    def _stage(
        self, command: str, take: Take, seed: int | None, answers: dict[str, Any], listener: Listener | None
    ) -> Stage:
        parent = take.instead_of.parent if take.instead_of else take.after
        draft = self.draft(parent)
        if take.instead_of and take.instead_of.id != self.journal.head:
            raise InputError("the story has moved on, so that turn is no longer the last")
        if seed is None:
            seed = zlib.crc32(ascii((self.services.settings.seed or 0, self.journal.last, command)).encode())
        parent = self.journal.head if parent is None else parent
        player = take.player or ""
        return Stage(self.services, draft, player, parent, seed, answers, listener, take.voice, take.offline)

    def _finish(
        self, command: str, ok: bool, stage: Stage, take: Take, head: int, generation: int, usage: Usage
    ) -> Turn:
        passages, prompts = tuple(stage.passages), tuple(stage.prompts)
        edits = stage.draft.edits() if ok else []
        if not ok or not (stage.changes or stage.percepts or stage.marks or edits != stage.preparations):
            return Turn(command, ok, passages, usage=usage, prompts=prompts)
        details = stage.notes | {
            "passages": [[passage.text, passage.speaker, passage.name] for passage in passages],
            "changes": [change_as_json(change) for change in stage.changes],
            "answers": stage.answers,
        }
        entry = Entry(0, stage.parent, stage.player, command, stage.draft.now, stage.seed, details)
        feelings = [(feeling.character, feeling.as_json()) for feeling in stage.feelings]
        played = Played(entry, edits, stage.percepts, stage.exchanges, feelings, stage.marks)
        if usage.requests:
            self.journal.refresh()
        if generation != self.journal.generation and stage.parent:
            raise StoryMoved("the journal was replaced while this turn was played; try again")
        if take.after is not None and head != self.journal.head:
            raise StoryMoved("the files moved from under this turn; try again")
        id = self.journal.commit(played, head) if take.after is None else self.journal.commit_aside(played)
        return Turn(command, ok, passages, tuple(stage.changes), tuple(stage.feelings), id, usage, prompts)


def at_once(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never waits, with or without an event loop."""
    try:
        work.send(None)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    raise AssertionError("this turn was not meant to wait")
