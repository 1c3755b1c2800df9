"""How soon the page is usable, and how it holds up in a long story and a large cast. Needs Chromium."""

import asyncio
import itertools
import shutil
import statistics
import tempfile
import time
from collections.abc import Awaitable, Iterable
from pathlib import Path
from typing import NamedTuple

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


class _Time(NamedTuple):
    wall: float
    cpu: float
    """Of the server and the page's main thread together. Other programs hardly disturb it."""

    def figures(self, name: str, at_most: float | None = None) -> list[Figure]:
        return [Figure(name, self.wall, "ms", at_most), Figure(f"{name}, CPU", self.cpu, "ms")]


async def _timed(page: Page, action: Awaitable[object], selector: str) -> _Time:
    """From the start of an action until something is in the page."""
    tools = await page.context.new_cdp_session(page)
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    wall, cpu = time.perf_counter(), time.process_time()
    await action
    await page.evaluate(_APPEARS, selector)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    metrics = {row["name"]: row["value"] for row in (await tools.send("Performance.getMetrics"))["metrics"]}
    await tools.detach()
    return _Time(wall * 1000, (cpu + metrics["TaskDuration"]) * 1000)


async def _opened(browser: Browser, url: str) -> tuple[Page, _Time]:
    """The median of five loads, each with an empty cache, until the room, the talk and a mind are drawn."""
    times = []
    for load in range(5):
        page = await browser.new_page(viewport={"width": 1440, "height": 900})
        times.append(await _timed(page, page.goto(url, wait_until="commit"), "body:has(#opening h2) .chart"))
        if load < 4:
            await page.close()
    return page, _Time(*map(statistics.median, zip(*times, strict=True)))


def _click(page: Page, selector: str) -> Awaitable[object]:
    return page.dispatch_event(selector, "click")


async def _real_world(browser: Browser, folder: Path) -> list[Figure]:
    if not (real := SHARED / "worlds/adventure-4").is_dir():
        return []
    with open_world(shutil.copytree(real, folder / "real"), model=ScriptedModel()) as world:
        async with page_server(world) as url:
            page, usable = await _opened(browser, url)
            cast = await _timed(page, _click(page, '[href="#cast"]'), ".person")
            rooms = await _timed(page, _click(page, '[href="#map"]'), ".chamber")
    return [
        *usable.figures("page usable, adventure-4", at_most=1000),
        *cast.figures("its cast graph"),
        *rooms.figures("its map"),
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
            whole = await _timed(page, _click(page, '[data-key="range"]'), ".point:nth-of-type(60)")
            await _click(page, '[data-key="range"]')
            await page.fill("#line", "talk to mara: Is the tide safe?")
            turn = await _timed(page, page.press("#line", "Enter"), "#send.primary")
    return [
        *usable.figures("page usable, 5,000 turns", at_most=1000),
        Figure("a frame while scrolling, 95th percentile", statistics.quantiles(frames, n=20)[-1], "ms", 34),
        *whole.figures("chart of the whole story"),
        *turn.figures("a scripted turn, from Enter until drawn"),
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
            rooms = await _timed(page, _click(page, '[href="#map"]'), ".chamber")
            cast = await _timed(page, _click(page, '[href="#cast"]'), ".person")
            world.character("c9999").remember("The gold is buried under the lighthouse.")
            await page.wait_for_timeout(1000)
            await page.fill("#fact", "the buried gold")
            search = await _timed(page, page.press("#fact", "Enter"), "#knowers .quoted")
    return [
        *usable.figures("page usable, 10,000 characters"),
        *cast.figures("their cast graph"),
        *rooms.figures("their map"),
        *search.figures("who of them knows a fact"),
    ]


async def _measure(part) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        async with chromium() as browser:
            return await part(browser, Path(folder))


def figures() -> Iterable[Figure]:
    for part in (_real_world, _long_story, _large_cast):
        yield from asyncio.run(_measure(part))
