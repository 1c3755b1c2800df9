"""Puts the routes together behind the guard."""

from collections.abc import Iterable
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from starlette.middleware.cors import CORSMiddleware

from foible.play.world import World
from foible.server import rest
from foible.server.connection import WhileConnected
from foible.server.failures import explain_failures
from foible.server.guard import Guard
from foible.server.openai import chat_models
from foible.server.shapes import Failure


def create_app(world: World, routers: Iterable[APIRouter] = (), *, origins: Iterable[str] = ()) -> FastAPI:
    """`origins` are the websites that may call it, such as `https://game.example`."""
    app = FastAPI(
        title="foible",
        version=version("foible"),
        # Both of FastAPI's viewers load their code from another site.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses={"default": {"model": Failure, "description": "Nothing was changed."}},
    )
    explain_failures(app)
    for router in (
        rest.playing(world),
        rest.characters(world),
        rest.story(world),
        chat_models(world),
        *routers,
    ):
        app.include_router(router)
    allowed = [origin.lower().rstrip("/") for origin in origins]
    app.add_middleware(WhileConnected)
    app.add_middleware(Guard, token=token_of(world), origins=allowed)
    if allowed:
        app.add_middleware(CORSMiddleware, allow_origins=allowed, allow_methods=["*"], allow_headers=["*"])
    return app


def token_of(world: World) -> str:
    return world.settings.token.get_secret_value().strip() if world.settings.token else ""
