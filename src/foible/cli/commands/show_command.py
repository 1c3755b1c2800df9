"""`foible show WORLD ID`."""

import argparse
from pathlib import Path
from typing import Any

from foible.cli.console import show, show_json
from foible.cli.options import add_json_option, world_from


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD")
    parser.add_argument("id", metavar="ID", help="a character's id or name")
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    with world_from(arguments) as world:
        character = world.character(arguments.id).as_json()
    if arguments.json:
        show_json(character)
    else:
        show(f"{character['name']} ({character['id']})")
        show("\n".join(f"  {label:<14}{text}" for label, text in _rows(character).items() if text))
    return 0


def _rows(character: dict[str, Any]) -> dict[str, object]:
    mind = character["mind"]
    return {
        "role": character["activated_role"],
        **{
            field: character[field]
            for field in ("home", "location", "look", "act", "want", "flaw", "condition")
        },
        "mood": f"{character['mood']} ({mind['emotion']} {mind['emotion_intensity']:.0f}/100)",
        "thinks": character["thought"],
        "needs": mind["current_need"].replace("_", "-"),
        "personality": ", ".join(f"{trait} {score:.0f}" for trait, score in mind["personality"].items()),
        "wounds": "; ".join(wound["what_was_lost"] for wound in mind["sufferings"]),
        "metric": ", ".join(f"{name} {value}" for name, value in character["metric"].items()),
        "gold": character["gold"],
        "carries": ", ".join(item["name"] for item in character["inventory"]),
        "knows": ", ".join(
            f"{id} ({bond['level']} {bond['score']})" for id, bond in character["relationships"].items()
        ),
    }
