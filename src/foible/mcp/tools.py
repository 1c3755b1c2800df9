"""The tools. An agent pays for every word of their descriptions and results, so both are short."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from foible.errors import FoibleError
from foible.mcp.hosting import Hosting
from foible.play.turn import Turn
from foible.play.world import World

_INSTRUCTIONS = "Runs a story world by exact rules and writes its files. Play by `do`; start with `look`."
_MOST_LISTED = 100
_MOST_RECALLED = 5


def create_server(world: World, *, host_speaks: bool) -> MCPServer:
    """The tools are async because a world is used from one thread."""
    server = MCPServer("foible", instructions=_INSTRUCTIONS, version=version("foible"), log_level="WARNING")
    hosting = Hosting(world)
    plays = server.tool(structured_output=False, annotations=ToolAnnotations(destructive_hint=False))
    reads = server.tool(structured_output=False, annotations=ToolAnnotations(read_only_hint=True))

    @plays
    async def do(command: str, player: str = "") -> str:
        """Play a command: look, go EXIT, take X, give X to ID, talk to ID: WORDS, why ID, undo, help."""
        with _explained():
            if host_speaks:
                return _told(await hosting.do(command, player or None))
            hosting.forget_waiting()
            return _told(await world.do(command, player=player or None))

    @plays
    async def prompt(command: str, player: str = "") -> str:
        """Like `do`, but if a character would answer, get its whole prompt and then call `speak`."""
        with _explained():
            return _told(await hosting.do(command, player or None, whole_prompt=True))

    @plays
    async def speak(line: str) -> str:
        """Hand back the character's line that was asked for. This plays the turn."""
        with _explained():
            return _told(await hosting.speak(line))

    @reads
    async def show(id: str = "") -> str:
        """A character's card, mind and belongings. With no id, list the characters."""
        with _explained():
            if id:
                return json.dumps(world.character(id).as_json(), ensure_ascii=False, separators=(",", ":"))
            ids = list(world.view.character_ids())
            more = f" and {len(ids) - _MOST_LISTED} more" if len(ids) > _MOST_LISTED else ""
            return ", ".join(ids[:_MOST_LISTED]) + more

    @reads
    async def recall(id: str, query: str) -> str:
        """Search what a character remembers."""
        with _explained():
            found = world.character(id).recall(query, _MOST_RECALLED)
            return "\n".join(memory.text for memory in found) or "Nothing."

    return server


def _told(result: Turn | str) -> str:
    if isinstance(result, str):
        return result
    moods = {feeling.name: feeling.mood for feeling in result.feelings}
    felt = "; ".join(f"{name}: {mood}" for name, mood in list(moods.items())[:5])
    return ("" if result.ok else "Refused: ") + result.text + (f"\n({felt})" if felt else "")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (FoibleError, OSError) as error:
        raise ToolError(str(error)) from None
