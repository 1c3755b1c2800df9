"""Real SillyTavern in a real browser, on loopback only.

To run it: `npm install sillytavern` in any folder, put Chromium on the PATH, and set SILLYTAVERN to that
folder's `node_modules/sillytavern`.
"""

import asyncio
import itertools
import json
import os
import shutil
from pathlib import Path

import httpx2
import pytest

from foible.compose.exchange import export_character
from foible.server.running import listen
from tests.support.harbour import snapshot

HOME = Path(os.environ.get("SILLYTAVERN", "absent"))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.skipif(not (HOME / "server.js").exists(), reason="SILLYTAVERN does not name its npm package"),
    pytest.mark.skipif(not (CHROMIUM and shutil.which("node")), reason="it needs Chromium and Node.js"),
]

INSULT = "You are a coward and I hate you."
OFFLINE = {
    "listen": False,
    "whitelistDockerHosts": False,
    "browserLaunch": {"enabled": False},
    "extensions": {"autoUpdate": False, "models": {"autoDownload": False}},
    "enableDownloadableTokenizers": False,
    "enableServerPluginsAutoUpdate": False,
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
async def server(serve, root):
    mara = root / "characters/mara/CHARACTER.yml"
    mara.write_text(mara.read_text() + "  tavern: {first_mes: 'Mind the step, {{user}}.'}\n")
    count = itertools.count(1)
    return await serve(lambda _: f"Reply number {next(count)}.")


@pytest.fixture
async def address(server, tmp_path):
    """SillyTavern's, with the Custom source chosen as a user would choose it."""
    settings = json.loads((HOME / "default/content/settings.json").read_text())
    settings |= {"firstRun": False, "main_api": "openai", "username": "Kit"}
    settings["extension_settings"]["memory"] |= {"source": "main", "promptInterval": 0}
    settings["oai_settings"] |= {
        "chat_completion_source": "custom",
        "custom_url": f"{server.url}/v1",
        "custom_model": "mara",
    }
    (tmp_path / "data/default-user").mkdir(parents=True)
    (tmp_path / "data/default-user/settings.json").write_text(json.dumps(settings))
    (tmp_path / "config.yaml").write_text(json.dumps(OFFLINE))
    with listen("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    options = [f"--port={port}", f"--dataRoot={tmp_path}/data", f"--configPath={tmp_path}/config.yaml"]
    with (tmp_path / "sillytavern.log").open("w") as log:
        node = await asyncio.create_subprocess_exec(
            "node", HOME / "server.js", *options, stdout=log, stderr=log
        )
    try:
        async with asyncio.timeout(300), httpx2.AsyncClient(trust_env=False) as http:
            while True:
                assert node.returncode is None, (tmp_path / "sillytavern.log").read_text()
                try:
                    await http.get(f"http://127.0.0.1:{port}/csrf-token")
                    break
                except httpx2.TransportError:
                    await asyncio.sleep(0.5)
        yield f"http://127.0.0.1:{port}"
    finally:
        if node.returncode is None:
            node.kill()
        await node.wait()


@pytest.fixture
async def page(address):
    def reaches_out(url):
        return not url.startswith(address) or "/api/horde/" in url

    async with pytest.importorskip("playwright.async_api").async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(viewport={"width": 1400, "height": 1000}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        await page.route(reaches_out, lambda route: route.abort())
        await page.goto(address)
        await page.evaluate(
            """async () => {
                while (!window.SillyTavern) await new Promise(done => setTimeout(done, 100));
                const {eventSource, eventTypes} = SillyTavern.getContext();
                await new Promise(done => eventSource.on(eventTypes.APP_READY, done));
            }"""
        )
        yield page
        await browser.close()


class Tavern:
    def __init__(self, page, server):
        self.page, self.server, self.journal = page, server, server.world.runner.journal

    async def press(self, button):
        await self.page.locator(button).last.dispatch_event("click")

    async def until(self, condition):
        await self.page.wait_for_function(f"(st => {condition})(SillyTavern.getContext())")

    async def generate(self, doing):
        """Do something that asks for one reply, and give the prompt that the model got."""
        asked = len(self.server.model.requests)
        await doing
        async with asyncio.timeout(120):
            while len(self.server.model.requests) == asked:
                await asyncio.sleep(0.05)
        await self.until("!document.body.dataset.generating && !document.body.dataset.swiping")
        await asyncio.sleep(1)
        return self.server.model.prompts[-1]

    async def say(self, words):
        await self.page.fill("#send_textarea", words)
        return await self.generate(self.press("#send_but"))

    async def edit(self, at, words):
        await self.press(f'.mes[mesid="{at}"] .mes_edit')
        await self.page.fill("#curEditTextarea", words)
        await self.press(f'.mes[mesid="{at}"] .mes_edit_done')
        await self.until(f"st.chat[{at}].mes === {json.dumps(words)}")

    async def command(self, line):
        await self.page.evaluate(
            "async line => { await SillyTavern.getContext().executeSlashCommandsWithOptions(line) }", line
        )

    async def shown(self):
        return await self.page.evaluate("SillyTavern.getContext().chat.map(message => message.mes)")

    @property
    def score(self):
        return self.server.world.runner.draft(self.journal.last).character("mara").relationships["jon"].score


async def test_import_chat_swipe_edit_and_continue(page, server, root):
    tavern, files = Tavern(page, server), snapshot(root)
    card = {
        "name": "mara.png",
        "mimeType": "image/png",
        "buffer": export_character(server.world, "mara", "png"),
    }
    await page.set_input_files("#character_import_file", card)
    await tavern.until("st.characters.some(one => one.name === 'Mara Voss')")
    await tavern.command("/go Mara Voss")
    await tavern.press("#api_button_openai")
    await tavern.until("st.onlineStatus !== 'no_connection'")
    assert await tavern.shown() == ["Mind the step, Kit."]

    first = await tavern.say(INSULT)
    assert await tavern.shown() == ["Mind the step, Kit.", INSULT, "Reply number 1."]
    assert first.count("rope scar") == 1 and "fictional chat" not in first
    assert "anger" in await page.evaluate("SillyTavern.getContext().chat.at(-1).extra.reasoning")
    insulted = tavern.score
    assert insulted < 45

    assert await tavern.generate(tavern.press(".last_mes .swipe_right")) == first
    assert tavern.score == insulted
    second = await tavern.say("The password is marzipan.")
    assert second.startswith(first) and "number 2" in second and "number 1" not in second

    await tavern.edit(1, "Good evening.")
    edited = await tavern.say("Is the tide out?")
    assert INSULT not in edited and "marzipan" in edited and tavern.score >= 45

    assert "goes on" in await tavern.generate(tavern.press("#option_continue"))
    assert (await tavern.shown())[-1] == "Reply number 4. Reply number 5."
    continued = await tavern.say("And the wind?")
    assert "Reply number 4. Reply number 5." in continued and continued.count("Is the tide out?") == 1

    turns = tavern.journal.last
    assert "Petrel" not in await tavern.generate(tavern.press("#option_impersonate"))
    assert "Petrel" not in await tavern.generate(tavern.command("/summarize Kit and Mara talked."))
    assert "Petrel" not in await tavern.generate(tavern.command("/summarize"))
    assert tavern.journal.last == turns

    await tavern.command("/hide 0-4")
    assert (await tavern.say("What is the password?")).startswith(continued)
    assert tavern.journal.last == turns + 1

    await tavern.command("/newchat")
    assert "marzipan" not in await tavern.say("What is the password?")
    assert snapshot(root) == files
