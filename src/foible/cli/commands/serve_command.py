"""`foible serve WORLD`."""

import argparse
import gc
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from foible.cli.console import tell
from foible.cli.options import add_world_options, world_from
from foible.errors import FoibleError, InputError

if TYPE_CHECKING:
    from foible.play.world import World

PORT = 8642


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD")
    parser.add_argument("--port", type=int, default=PORT, metavar="N", help=f"{PORT} unless given; 0 for any")
    parser.add_argument("--host", default="127.0.0.1", help="any but this machine's own needs FOIBLE_TOKEN")
    parser.add_argument(
        "--allow-origin", action="append", type=_origin, metavar="URL", help="a website that may call it"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    add_world_options(parser)


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    with world_from(arguments) as world, suppress(KeyboardInterrupt):
        asyncio.run(_serve(world, arguments))
    return 0


async def _serve(world: "World", arguments: argparse.Namespace) -> None:
    import asyncio
    import webbrowser

    from foible.server.app import create_app, token_of
    from foible.server.guard import is_loopback
    from foible.server.running import in_background, listen
    from foible.web.routes import router

    if not (is_loopback(arguments.host) or token_of(world)):
        raise InputError(f"other machines could reach {arguments.host!r}: set FOIBLE_TOKEN to a long secret")
    app = create_app(world, [router(world)], origins=arguments.allow_origin or ())
    async with in_background(app, listen(arguments.host, arguments.port)) as address:
        tell(f"{world.view.title} is at {address}\nChat clients: {address}/v1    Ctrl-C stops it.")
        if token_of(world):
            tell("The page asks for a password, and chat clients for a key: both are FOIBLE_TOKEN.")
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        if not arguments.no_browser and _has_screen():
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
        try:
            await world.warm()
        except FoibleError as error:
            tell(f"foible: {error}")
        gc.freeze()  # What is loaded by now stays, and searching it for garbage would stall a reply.
        gc.set_threshold(20_000)
        await asyncio.Event().wait()


def _has_screen() -> bool:
    display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.stderr.isatty() and bool(display)


def _origin(text: str) -> str:
    scheme, _, site = text.rstrip("/").partition("://")
    if not (scheme and site) or "/" in site or "*" in site:
        raise argparse.ArgumentTypeError("name one site, as in https://game.example")
    return text
