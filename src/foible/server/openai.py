"""Each character as a model, in OpenAI's chat completions API."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Response

from foible.chat.completion import Completion, complete
from foible.chat.turns import Audience
from foible.play.world import World
from foible.server.events import Emit, EventStream
from foible.server.openai_shapes import ChatRequest
from foible.server.rest import named

Json = dict[str, Any]


def chat_models(world: World) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["chat"])
    opened = int(time.time())

    def as_model(id: str) -> Json:
        return {"id": id, "object": "model", "created": opened, "owned_by": "foible"}

    @router.get("/models")
    async def list_models() -> Json:
        return {"object": "list", "data": [as_model(id) for id in world.view.character_ids()]}

    @router.get("/models/{id:path}")
    async def get_model_by_id(id: str) -> Json:
        return as_model(named(world, id).id)

    @router.post("/chat/completions", response_model=None)
    async def create_chat_completion(body: ChatRequest) -> Json | Response:
        """The character's next line. Nothing in the world's files changes."""
        answering = _Answering(world, named(world, body.model).id, body)
        return EventStream(answering.streamed) if body.stream else await answering.whole()

    return router


class _Answering:
    def __init__(self, world: World, character: str, body: ChatRequest) -> None:
        self._world, self._character, self._body = world, character, body
        self._heading = {
            "id": f"chatcmpl-{secrets.token_hex(12)}",
            "created": int(time.time()),
            "model": body.model.encode(errors="replace").decode(),
        }

    async def whole(self) -> Json:
        completions = [await self._complete(index) for index in range(self._body.n or 1)]
        choices = [
            {"index": index, "message": _opening(one.text, one.reasoning), **_ending(one)}
            for index, one in enumerate(completions)
        ]
        return self._heading | {"object": "chat.completion", "choices": choices, "usage": _usage(completions)}

    async def streamed(self, emit: Emit) -> None:
        completions = [await self._stream_choice(emit, index) for index in range(self._body.n or 1)]
        if self._body.stream_options and self._body.stream_options.include_usage:
            emit(self._chunk() | {"usage": _usage(completions)})
        emit("[DONE]")

    async def _stream_choice(self, emit: Emit, index: int) -> Completion:
        reasoning: list[str] = []
        begun = False

        def say(text: str) -> None:
            # The reasoning waits for the first word, so that a model's failure can still be an HTTP error.
            nonlocal begun
            if not begun:
                emit(self._chunk({"index": index, "delta": _opening("", "".join(reasoning))}))
                begun = True
            if text:
                emit(self._chunk({"index": index, "delta": {"content": text}}))

        completion = await self._complete(index, Audience(say, reasoning.append))
        say("")
        emit(self._chunk({"index": index, "delta": {}, **_ending(completion)}))
        return completion

    async def _complete(self, index: int, audience: Audience | None = None) -> Completion:
        body = self._body
        return await complete(
            self._world,
            self._character,
            body.said,
            user=body.user or "",
            sampling=body.sampling(index),
            audience=audience,
            chore=body.is_chore,
        )

    def _chunk(self, *choices: Json) -> Json:
        whole_choices = [{"finish_reason": None, **choice} for choice in choices]
        return self._heading | {"object": "chat.completion.chunk", "choices": whole_choices}


def _opening(text: str, reasoning: str) -> Json:
    return {"role": "assistant", "content": text} | ({"reasoning_content": reasoning} if reasoning else {})


def _ending(completion: Completion) -> Json:
    return {"finish_reason": "length" if completion.ran_out else "stop", "foible_turn": completion.turn}


def _usage(completions: Sequence[Completion]) -> Json:
    prompt = sum(one.usage.prompt_tokens for one in completions)
    reply = sum(one.usage.reply_tokens for one in completions)
    return {
        "prompt_tokens": prompt,
        "completion_tokens": reply,
        "total_tokens": prompt + reply,
        "prompt_tokens_details": {"cached_tokens": sum(one.usage.cached_tokens for one in completions)},
    }
