"""Lets the host's own model speak for the characters, so that none of ours is loaded."""

import re
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any, NoReturn

from foible.errors import InputError, ModelError
from foible.llm.model import Request, Status
from foible.play.turn import Turn
from foible.play.world import World

_LONG_SCENE = re.compile(r"\s*scene\s+\d+\s*", re.IGNORECASE)


class LineWanted(Exception):
    """Stops a turn at the point where a character is to speak. Nothing has been saved."""

    def __init__(self, request: Request) -> None:
        self.request = request


@dataclass(slots=True)
class HostVoice:
    """A model that has at most one line, for one character."""

    character: str = ""
    line: str = ""
    name: str = "host"
    steerable: bool = False
    context_tokens: int | None = None

    @property
    def status(self) -> Status:
        return Status()

    async def stream(self, request: Request) -> AsyncGenerator[str, None]:
        if not request.thread:
            _needs_a_model()
        if request.thread != self.character or not self.line:
            raise LineWanted(request)
        line, self.line = self.line, ""
        yield line

    async def extract(self, *_: Any, **__: Any) -> NoReturn:
        _needs_a_model()

    async def prepare(self) -> None:
        """There is nothing to load."""

    async def warm(self, request: Request) -> None:
        """The host keeps its own cache."""


def _needs_a_model() -> NoReturn:
    raise ModelError("that needs a model of foible's own: start it with `foible mcp WORLD --speaker model`")


class Hosting:
    """One host's session. A turn that needs a line is played twice: for its prompt, and with the line."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._waiting: tuple[str, str | None, str] | None = None
        self._prompts_given: dict[str, str] = {}

    async def do(self, command: str, player: str | None, *, whole_prompt: bool = False) -> Turn | str:
        """The turn, or else the prompt of the character who must answer first."""
        if whole_prompt:
            self._prompts_given.clear()
        return await self._play("scene" if _LONG_SCENE.fullmatch(command) else command, player, HostVoice())

    async def speak(self, line: str) -> Turn | str:
        if self._waiting is None:
            raise InputError("nobody is waiting for a line: give a command first")
        if not line.strip():
            raise InputError("the line is empty")
        command, player, character = self._waiting
        return await self._play(command, player, HostVoice(character, line))

    def forget_waiting(self) -> None:
        self._waiting = None

    async def _play(self, command: str, player: str | None, voice: HostVoice) -> Turn | str:
        try:
            turn = await self._world.do(command, player=player, voice=voice, offline=True)
        except LineWanted as wanted:
            self._waiting = command, player, wanted.request.thread
            return self._asking_for(wanted.request)
        if turn.id or voice.character:
            self.forget_waiting()
        return turn

    def _asking_for(self, request: Request) -> str:
        """A prompt only grows, so the host is given only what it has not seen."""
        id = request.thread
        steps = (f"{'>' if step.role == 'user' else f'{id}:'} {step.text}" for step in request.messages)
        prompt, seen = "\n".join((request.system, *steps)), self._prompts_given.get(id)
        self._prompts_given[id] = prompt
        asking = f"Nothing has happened yet. Call `speak` with the line of {id}"
        if seen and prompt != seen and prompt.startswith(f"{seen}\n"):
            return f"{asking}, whose prompt goes on:{prompt.removeprefix(seen)}"
        return f"{asking}, from this prompt alone:\n{prompt}"
