"""Shows what a model would be sent, without asking one or changing anything."""

from collections.abc import AsyncGenerator, Callable

from foible.errors import InputError, NoValidAnswer
from foible.llm.model import Answer, Model, Request, Status
from foible.play.acting import act
from foible.play.commands import run_as_player
from foible.play.runner import Take
from foible.play.stage import Stage
from foible.play.world import World


async def next_prompt(world: World, id: str, words: str) -> Request:
    """The request that `talk to ID: WORDS` would make, with the words read by the local appraiser."""
    command = f"talk to {id}: {words}"

    async def rehearse(stage: Stage) -> bool:
        await act(stage, command)
        return False

    take = Take(world.player, voice=_Understudy(world.model), offline=True)
    turn = await run_as_player(world.runner, command, rehearse, take)
    if not turn.prompts:
        raise InputError(turn.text)
    return turn.prompts[0]


class _Understudy:
    """Is prompted just as the model is, and has nothing to say."""

    def __init__(self, model: Model) -> None:
        self.name, self.steerable, self.context_tokens = model.name, model.steerable, model.context_tokens

    @property
    def status(self) -> Status:
        return Status()

    async def prepare(self) -> None:
        pass

    async def warm(self, request: Request) -> None:
        pass

    async def stream(self, request: Request) -> AsyncGenerator[str, None]:
        yield "Hm."

    async def extract(
        self,
        request: Request,
        schema: type[Answer],
        *,
        retries: int = 2,
        validate: Callable[[Answer], None] | None = None,
    ) -> Answer:
        raise NoValidAnswer("no model is asked in a rehearsal")
