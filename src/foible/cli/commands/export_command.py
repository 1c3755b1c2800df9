"""`foible export`: writes a character as a card."""

import argparse
from pathlib import Path

from foible.cli.console import show_json, tell
from foible.cli.options import add_json_option
from foible.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD")
    parser.add_argument("id", metavar="ID")
    parser.add_argument("out", type=Path, metavar="OUT", help="a .png or .json file")
    parser.add_argument("--private", action="store_true", help="include thoughts, memories and relationships")
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from foible.compose.exchange import export_character
    from foible.play.world import open_world

    out: Path = arguments.out
    if out.suffix.lower() not in (".png", ".json"):
        raise InputError(f"{out} must end in .png or .json")
    with open_world(arguments.world) as world:
        is_png = out.suffix.lower() == ".png"
        card = export_character(world, arguments.id, "png" if is_png else "json", private=arguments.private)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(card)
    if arguments.json:
        show_json({"id": arguments.id, "file": str(out)})
    else:
        tell(f"Wrote {out}.")
    return 0
