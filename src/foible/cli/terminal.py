"""Playing in a terminal."""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from foible.cli.console import next_line, printable, tell
from foible.cli.narrator import Narrator
from foible.errors import FoibleError, InputError
from foible.play.commands import HELP
from foible.play.screenplay import as_markdown
from foible.play.turn import Passage
from foible.play.world import World
from foible.world.completion import possible_commands

_WAYS_OUT = ("quit", "exit", "q")


class Terminal:
    def __init__(self, world: World) -> None:
        self._world = world
        self._narrator = Narrator()
        self._first_turn = world.runner.journal.last + 1
        self._session: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty():
            self._session = PromptSession(completer=_Commands(world), complete_while_typing=False)

    def run(self, *, scene: int | None = None, save: Path | None = None) -> int:
        if save and save.exists():
            raise InputError(f"{save} exists already; name a new file")
        with asyncio.Runner() as loop:
            try:
                if scene is not None:
                    return int(not loop.run(self._play(f"scene {scene}")))
                self._converse(loop)
                return 0
            finally:
                if save:
                    self._save(save)

    def _converse(self, loop: asyncio.Runner) -> None:
        self._introduce(loop)
        while (line := self._next_line(loop)) is not None and line.lower() not in _WAYS_OUT:
            try:
                if line.lower().startswith("save ") and line.lower().endswith(".md"):
                    self._save(Path(line[5:].strip()).expanduser())
                elif line:
                    loop.run(self._play(line))
            except KeyboardInterrupt:
                tell("That turn was abandoned, and nothing changed.")
            except (FoibleError, OSError) as error:
                tell(f"foible: {error}")

    def _introduce(self, loop: asyncio.Runner) -> None:
        world, view = self._world, self._world.view
        self._narrator.heading(view.title)
        if broken := {problem.file for problem in world.runner.files.problems if problem.severity == "error"}:
            tell(f"Skipping what is broken in {len(broken)} of this world's files; `foible check` says what.")
        if view.intro and not world.runner.journal.head:
            self._narrator.hear(Passage(view.intro.strip() + "\n"))
        loop.run(self._play("look"))
        self._narrator.aside(
            "\nType what you do or say. Tab completes, `help` lists commands, `quit` leaves."
        )
        if self._session and world.model.steerable:
            try:
                loop.run(world.model.prepare())
            except FoibleError as error:
                tell(f"foible: {error}")

    def _next_line(self, loop: asyncio.Runner) -> str | None:
        try:
            line = loop.run(self._ask(self._session)) if self._session else next_line()
        except EOFError:
            return None
        return line and line.strip()

    async def _ask(self, session: PromptSession[str]) -> str:
        warming = asyncio.create_task(self._world.warm())
        try:
            return await session.prompt_async("\n> ")
        except KeyboardInterrupt:
            # As in a shell it clears the line, and on an empty one it leaves.
            return "" if session.default_buffer.text else "quit"
        finally:
            warming.cancel()
            # Whatever went wrong will go wrong again, and be told, in a turn that needs the model.
            with suppress(asyncio.CancelledError, FoibleError):
                await warming

    async def _play(self, line: str) -> bool:
        try:
            return (await self._world.do(line, listener=self._narrator.hear)).ok
        finally:
            self._narrator.end_turn()

    def _save(self, path: Path) -> None:
        played = self._world.history(self._world.runner.journal.last - self._first_turn + 1)
        text = as_markdown(self._world.view.title, (turn for turn in played if turn.id >= self._first_turn))
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
        tell(f"Saved {path}")


class _Commands(Completer):
    def __init__(self, world: World) -> None:
        self._world = world

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        view, player = self._world.as_player()
        typed = document.text_before_cursor
        controls = [usage.split()[0] for usage, _ in HELP]
        for command in map(printable, (*possible_commands(view, player.id), *controls, "help", "quit")):
            if command.casefold().startswith(typed.casefold()):
                yield Completion(command, -len(typed))
