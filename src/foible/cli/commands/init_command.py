"""`foible init DIR`."""

import argparse
import shlex
from pathlib import Path

from foible.cli.console import tell
from foible.play.demo import copy_demo


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def run(arguments: argparse.Namespace) -> int:
    copy_demo(arguments.folder)
    tell(f"The demo is in {arguments.folder}. Play it with: foible play {shlex.quote(str(arguments.folder))}")
    return 0
