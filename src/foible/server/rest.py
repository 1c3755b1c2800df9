"""The REST API. A handler is async because a world is used from one thread."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Query

from foible.errors import InputError
from foible.play.character import LiveCharacter
from foible.play.explaining import portrait
from foible.play.people import find
from foible.play.turn import Feeling, Passage
from foible.play.world import World
from foible.server import shapes, views
from foible.server.events import Emit, EventStream
from foible.server.watching import watch

Limit = Annotated[int, Query(ge=1, le=10_000)]
TurnId = Annotated[int | None, Query(ge=0, lt=2**63)]


def named(world: World, name: str) -> LiveCharacter:
    try:
        return world.character(name)
    except InputError as error:
        raise HTTPException(404, str(error)) from None


def playing(world: World) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["playing"])

    @router.post("/commands")
    async def play_command(body: shapes.Command) -> shapes.Turn:
        """Play one line, as typed in the terminal. `undo`, `retry` and `branch NAME` are commands too."""
        return views.turn(await world.do(body.command, player=body.player))

    @router.post("/commands/stream", response_class=EventStream)
    async def stream_command(body: shapes.Command) -> EventStream:
        """Play one line, as events: `passage` (speech comes in pieces), `feeling`, then `turn` or `error`."""

        async def work(emit: Emit) -> None:
            def hear(news: Passage | Feeling) -> None:
                if isinstance(news, Passage):
                    emit(asdict(news), "passage")
                else:
                    emit(news.as_json(), "feeling")

            turn = await world.do(body.command, player=body.player, listener=hear)
            emit(views.turn(turn).model_dump(), "turn")

        return EventStream(work)

    @router.get("/state")
    async def get_state(player: str | None = None) -> shapes.State:
        """What the player sees, holds and can do."""
        return views.state(world, player)

    @router.get("/model")
    async def get_model() -> shapes.ModelStatus:
        """How near the model is to answering."""
        return shapes.ModelStatus(name=world.model.name, **asdict(world.model.status))

    return router


def characters(world: World) -> APIRouter:
    router = APIRouter(prefix="/api/characters", tags=["characters"])

    @router.get("")
    async def list_characters(offset: Annotated[int, Query(ge=0)] = 0, limit: Limit = 100) -> shapes.Cast:
        view = world.view
        ids = list(view.character_ids())
        page = filter(None, map(view.character, ids[offset : offset + limit]))
        summaries = [views.summary(view, one, world.settings.mind_rules) for one in page]
        return shapes.Cast(total=len(ids), characters=summaries)

    @router.get("/{id:path}/why")
    async def explain_character(id: str) -> shapes.Explanation:
        """How it came to feel as it does."""
        return shapes.Explanation(text=named(world, id).why())

    @router.get("/{id:path}/feelings", response_model=list[shapes.PastFeeling])
    async def list_feelings(id: str, limit: Limit = 200) -> Any:
        """The latest events that moved it, oldest first."""
        return named(world, id).feelings(limit)

    @router.get("/{id:path}", response_model=shapes.Portrait)
    async def get_character(id: str, turn: TurnId = None) -> Any:
        """As the files show it, or as it is after `turn`, which may be a chat's `foible_turn`."""
        id = named(world, id).id
        with world.runner.journal.explained():
            view = world.runner.draft(turn)
        return portrait(view, find(view, id), world.settings.mind_rules)

    return router


def story(world: World) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["story"])

    @router.get("/history")
    async def get_history(before: TurnId = None, limit: Limit = 50) -> shapes.History:
        """The latest turns of the branch that the files show, or those that led to the turn `before`."""
        turns = world.history(limit) if before is None else world.history(limit + 1, tip=before)[:-1]
        return shapes.History(turns=map(views.past_turn, turns), more=bool(turns and turns[0].parent))

    @router.get("/branches")
    async def list_branches() -> list[shapes.Branch]:
        journal = world.runner.journal
        journal.refresh()
        with journal.explained():
            tips = journal.branches()
        return [
            shapes.Branch(name=name, tip=tip, current=name == journal.branch) for name, tip in tips.items()
        ]

    @router.get("/changes", response_class=EventStream)
    async def stream_changes(
        after: TurnId = None, last_event_id: Annotated[int | None, Header(ge=0)] = None
    ) -> EventStream:
        """Events: `turn` for each turn that anyone plays, and `state` when what the files show changes."""
        return EventStream(lambda emit: watch(world, emit, after if last_event_id is None else last_event_id))

    return router
