"""Asks for an answer in a given form, and tells the model what to mend."""

import json
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from foible.errors import NoValidAnswer
from foible.llm.answers import JsonSchema, NotJson, compact_schema, describe, read_answer
from foible.llm.model import Answer, Message, Request

if TYPE_CHECKING:
    from foible.config import Settings


class ReplyingModel(ABC):
    """Gives both kinds of request to a model that has one way of replying."""

    _settings: "Settings"

    @abstractmethod
    def _reply(self, request: Request, schema: JsonSchema | None) -> AsyncGenerator[str, None]: ...

    def stream(self, request: Request) -> AsyncGenerator[str, None]:
        return self._reply(request, None)

    async def extract(
        self,
        request: Request,
        schema: type[Answer],
        *,
        retries: int = 2,
        validate: Callable[[Answer], None] | None = None,
    ) -> Answer:
        async def ask(asked: Request) -> str:
            return "".join([piece async for piece in self._reply(asked, compact_schema(schema))])

        unsteered = replace(request, begun="", grammar="", stop=())
        return await ask_until_valid(
            ask, unsteered, schema, retries=retries, validate=validate, settings=self._settings
        )


async def ask_until_valid(
    ask: Callable[[Request], Awaitable[str]],
    request: Request,
    schema: type[Answer],
    *,
    retries: int,
    validate: Callable[[Answer], None] | None,
    settings: "Settings",
) -> Answer:
    attempt, tries = request, max(retries, 0) + 1
    for made in range(1, tries + 1):
        text = await ask(attempt)
        try:
            answer = read_answer(text, schema)
            if validate:
                validate(answer)
        except ValueError as error:
            problem = error
        else:
            return answer
        if made < tries:
            attempt = _corrected(request, text, problem, compact_schema(schema), made, settings)
    times = "1 try" if tries == 1 else f"{tries} tries"
    raise NoValidAnswer(f"the model gave no valid answer in {times}: {describe(problem)}")


def with_schema_in_prompt(request: Request, schema: JsonSchema, settings: "Settings") -> Request:
    """For a server that takes no schema beside the prompt."""
    demand = _render("built-in/answer_in_json", {"schema": _as_text(schema)}, settings)
    return replace(request, system=f"{request.system}\n\n{demand}".lstrip())


def _corrected(
    request: Request, answer: str, problem: ValueError, schema: JsonSchema, made: int, settings: "Settings"
) -> Request:
    """Only the last failure is shown, so that the prompt does not grow with each try."""
    no_json = isinstance(problem, NotJson)
    # Prose means that the server ignored the schema, so the model has yet to see it.
    unseen = _as_text(schema) if no_json and "{" not in answer else ""
    correction = _render("built-in/answer_again", {"problem": describe(problem), "schema": unseen}, settings)
    exchange = (Message("assistant", answer.strip() or "..."), Message("user", correction))
    return replace(
        request,
        messages=request.messages + exchange,
        max_tokens=request.max_tokens * 2 if no_json else request.max_tokens,
        seed=None if request.seed is None else request.seed + made,
    )


def _as_text(schema: JsonSchema) -> str:
    return json.dumps(schema, ensure_ascii=False, separators=(",", ":"))


def _render(template: str, data: dict[str, str], settings: "Settings") -> str:
    from foible.templates import render

    return render(template, data, settings)
