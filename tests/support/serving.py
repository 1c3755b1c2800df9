"""A world behind a real server on loopback, with clients for it."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import httpx2
from openai import AsyncOpenAI

from foible import open_world
from foible.server.app import create_app
from foible.server.running import in_background


@asynccontextmanager
async def served(root, model, *, origins=(), appraiser="local", **options):
    with open_world(root, model=model, appraiser=appraiser, **options) as world:
        async with (
            in_background(create_app(world, origins=origins)) as url,
            httpx2.AsyncClient(base_url=url, trust_env=False, timeout=30) as http,
        ):
            key = options.get("token", "none")
            openai = AsyncOpenAI(base_url=f"{url}/v1", api_key=key, max_retries=0, http_client=http)
            yield SimpleNamespace(world=world, model=model, url=url, http=http, openai=openai)
