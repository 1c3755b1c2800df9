"""`foible play [WORLD]`."""

import argparse
from pathlib import Path

from foible.cli.console import tell
from foible.cli.options import add_world_options, world_from


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, nargs="?", metavar="WORLD")
    add_world_options(parser)
    parser.add_argument("--scene", type=int, metavar="N", help="let the cast play N lines, and stop")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save what was played as Markdown")


def run(arguments: argparse.Namespace) -> int:
    from foible.cli.terminal import Terminal

    arguments.world = arguments.world or _own_demo()
    with world_from(arguments) as world:
        terminal = Terminal(world)
        return terminal.run(scene=arguments.scene, save=arguments.save)


def _own_demo() -> Path:
    from platformdirs import user_data_path

    from foible.play.demo import copy_demo

    folder = user_data_path("foible") / "demo"
    if not folder.exists():
        copy_demo(folder, own_repository=True)
    tell(f"Your world is in {folder}. Run `git diff` there to see what changes.")
    return folder
