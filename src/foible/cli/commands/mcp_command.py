"""`foible mcp WORLD`."""

import argparse
from pathlib import Path

from foible.cli.options import add_world_options, world_from


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD")
    parser.add_argument(
        "--speaker",
        choices=["host", "model"],
        help="who speaks the characters' lines: the host, unless a model or a base URL is set",
    )
    add_world_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with world_from(arguments) as world:
        from foible.mcp.tools import create_server

        usual = "model" if world.settings.model or world.settings.base_url else "host"
        create_server(world, host_speaks=(arguments.speaker or usual) == "host").run()
    return 0
