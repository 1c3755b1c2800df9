"""`foible import`: adds character cards and lorebooks to a world."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from foible.cli.console import show, show_json, tell
from foible.cli.options import add_json_option, add_model_options, settings_from

if TYPE_CHECKING:
    from foible.compose.exchange import Book, Newcomer
    from foible.config import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="PNG, JSON, CHARX or YAML")
    parser.add_argument("--into", type=Path, required=True, metavar="WORLD")
    parser.add_argument("--infer", action="store_true", help="have the model fill in each want and flaw")
    add_model_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from foible.compose.exchange import add, unpack
    from foible.play.world import open_world

    settings = settings_from(arguments, arguments.into)
    with open_world(arguments.into, settings=settings) as world:
        arrivals = [unpack(str(path), _content(path), world.view.now, tell) for path in arguments.files]
        if arguments.infer:
            import asyncio

            arrivals = asyncio.run(_with_motives(arrivals, settings))
        for arrival in arrivals:
            added = add(world, arrival)
            if arguments.json:
                show_json(added._asdict())
            else:
                show(f"Added the {added.kind} {added.name} as {added.id}.")
    return 0


def _content(path: Path) -> bytes:
    from foible.tavern.reading import MAX_FILE_BYTES

    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


async def _with_motives(arrivals: "list[Newcomer | Book]", settings: "Settings") -> "list[Newcomer | Book]":
    from foible.compose.exchange import Newcomer, with_motives
    from foible.llm.connect import open_model

    model = open_model(settings)
    tell("Asking the model for wants and flaws...")
    return [
        await with_motives(each, model, settings) if isinstance(each, Newcomer) else each for each in arrivals
    ]
