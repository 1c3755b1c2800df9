"""Finds the command, and imports nothing that it does not need."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from foible.cli.console import tell, use_utf8
from foible.errors import FoibleError, InputError

COMMANDS = {
    "play": "Play in the terminal. With no world, play the demo.",
    "init": "Copy the demo world into a folder.",
    "do": "Run commands in a world.",
    "new": "Compose characters from a sentence each.",
    "show": "Show one character.",
    "check": "Find problems in a world's files.",
    "appraise": "Read events as the one they happen to.",
    "review": "Review code as a party of experts.",
    "eval": "Run scenarios that test characters.",
    "import": "Add character cards and lorebooks to a world.",
    "export": "Write a character as a card.",
    "serve": "Serve a world: a page, REST, and each character as a chat model.",
    "mcp": "Serve a world to an agent, over MCP on standard input and output.",
}


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in COMMANDS:
        overview = _overview()
        overview.parse_args(words)
        overview.print_help(sys.stderr)
        return 2
    _spare_the_collector()
    command = import_module(f"foible.cli.commands.{words[0]}_command")
    parser = argparse.ArgumentParser(prog=f"foible {words[0]}", description=COMMANDS[words[0]])
    command.configure(parser)
    arguments = parser.parse_intermixed_args(words[1:])
    try:
        return int(command.run(arguments))
    except FoibleError as error:
        tell(f"foible: {error}")
        return 2 if isinstance(error, InputError) else 1
    except BrokenPipeError:
        return 0
    except OSError as error:
        tell(f"foible: {error.filename}: {error.strerror}" if error.filename else f"foible: {error}")
        return 2
    except KeyboardInterrupt:
        return 130


def _spare_the_collector() -> None:
    """Imports make many objects and no garbage. Searching them, then and at exit, slows a short command."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="foible", description="Characters with minds, living in files.")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
