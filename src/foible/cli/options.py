"""Options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from foible.config import Settings
    from foible.play.world import World


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="provider:name, local:GGUF, or a name at --base-url")
    parser.add_argument("--base-url", metavar="URL", help="an OpenAI-compatible server")
    parser.add_argument("--appraiser", choices=["local", "llm"], help="what reads events")


def add_world_options(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)
    parser.add_argument("--as", dest="player", metavar="ID", help="the character that you play")
    parser.add_argument("--seed", type=int, help="fixes chance, and the model's sampling")
    parser.add_argument(
        "--repo", action="append", type=_repository, metavar="NAME=DIR", help="make DIR the place @NAME/"
    )


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def model_overrides(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(arguments, name, None) for name in ("model", "base_url", "appraiser", "seed")}
    given["repos"] = dict(getattr(arguments, "repo", None) or ()) or None
    return {name: value for name, value in given.items() if value not in (None, "")}


def settings_from(arguments: argparse.Namespace, world: Path | None = None) -> "Settings":
    from foible.config import load_settings

    return load_settings(world=world, **model_overrides(arguments))


def world_from(arguments: argparse.Namespace) -> "World":
    from foible.play.world import open_world

    return open_world(arguments.world, getattr(arguments, "player", None), **model_overrides(arguments))


def _repository(text: str) -> tuple[str, Path]:
    name, _, folder = text.partition("=")
    if not (name and folder):
        raise argparse.ArgumentTypeError("write it as NAME=DIR")
    return name.removeprefix("@"), Path(folder).expanduser().resolve()
