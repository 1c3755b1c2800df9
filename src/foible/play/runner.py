"""Makes one transaction of a script.

No lock is held while a model thinks. If the world has moved by the time the turn is ready, the script is
played again on the new state with the answers that the models already gave, which takes no waiting.
"""

import asyncio
import zlib
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from foible.errors import ConflictError, InputError, ModelError
from foible.files.store import Draft, WorldFiles
from foible.history.journal import Journal, StoryMoved
from foible.history.records import Entry, Played
from foible.llm.model import Model, Request
from foible.llm.usage import Usage, metered
from foible.play.services import Services
from foible.play.stage import Script, Stage
from foible.play.turn import Listener, Turn, change_as_json

_ATTEMPTS = 50
_POLITE_ATTEMPTS = 2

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
        """If another process moves the files while they are being looked at, they are looked at again."""
        self.journal.refresh()
        for _ in range(_ATTEMPTS):
            position = self.journal.position
            self.files.refresh()
            if not self._has_moved_from(position):
                return

    def draft(self, after: int | None = None) -> Draft:
        """The world as it is now, or as it would be after another turn."""
        self.refresh()
        return self.files.draft(None if after is None else self.journal.overlay(after))

    async def run(self, command: str, script: Script, take: Take) -> Turn:
        answers, listener, seed = dict(take.answers), take.listener, take.seed
        prompts: list[Request] = []
        generation = self.journal.generation
        with metered() as usage:
            for attempt in range(1, _ATTEMPTS + 1):
                with self._right_of_way() if attempt > _POLITE_ATTEMPTS else nullcontext():
                    stage = self._stage(command, take, seed, answers, listener)
                    position = self.journal.position
                    if take.after and attempt > 1 and self.journal.generation != generation:
                        raise ConflictError("the journal was replaced while this turn was played; try again")
                    try:
                        ok = await self._play(script, stage, position)
                        prompts += stage.prompts
                        stage.prompts = prompts
                        return self._finish(command, ok, stage, take, position, usage)
                    except StoryMoved:
                        if attempt == _ATTEMPTS:
                            raise
                        listener, seed = None, stage.seed
        raise AssertionError

    async def _play(self, script: Script, stage: Stage, position: object) -> bool:
        try:
            with self.journal.explained():
                return await script(stage)
        except (ModelError, StoryMoved):
            raise
        except Exception as error:
            # A script may trip over a world that changed under it: its listener has left, say.
            if self._has_moved_from(position):
                raise StoryMoved from error
            raise

    @contextmanager
    def _right_of_way(self) -> Iterator[None]:
        """Lest quicker turns always get there first, other processes wait, until this turn waits itself."""
        self.journal.refresh()
        self.journal.hold()
        with ExitStack() as stack:
            stack.callback(self.journal.release)
            with suppress(RuntimeError):  # With no event loop, a turn never waits.
                stack.callback(asyncio.get_running_loop().call_soon(self.journal.release).cancel)
            yield

    def _has_moved_from(self, position: object) -> bool:
        self.journal.refresh()
        return position != self.journal.position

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
        self, command: str, ok: bool, stage: Stage, take: Take, position: object, usage: Usage
    ) -> Turn:
        passages, prompts = tuple(stage.passages), tuple(stage.prompts)
        edits = stage.draft.edits() if ok else []
        if not ok or not (stage.changes or stage.percepts or stage.marks or edits != stage.preparations):
            if not usage.requests and self._has_moved_from(position):
                raise StoryMoved  # What it read may be half of another turn.
            return Turn(command, ok, passages, usage=usage, prompts=prompts)
        details = stage.notes | {
            "passages": [[passage.text, passage.speaker, passage.name] for passage in passages],
            "changes": [change_as_json(change) for change in stage.changes],
            "answers": stage.answers,
        }
        entry = Entry(0, stage.parent, stage.player, command, stage.draft.now, stage.seed, details)
        feelings = [(feeling.character, feeling.as_json()) for feeling in stage.feelings]
        played = Played(entry, edits, stage.percepts, stage.exchanges, feelings, stage.marks)
        if self._has_moved_from(position):
            raise StoryMoved
        with self.journal.explained():
            id = self.journal.commit(played) if take.after is None else self.journal.commit_aside(played)
        return Turn(command, ok, passages, tuple(stage.changes), tuple(stage.feelings), id, usage, prompts)


def at_once(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never waits, with or without an event loop."""
    try:
        work.send(None)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    raise AssertionError("this turn was not meant to wait")
