import re
import shutil
from itertools import combinations

import pytest
from playwright.async_api import expect

from foible.errors import ModelError
from foible.llm.model import Status
from tests.card.samples import FIELDS
from tests.support.browser import play
from tests.support.harbour import make_harbour

pytestmark = pytest.mark.asyncio(loop_scope="module")

ALARM = "event Armed men kick the door in and the roof catches fire."


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def go(page, view):
    await page.get_by_role("link", name=view, exact=True).click()


async def test_talk_with_retry_undo_and_branches(serve, visit):
    page = await visit(await serve(["First answer.", "Second answer."]))
    said = page.locator(".speech p")
    await play(page, "talk to mara: Is the tide safe?")
    await expect(said).to_have_text(["Is the tide safe?", "First answer."])
    await page.click("#cost")
    await expect(page.locator("dialog")).to_contain_text(re.compile(r"1 request.*Is the tide safe", re.S))
    await page.keyboard.press("Escape")
    await button(page, "Retry").click()
    await expect(said).to_have_text(["Is the tide safe?", "Second answer."])
    await page.click("#branches")
    await page.get_by_label("Name of a new branch").fill("what if")
    await button(page, "Start here").click()
    await expect(page.locator("#branches")).to_have_text("Branch: what-if")
    await button(page, "Undo").click()
    await expect(said).to_have_count(0)
    await page.click("#branches")
    await page.locator("dialog .entry", has_text="main").click()
    await expect(said).to_have_text(["Is the tide safe?", "Second answer."])


async def test_a_mind_moves_and_says_why_and_can_be_hidden(serve, visit):
    page = await visit(await serve())
    await expect(page.locator(".feeling .mood")).to_have_text("wary")
    await play(page, ALARM)
    await play(page, "wait 3 days")
    await play(page, "event You win a prize, and everyone cheers.")
    await expect(page.locator(".why")).to_contain_text("prize")
    await page.get_by_role("radio").first.click()
    await expect(page.locator(".why")).to_contain_text(re.compile("Armed men.*→"))
    await page.keyboard.press("End")
    await expect(page.locator(".why")).to_contain_text("prize")

    await play(page, "why mara")
    moods = set(await page.locator(".mood").all_inner_texts())
    await go(page, "Cast")
    await page.get_by_role("switch").click()
    for _ in ("at once", "after a reload"):
        await expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Story", "Map"])
        await expect(page.locator("#turns")).to_contain_text("prize")
        text = await page.inner_text("body")
        assert not [word for word in (*moods, "guild", "Rule:", "request") if word in text]
        await page.reload()


async def test_text_from_files_players_and_models_stays_text(serve, visit, tmp_path):
    markup = "<img src=x onerror=alert(1)><b id=bold>"
    files = {
        "characters/tom/CHARACTER.yml": f"name: '{markup}'\nlocation: tavern/\nwant: '{markup}'",
        "quay/ROOM.yml": f"room:\n  name: '{markup}'\n",
    }
    page = await visit(await serve(markup, folder=make_harbour(tmp_path / "other", **files)))
    await play(page, f"talk to tom: {markup}")
    await expect(page.locator(".speech p")).to_have_text([markup, markup])
    await expect(page.locator("#mind-pane h2")).to_have_text(markup)
    for view in ("Cast", "Map"):
        await go(page, view)
        await expect(page.locator(f"#{view.lower()}-canvas")).to_contain_text("<img")
    assert await page.locator("img, #bold").count() == 0


async def test_edits_and_other_players_turns_appear(serve, visit, root):
    server = await serve()
    page = await visit(server)
    mara = root / "characters/mara/CHARACTER.yml"
    mara.write_text(mara.read_text().replace("mood: wary", "mood: delighted"))
    await expect(page.locator(".feeling .mood")).to_have_text("delighted")
    await server.world.do("take lamp")
    await expect(page.locator("#turns")).to_contain_text("take lamp")
    mara.unlink()
    await expect(page.locator("#mind-pane h2")).to_have_text("Tom Reed")


async def test_a_failed_or_stopped_turn_gives_the_words_back(serve, visit):
    server = await serve([ModelError("the model is out of credit"), "Too late."])
    page = await visit(server)
    await play(page, "talk to mara: Hello.")
    await expect(page.get_by_role("alert")).to_have_text("The model is out of credit")
    server.model.delay = 60
    await page.press("#line", "Enter")
    await button(page, "Stop").click()
    await expect(page.locator("#turns")).to_contain_text("Stopped.")
    await expect(page.locator("#line")).to_have_value("talk to mara: Hello.")
    assert server.world.history() == []


async def test_the_first_download_shows_progress_and_failure(serve, visit):
    server = await serve()
    server.model.status = Status("downloading", "", 250_000_000, 1_000_000_000)
    page = await visit(server)
    await expect(page.locator("#model")).to_contain_text("250 of 1,000 MB")
    server.model.status = Status("failed", "the disk is full")
    await expect(page.locator("#model")).to_contain_text("The disk is full")
    server.model.status = Status()
    await button(page, "Try again").click()
    await expect(page.locator("#model")).to_be_hidden()


async def test_the_keyboard_alone_plays_and_a_phone_holds_every_view(serve, visit):
    page = await visit(await serve())
    await page.focus("#line")
    await page.keyboard.type("take b")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await expect(page.locator("#room-pane section").last).to_contain_text("Brass lamp")
    await go(page, "Map")
    await page.locator(".chamber.here").press("ArrowRight")
    await button(page, "Walk there").press("Enter")
    await expect(page.locator("#room-pane h2")).to_have_text("The Quay")

    await page.set_viewport_size({"width": 360, "height": 700})
    parts = {"Room": "#room-pane", "Mind": ".ladder", "Cast": ".person", "Map": ".chamber", "Story": "#line"}
    for view, part in (parts | {"Workshop": "#drop"}).items():
        await go(page, view)
        await expect(page.locator(part).first).to_be_visible()
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_the_workshop(serve, visit, root, tmp_path):
    server = await serve(extracts=FIELDS | {"name": "Pim Lark"})
    page = await visit(server)
    await go(page, "Workshop")
    await page.fill("#requirement", "a smuggler")
    await button(page, "Compose").click()
    await expect(page.locator("#composed h3")).to_have_text("Pim Lark")
    await page.fill("#export-id", "ada")
    async with page.expect_download() as download:
        await button(page, "Export PNG").click()
    await (await download.value).save_as(tmp_path / "ada.png")
    await page.set_input_files("#cards", [tmp_path / "ada.png", root / "tavern/lamp.yml"])
    await expect(page.locator("#imported")).to_contain_text(re.compile(r"Ada Finch.*lamp\.yml", re.I))
    assert len(list(server.world.view.character_ids())) == 6
    await page.select_option("#prompt-id", "tom")
    await button(page, "Show").click()
    await expect(page.locator("#next-prompt")).to_contain_text("Good evening.")
    (root / "quay/ROOM.yml").write_text("room: [")
    await expect(page.locator(".problem.error").first).to_contain_text("quay/ROOM.yml")


async def test_a_long_story_keeps_few_turns_in_the_page(serve, visit):
    server = await serve()
    for minutes in range(1, 101):
        await server.world.do(f"wait {minutes} minutes")
    page = await visit(server)
    await expect(page.locator(".turn").last).to_be_in_viewport()
    assert await page.locator(".turn").count() < 70
    await button(page, "Earlier turns").click()
    await expect(page.locator(".command")).to_have_text([f"wait {n} minutes" for n in range(1, 101)])


async def test_no_two_rooms_or_people_of_a_real_world_overlap(serve, visit, shared, tmp_path):
    server = await serve(folder=shutil.copytree(shared / "worlds/adventure-4", tmp_path / "real"))
    page, view = await visit(server), server.world.view
    for name, nodes, everything in (
        ("Map", ".chamber", view.room_paths),
        ("Cast", ".person", view.character_ids),
    ):
        await go(page, name)
        await expect(page.locator(nodes)).to_have_count(len(list(everything())))
        boxes = await page.locator(nodes).evaluate_all("all => all.map(one => one.getBoundingClientRect())")
        assert not [
            (a, b)
            for a, b in combinations(boxes, 2)
            if a["left"] < b["right"]
            and b["left"] < a["right"]
            and a["top"] < b["bottom"]
            and b["top"] < a["bottom"]
        ]
