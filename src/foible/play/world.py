"""An open world: the door that the library, the terminal and the servers all come through."""

import asyncio
import os
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

from foible.config import Settings, load_settings
from foible.files.store import Draft, WorldFiles
from foible.history import queries
from foible.history.journal import Journal
from foible.history.records import Entry
from foible.llm.model import Model
from foible.play.character import LiveCharacter
from foible.play.commands import dispatch, run_as_player
from foible.play.people import find, settled_in
from foible.play.runner import Runner, Take, at_once
from foible.play.services import Services
from foible.play.stage import Stage
from foible.play.turn import Listener, Turn
from foible.world.changes import CharacterMade
from foible.world.values import Character


def open_world(
    path: str | os.PathLike[str],
    player: str | None = None,
    *,
    settings: Settings | None = None,
    model: Model | str | None = None,
    **options: Any,
) -> "World":
    """Open a world's folder. `options` are settings, and `model` is a model's name or a model."""
    root = Path(path).expanduser().resolve()
    if isinstance(model, str):
        options["model"], model = model, None
    if settings and options:
        raise TypeError("give either `settings` or single options, not both")
    return World(root, player, settings or load_settings(world=root, **options), model)


class World:
    """Use it from one thread. Any number of tasks, and other processes, may play at once."""

    def __init__(self, root: Path, player: str | None, settings: Settings, model: Model | None) -> None:
        self.root, self.settings = root, settings
        files = WorldFiles.open(root, homes=settings.homes)
        journal = Journal(files)
        self.runner = Runner(files, journal, Services(settings, journal, model))
        try:
            view = self.view
            self._player = find(view, player).id if player else None
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if "_loop" in vars(self):
            self._loop.close()
        self.runner.journal.close()
        self.runner.files.close()

    @property
    def view(self) -> Draft:
        """The world as the files show it now."""
        return self.runner.draft()

    @property
    def player(self) -> str | None:
        """The player's id, if it was chosen when the world was opened."""
        return self._player

    @property
    def model(self) -> Model:
        return self.runner.services.model

    async def do(
        self,
        command: str,
        *,
        player: str | None = None,
        listener: Listener | None = None,
        voice: Model | None = None,
        after: int | None = None,
        offline: bool = False,
    ) -> Turn:
        """Play one command. If it raises or is cancelled, the world is as it was.

        `voice` speaks the replies in place of the world's model. With `after`, the turn follows that
        one on a branch of its own, and the files are left alone. With `offline`, only `voice` is asked
        anything, and events are read by the local appraiser.
        """
        take = Take(player or self._player, listener, voice, after, offline=offline)
        return await dispatch(self.runner, command, take)

    def do_sync(self, command: str, **how: Any) -> Turn:
        return self._loop.run(self.do(command, **how))

    def character(self, name: str) -> LiveCharacter:
        return LiveCharacter(self.runner, find(self.view, name).id)

    def as_player(self, player: str | None = None) -> tuple[Draft, Character]:
        """The world as the player meets it, and the player, who may not be in any file yet."""
        stage = self._seen_by(player)
        return stage.draft, stage.character(stage.player)

    def history(self, most: int | None = None, *, tip: int | None = None) -> list[Entry]:
        """The turns that led here, or to `tip`, oldest first."""
        journal = self.runner.journal
        journal.refresh()
        with journal.explained():
            return list(islice(queries.entries(journal, journal.head if tip is None else tip), most))[::-1]

    def add_character(self, character: Character, files: Mapping[str, bytes] | None = None) -> str:
        """Give a new character a folder, with `files` in it, and return its id."""

        async def script(stage: Stage) -> bool:
            newcomer = settled_in(stage.draft, character, stage.character(stage.player))
            stage.apply([CharacterMade(newcomer, "added to the world")])
            for name, data in (files or {}).items():
                stage.draft.put(newcomer.home + name, data)
            stage.notes["outside"] = True
            return True

        turn = at_once(run_as_player(self.runner, f"add {character.name}", script, Take(self._player)))
        return next(change.character.id for change in turn.changes if isinstance(change, CharacterMade))

    def add_files(self, files: Mapping[str, bytes], command: str) -> None:
        """Write files as one turn, which `undo` takes back."""

        async def script(stage: Stage) -> bool:
            for path, data in files.items():
                stage.draft.put(path, data)
            stage.notes["outside"] = True
            return True

        at_once(self.runner.run(command, script, Take()))

    async def warm(self) -> None:
        """Get ready for the next reply while the player reads. Cancel it at any time."""
        from foible.play.warming import warm

        await warm(self._seen_by(None))

    def _seen_by(self, player: str | None) -> Stage:
        stages: list[Stage] = []

        async def script(stage: Stage) -> bool:
            stages.append(stage)
            return False

        at_once(run_as_player(self.runner, "", script, Take(player or self._player)))
        return stages[-1]

    @cached_property
    def _loop(self) -> asyncio.Runner:
        return asyncio.Runner(loop_factory=asyncio.new_event_loop)
