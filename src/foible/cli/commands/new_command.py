"""`foible new`: composes characters, and puts them in a world if one is named."""

import argparse
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from foible.cli.console import show, show_json, tell, texts_or_stdin
from foible.cli.options import add_json_option, add_model_options, settings_from
from foible.errors import InputError, NoValidAnswer

if TYPE_CHECKING:
    from foible.card import CharacterCard
    from foible.config import Settings
    from foible.world.view import WorldView


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT", help="one character each; - reads one a line")
    parser.add_argument("--into", type=Path, metavar="WORLD", help="add them there, beside the player")
    add_model_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    from foible.compose.newcomers import character_from

    requirements = [text for text in texts_or_stdin(arguments.texts) if text.strip()]
    if not requirements:
        raise InputError('say whom you want, as in: foible new "a cheerful smuggler"')
    settings = settings_from(arguments, arguments.into)
    with ExitStack() as stack:
        world = None
        if arguments.into:
            from foible.play.world import open_world

            world = stack.enter_context(open_world(arguments.into, settings=settings))
        cards = asyncio.run(_compose(requirements, settings, world.view if world else None))
        for requirement, card in zip(requirements, cards, strict=True):
            if card is None:
                continue
            added = {"id": world.add_character(character_from(card, requirement))} if world else {}
            if arguments.json:
                show_json(added | card.model_dump())
            else:
                show(card.as_prompt(settings) + "\n")
            if added:
                tell(f"{card.name} is in {arguments.into}. Try: talk to {added['id']}: Hello.")
    return 0 if all(cards) else 1


async def _compose(
    requirements: list[str], settings: "Settings", view: "WorldView | None"
) -> "list[CharacterCard | None]":
    from foible.compose.characters import CharacterCompose
    from foible.compose.newcomers import names_in

    done = count(1)

    def report(requirement: str, outcome: "CharacterCard | NoValidAnswer") -> None:
        result = f"no card for {requirement!r}: {outcome}" if isinstance(outcome, Exception) else outcome.name
        tell(f"[{next(done)}/{len(requirements)}] {result}")

    tell(f"Composing {len(requirements)} character{'s' * (len(requirements) > 1)}...")
    return await CharacterCompose().compose_characters(
        requirements,
        settings=settings,
        setting=view.setting if view else "",
        taken=names_in(view) if view else (),
        on_done=report,
    )
