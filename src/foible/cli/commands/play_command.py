"""`foible play [WORLD]`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from foible.cli.console import tell
from foible.cli.options import add_world_options, world_from

if TYPE_CHECKING:
    from foible.play.world import World


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, nargs="?", metavar="WORLD")
    add_world_options(parser)
    parser.add_argument("--scene", type=int, metavar="N", help="let the cast play N lines, and stop")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save what was played as Markdown")


def run(arguments: argparse.Namespace) -> int:
    from foible.cli.terminal import Terminal

    arguments.world = arguments.world or _own_demo()
    with _with_agreed_homes(world_from(arguments), arguments.player) as world:
        return Terminal(world).run(scene=arguments.scene, save=arguments.save)


def _with_agreed_homes(world: "World", player: str | None) -> "World":
    """Ask about each folder or repository outside the world where it says that a character lives."""
    from foible.play.world import open_world

    agreed = [home for home in world.runner.files.wanted_homes if _agrees(home)]
    if not agreed:
        return world
    world.close()
    tell("To be asked no more, add it to the `homes` setting.")
    homes = (*world.settings.homes, *agreed)
    return open_world(world.root, player, settings=world.settings.model_copy(update={"homes": homes}))


def _agrees(home: str) -> bool:
    if not sys.stdin.isatty():
        tell(f"Someone here lives at {home}, which is left alone unless the `homes` setting lists it.")
        return False
    verb = (
        "clone it, and keep their state in the clone"
        if home.startswith("github:")
        else "read and write there"
    )
    tell(f"Someone here lives at {home}. May foible {verb}? [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _own_demo() -> Path:
    from platformdirs import user_data_path

    from foible.play.demo import copy_demo

    folder = user_data_path("foible") / "demo"
    if not folder.exists():
        copy_demo(folder, own_repository=True)
    tell(f"Your world is in {folder}. Run `git diff` there to see what changes.")
    return folder
