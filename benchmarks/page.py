"""How soon the page is usable, and how it holds up in a long story and a large cast. Needs Chromium."""

import asyncio
import itertools
import shutil
import statistics
import tempfile
import time
from collections.abc import Awaitable, Iterable
from pathlib import Path

from playwright.async_api import Browser, Page

from benchmarks.figure import SHARED, Figure
from foible import open_world
from tests.support.browser import chromium, page_server
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel

_NEWS = ("You are the best pilot I know.", "You are a useless coward.", "The guild may strike you off.")
_APPEARS = """selector => new Promise(done => {
  const look = () => (document.querySelector(selector) ? done() : requestAnimationFrame(look));
  look();
})"""
_FRAMES_WHILE_SCROLLING = """async () => {
  const times = [];
  for (let frame = 0; frame < 120; frame++) {
    document.getElementById("scroll").scrollTop -= 60;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, at) => time - times[at]);
}"""


async def _ms(page: Page, action: Awaitable[object], selector: str) -> float:
    """Wall time from the start of an action until something is in the page."""
    start = time.perf_counter()
    await action
    await page.evaluate(_APPEARS, selector)
    return (time.perf_counter() - start) * 1000


async def _opened(browser: Browser, url: str) -> tuple[Page, float]:
    """The median of five loads, each with an empty cache, until the room, the talk and a mind are drawn."""
    times = []
    for load in range(5):
        page = await browser.new_page(viewport={"width": 1440, "height": 900})
        times.append(await _ms(page, page.goto(url, wait_until="commit"), "body:has(#opening h2) .chart"))
        if load < 4:
            await page.close()
    return page, statistics.median(times)


def _click(page: Page, selector: str) -> Awaitable[object]:
    return page.dispatch_event(selector, "click")


async def _real_world(browser: Browser, folder: Path) -> list[Figure]:
    if not (real := SHARED / "worlds/adventure-4").is_dir():
        return []
    with open_world(shutil.copytree(real, folder / "real"), model=ScriptedModel()) as world:
        async with page_server(world) as url:
            page, usable = await _opened(browser, url)
            cast = await _ms(page, _click(page, '[href="#cast"]'), ".person")
            rooms = await _ms(page, _click(page, '[href="#map"]'), ".chamber")
    return [
        Figure("page usable, adventure-4", usable, "ms", at_most=1000),
        Figure("its cast graph", cast, "ms"),
        Figure("its map", rooms, "ms"),
    ]


async def _long_story(browser: Browser, folder: Path) -> list[Figure]:
    model = ScriptedModel("The tide turns at nine, and I would not put a dog out before then.")
    with open_world(make_harbour(folder), model=model, appraiser="local") as world:
        for news in itertools.islice(itertools.cycle(_NEWS), 2500):
            await world.do(f"talk to mara: {news}")
            await world.do("wait 6 hours")
            model.requests.clear()
        async with page_server(world) as url:
            page, usable = await _opened(browser, url)
            frames = await page.evaluate(_FRAMES_WHILE_SCROLLING)
            whole = await _ms(page, _click(page, '[data-key="range"]'), ".point:nth-of-type(60)")
            await _click(page, '[data-key="range"]')
            await page.fill("#line", "talk to mara: Is the tide safe?")
            turn = await _ms(page, page.press("#line", "Enter"), "#send.primary")
    return [
        Figure("page usable, 5,000 turns", usable, "ms", at_most=1000),
        Figure("a frame while scrolling, 95th percentile", statistics.quantiles(frames, n=20)[-1], "ms", 34),
        Figure("chart of the whole story", whole, "ms"),
        Figure("a scripted turn, from Enter until drawn", turn, "ms"),
    ]


async def _large_cast(browser: Browser, folder: Path) -> list[Figure]:
    crowd = {
        f"characters/c{n}/CHARACTER.yml": f"character:\n  name: Sailor {n}\n  location: quay/\n"
        f"  relationships: {{c{n * 7 % 10_000}: {{score: 70}}, c{(n + 1) % 10_000}: {{score: 30}}}}\n"
        for n in range(10_000)
    }
    with open_world(make_harbour(folder, **crowd), model=ScriptedModel()) as world:
        async with page_server(world) as url:
            page, usable = await _opened(browser, url)
            rooms = await _ms(page, _click(page, '[href="#map"]'), ".chamber")
            cast = await _ms(page, _click(page, '[href="#cast"]'), ".person")
            await page.fill("#fact", "the buried gold")
            search = await _ms(page, page.press("#fact", "Enter"), "#knowers .hint")
    return [
        Figure("page usable, 10,000 characters", usable, "ms"),
        Figure("their cast graph", cast, "ms"),
        Figure("their map", rooms, "ms"),
        Figure("who of them knows a fact", search, "ms"),
    ]


async def _measure(part) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        async with chromium() as browser:
            return await part(browser, Path(folder))


def figures() -> Iterable[Figure]:
    for part in (_real_world, _long_story, _large_cast):
        yield from asyncio.run(_measure(part))
