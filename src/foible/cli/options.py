"""Options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foible.config import Settings


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="provider:name, local:GGUF, or a name at --base-url")
    parser.add_argument("--base-url", metavar="URL", help="an OpenAI-compatible server")
    parser.add_argument("--appraiser", choices=["local", "llm"], help="what reads events")


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def model_overrides(arguments: argparse.Namespace) -> dict[str, str]:
    given = {name: getattr(arguments, name, None) for name in ("model", "base_url", "appraiser")}
    return {name: value for name, value in given.items() if value}


def settings_from(arguments: argparse.Namespace, world: Path | None = None) -> "Settings":
    from foible.config import load_settings

    return load_settings(world=world, **model_overrides(arguments))
