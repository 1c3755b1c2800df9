"""`foible do WORLD COMMAND...`."""

import argparse
from pathlib import Path

from foible.cli.console import show, show_json, texts_or_stdin
from foible.cli.options import add_json_option, add_world_options, world_from


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD")
    parser.add_argument(
        "commands", nargs="+", metavar="COMMAND", help="- reads one a line from standard input"
    )
    add_world_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    refused = False
    with world_from(arguments) as world:
        for command in filter(str.strip, texts_or_stdin(arguments.commands)):
            turn = world.do_sync(command)
            refused |= not turn.ok
            if arguments.json:
                show_json({"command": command, "ok": turn.ok, "text": turn.text})
            else:
                show(turn.text)
    return int(refused)
