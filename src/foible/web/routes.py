"""The page's own files, and what it needs beyond the REST API."""

import asyncio
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, StringConstraints

from foible.errors import NoValidAnswer
from foible.llm.tokens import estimate_prompt_tokens
from foible.play import survey
from foible.play.arcs import arc, moods_after
from foible.play.commands import LONGEST_COMMAND
from foible.play.people import find
from foible.play.world import World
from foible.server import shapes, views
from foible.server.rest import TurnId, named
from foible.world.presence import room_of

STATIC = Path(__file__).with_name("static")
TURNS_A_PAGE = 60
MOODS_A_TURN = 4
MOST_PROBLEMS = 500

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
    # With no trusted type allowed, the browser itself refuses to turn a string into markup.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
}


class Words(BaseModel):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_COMMAND)]


def router(world: World) -> APIRouter:
    page = APIRouter(include_in_schema=False)
    for part in (_files(), _story(world), _surveys(world), _workshop(world)):
        page.include_router(part)
    return page


def _files() -> APIRouter:
    routes = APIRouter()
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}

    @routes.get("/static/{name}")
    async def static_file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404, f"the page has no file {name!r}")
        return Response(files[name].read_bytes(), 200, _HEADERS, _MEDIA_TYPES[files[name].suffix])

    @routes.get("/")
    async def index() -> Response:
        return await static_file("index.html")

    return routes


def _story(world: World) -> APIRouter:
    routes = APIRouter(prefix="/page")

    @routes.get("/talk")
    async def talk(before: TurnId = None) -> Any:
        turns = world.history(TURNS_A_PAGE + 1, tip=before)[: -1 if before else None]
        moods = moods_after(world, turns)
        return [
            views.past_turn(turn).model_dump(exclude={"changes"})
            | {"moods": moods[turn.id][:MOODS_A_TURN], "moved": len(moods[turn.id])}
            for turn in turns
        ]

    @routes.get("/mind")
    async def mind(id: str, whole: bool = False) -> Any:
        return arc(world, named(world, id), whole=whole)

    @routes.post("/warm")
    async def warm() -> None:
        await world.warm()

    return routes


def _surveys(world: World) -> APIRouter:
    routes = APIRouter(prefix="/page")

    @routes.get("/cast")
    async def cast(around: str = "") -> Any:
        view, player = world.as_player()
        focus = find(view, around) if around else player
        return {"focus": focus.id} | survey.cast(view, focus, world.settings.mind_rules)

    @routes.post("/knowers")
    async def knowers(fact: Words) -> Any:
        from foible.play.knowing import MOST_KNOWERS, who_knows

        found = await who_knows(world.runner, fact.text)
        return {"knowers": [one._asdict() for one in found], "more": len(found) == MOST_KNOWERS}

    @routes.get("/map")
    async def floor_plan(everything: bool = False) -> Any:
        view, player = world.as_player()
        return survey.floor_plan(view, room_of(view, player), in_plain_sight=not everything)

    return routes


def _workshop(world: World) -> APIRouter:
    routes = APIRouter(prefix="/page")

    @routes.post("/compose")
    async def compose(requirement: Words) -> Any:
        from foible.compose.characters import CharacterCompose
        from foible.compose.newcomers import character_from, names_in

        view = world.view
        card = await CharacterCompose().compose_characters(
            requirement.text,
            settings=world.settings,
            model=world.model,
            setting=view.setting,
            taken=names_in(view),
        )
        if card is None:
            raise NoValidAnswer("the model wrote no usable character; try again, or use other words")
        return {"id": world.add_character(character_from(card, requirement.text))} | card.model_dump()

    @routes.post("/cards")
    async def import_card(request: Request, name: str) -> Any:
        from foible.compose.exchange import add, unpack

        remarks: list[str] = []
        arrival = unpack(name, await request.body(), world.view.now, remarks.append)
        return add(world, arrival)._asdict() | {"remarks": remarks}

    @routes.get("/card")
    async def export_card(id: str, format: Literal["png", "json"]) -> Response:
        from foible.compose.exchange import export_character

        id = named(world, id).id
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(id, safe='')}.{format}"}
        media_type = "image/png" if format == "png" else "application/json"
        return Response(export_character(world, id, format), 200, saved_as, media_type)

    @routes.get("/problems")
    async def problems() -> Any:
        from foible.files.check import check_world

        report = await asyncio.to_thread(check_world, world.root, homes=world.settings.homes)
        return {
            "characters": len(report.characters),
            "rooms": len(report.rooms),
            "total": len(report.problems),
            "problems": [asdict(problem) for problem in report.problems[:MOST_PROBLEMS]],
        }

    @routes.post("/prompt")
    async def prompt(id: str, words: Words) -> Any:
        from foible.play.rehearsing import next_prompt

        request = await next_prompt(world, named(world, id).id, words.text)
        sent = shapes.Prompt.model_validate(request, from_attributes=True)
        return sent.model_dump() | {"tokens": estimate_prompt_tokens(request)}

    return routes
