"""`foible appraise`: what events mean to the one they happen to."""

import argparse
import asyncio

from foible.appraisal.choose import open_appraiser
from foible.cli.console import show, show_json, texts_or_stdin
from foible.cli.options import add_json_option, add_model_options, settings_from
from foible.llm.connect import open_model
from foible.mind.reading import Reading, Stimulus
from foible.mind.steps import explain


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "texts", nargs="+", metavar="TEXT", help="an event; - reads one a line from standard input"
    )
    parser.add_argument("--as", dest="name", default="", metavar="NAME", help="the reader, besides I and you")
    add_model_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    asyncio.run(_appraise_each(arguments))
    return 0


async def _appraise_each(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    settings = settings.model_copy(update={"appraiser": settings.appraiser or "local"})
    appraiser = open_appraiser(settings, open_model(settings))
    for text in texts_or_stdin(arguments.texts):
        reading = await appraiser.appraise(Stimulus(text, name=arguments.name))
        if arguments.json:
            show_json(_as_json(reading))
        else:
            show(explain(reading))


def _as_json(reading: Reading) -> dict[str, object]:
    return {
        "emotion": reading.emotion,
        "emotion_intensity": reading.emotion_intensity,
        "situation": reading.situation._asdict(),
        "threatens_need": reading.threatens_need and reading.threatens_need.name.lower(),
        "fulfills_need": reading.fulfills_need and reading.fulfills_need.name.lower(),
    }
