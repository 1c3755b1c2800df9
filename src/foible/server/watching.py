"""Tells a client of each change to a world, whichever process or editor made it."""

import asyncio

from foible.history import queries
from foible.play.world import World
from foible.server import views
from foible.server.events import Emit

_SECONDS_BETWEEN_LOOKS = 0.1
_TURNS_A_LOOK = 200


async def watch(world: World, emit: Emit, after: int | None) -> None:
    """Runs until it is cancelled. With `after`, it begins with the turns since that one."""
    journal, files = world.runner.journal, world.runner.files
    world.runner.refresh()
    told = journal.last if after is None else after
    story, revision = None, files.revision
    while True:
        told = min(told, journal.last)
        with journal.explained():
            line = journal.storyline()
            for turn in range(told + 1, min(journal.last, told + _TURNS_A_LOOK) + 1):
                if entry := queries.entry(journal, turn):
                    emit(views.past_turn(entry).model_dump() | {"shown": turn in line}, "turn", turn)
                told = turn
        now = journal.head, journal.branch
        if (story, revision) != (now, files.revision):
            cause = "start" if story is None else "story" if story != now else "files"
            emit({"head": journal.head, "branch": journal.branch, "cause": cause}, "state")
            story, revision = now, files.revision
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        world.runner.refresh()
