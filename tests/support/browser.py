"""The page in headless Chromium, on a real server."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from foible.server.app import create_app
from foible.server.running import in_background
from foible.web.routes import router

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        arguments = ["--disable-gpu", "--disable-quic"]
        async with await playwright.chromium.launch(executable_path=CHROMIUM, args=arguments) as browser:
            yield browser


def page_server(world):
    return in_background(create_app(world, [router(world)]))


async def play(page, command):
    await page.fill("#line", command)
    await page.press("#line", "Enter")
    await expect(page.locator("#send")).to_have_text("Send")
