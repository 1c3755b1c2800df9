"""Requests to OpenAI, Anthropic and other providers, through pydantic-ai."""

import asyncio
import warnings
from collections.abc import AsyncGenerator, Callable
from typing import Any

from pydantic_ai import direct, messages
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError, UserError
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.providers import Provider, infer_provider_class
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from foible.errors import InputError
from foible.llm.faults import Fault, cut_short, one_line, refusal
from foible.llm.model import Request
from foible.llm.remote import Attempt

# Reasoning models take no temperature. The library drops it, and the user has nothing to mend.
warnings.filterwarnings("ignore", message="Sampling parameters", category=UserWarning)


def open_provider_model(name: str, key: str | None) -> Model:
    def open_provider(provider: str) -> Provider[Any]:
        opened: Callable[..., Provider[Any]] = infer_provider_class(provider)
        return opened(api_key=key) if key else opened()

    try:
        return infer_model(name, open_provider)
    except (UserError, ValueError, TypeError, ImportError) as error:
        first_sentence = str(error).partition(". ")[0]
        raise InputError(one_line(f"{name} cannot be used: {first_sentence}", key)) from None


async def send(model: Model, attempt: Attempt, timeout: float) -> AsyncGenerator[str, None]:
    # The library's stream must end in the task that began it, and a generator may be closed from any.
    pieces: asyncio.Queue[str | None] = asyncio.Queue()
    exchange = asyncio.create_task(_exchange(model, attempt, timeout, pieces.put_nowait))
    exchange.add_done_callback(lambda _: pieces.put_nowait(None))
    try:
        while (piece := await pieces.get()) is not None:
            yield piece
        await exchange
    except ModelHTTPError as error:
        raise refusal(error.status_code, error.body, error.headers or {}) from None
    except ModelConnectionError as error:
        raise Fault(f"cannot be reached, or cut the connection: {error}", passing=True) from None
    except Fault:
        raise
    except Exception as error:  # Each SDK has errors of its own.
        raise Fault(f"failed: {error or type(error).__name__}") from None
    finally:
        exchange.cancel()
        await asyncio.gather(exchange, return_exceptions=True)


async def _exchange(model: Model, attempt: Attempt, timeout: float, emit: Callable[[str], None]) -> None:
    history, settings = _history(attempt.request), _settings(attempt.request, timeout)
    if attempt.streamed:
        async with direct.model_request_stream(model, history, model_settings=settings) as stream:
            async for event in stream:
                emit(_text_in(event))
        response = stream.get()
        if (
            "finish_reason" not in (response.provider_details or {})
            and response.finish_reason != "content_filter"
        ):
            raise cut_short()
    else:
        response = await direct.model_request(
            model, history, model_settings=settings, model_request_parameters=_output(attempt)
        )
        emit(response.tool_calls[0].args_as_json_str() if response.tool_calls else response.text or "")
    attempt.cost.prompt_tokens = response.usage.input_tokens
    attempt.cost.cached_tokens = response.usage.cache_read_tokens
    attempt.cost.reply_tokens = response.usage.output_tokens
    attempt.end(response.finish_reason or "stop")


def _history(request: Request) -> list[messages.ModelMessage]:
    system = [messages.ModelRequest([messages.SystemPromptPart(request.system)])] if request.system else []
    return system + [
        messages.ModelRequest([messages.UserPromptPart(message.text)])
        if message.role == "user"
        else messages.ModelResponse([messages.TextPart(message.text)])
        for message in request.messages
    ]


def _settings(request: Request, timeout: float) -> ModelSettings:
    """Without stop texts, which providers restrict in different ways, and which are applied here instead."""
    settings = ModelSettings(
        max_tokens=request.max_tokens,
        temperature=request.temperature,
        cache=bool(request.thread),
        max_retries=0,
        timeout=timeout * 2,  # Later than our own, so that ours names the cause.
    )
    if request.seed is not None:
        settings["seed"] = request.seed
    return settings


def _output(attempt: Attempt) -> ModelRequestParameters:
    """A tool call is the one form of structured answer that takes any schema at every provider."""
    if attempt.schema is None:
        return ModelRequestParameters()
    tool = ToolDefinition(name="answer", parameters_json_schema=attempt.schema, kind="output")
    return ModelRequestParameters(output_mode="tool", output_tools=[tool], allow_text_output=False)


def _text_in(event: messages.ModelResponseStreamEvent) -> str:
    match event:
        case messages.PartStartEvent(part=messages.TextPart(content=text)):
            return text
        case messages.PartDeltaEvent(delta=messages.TextPartDelta(content_delta=text)):
            return text
    return ""
