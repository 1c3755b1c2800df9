from contextlib import AsyncExitStack
from types import SimpleNamespace

import httpx2
import pytest
import pytest_asyncio
from playwright.async_api import expect

from foible import open_world
from tests.support.browser import CHROMIUM, chromium, page_server
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel

expect.set_options(timeout=20_000)


@pytest.fixture
def root(tmp_path):
    return make_harbour(tmp_path)


@pytest_asyncio.fixture(loop_scope="module")
async def serve(root):
    async with AsyncExitStack() as stack:

        async def start(answers="Aye, so it is.", *, folder=root, extracts=None, **options):
            model = ScriptedModel(answers, extracts=extracts, **options)
            world = stack.enter_context(open_world(folder, model=model, appraiser="local"))
            url = await stack.enter_async_context(page_server(world))
            http = httpx2.AsyncClient(base_url=url, trust_env=False, timeout=30)
            return SimpleNamespace(
                world=world, model=model, url=url, http=await stack.enter_async_context(http)
            )

        yield start


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="module")
async def visit(serve, browser):
    """Opens the page. A script's error, a breach of the policy or a request to elsewhere fails the test."""
    faults = []
    async with await browser.new_context(viewport={"width": 1440, "height": 900}) as context:

        async def start(server):
            page = await context.new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
            page.on("request", lambda sent: server.url in sent.url or faults.append(sent.url))
            await page.goto(server.url)
            await page.wait_for_selector("#opening h2", state="attached")
            return page

        yield start
    assert not faults
