"""A model named `provider:name`. Its library is imported with the first request."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from importlib import import_module
from typing import TYPE_CHECKING

from foible.errors import InputError
from foible.llm.per_loop import PerLoop
from foible.llm.remote import Attempt, RemoteModel

if TYPE_CHECKING:
    from pydantic_ai.models import Model as ProviderModel

    from foible.config import Settings


class HostedModel(RemoteModel):
    def __init__(self, settings: "Settings") -> None:
        name = settings.model or ""
        provider, _, model = name.partition(":")
        if not provider or not model:
            raise InputError(
                f"the model {name!r} needs a provider, as in openai:NAME, anthropic:NAME or local:FILE.gguf, "
                "or else a base URL"
            )
        super().__init__(
            name, name, settings.api_key.get_secret_value() if settings.api_key else None, settings
        )
        self._models = PerLoop(self._open)
        self._prepared = False

    async def prepare(self) -> None:
        if not self._prepared:
            await asyncio.to_thread(import_module, "foible.llm.providers")
            await asyncio.to_thread(self._open)  # Imports the provider's SDK, and finds a missing key.
            self._prepared = True

    def _open(self) -> "ProviderModel":
        from foible.llm.providers import open_provider_model

        return open_provider_model(self.name, self._key)

    async def _send(self, attempt: Attempt) -> AsyncGenerator[str, None]:
        from foible.llm.providers import send

        async with aclosing(send(await self._models.get(), attempt, self._settings.timeout)) as pieces:
            async for piece in pieces:
                yield piece
