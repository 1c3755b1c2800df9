import re

import pytest

from foible.mind.reading import Emotion
from foible.play import arcs, survey
from foible.web.routes import STATIC, TURNS_A_PAGE
from tests.support.harbour import make_harbour, snapshot

pytestmark = pytest.mark.asyncio(loop_scope="module")

ALARM = "event Armed men kick the door in and the roof catches fire."


async def get(server, path, **query):
    response = await server.http.get(f"/page/{path}", params=query)
    assert response.status_code == 200, response.text
    return response.json()


async def knowers(server, fact):
    found = (await server.http.post("/page/knowers", json={"text": fact})).json()
    return {one["id"] for one in found["knowers"]}


async def test_only_the_pages_own_files_are_served_and_under_a_strict_policy(serve):
    http = (await serve()).http
    policy = (await http.get("/")).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "trusted-types 'none'" in policy and "unsafe" not in policy
    assert (await http.get("/static/main.js")).headers["content-type"].startswith("text/javascript")
    for name in ("routes.py", "..%2Froutes.py", "nothing.js"):
        assert (await http.get(f"/static/{name}")).status_code == 404


async def test_every_emotion_has_a_colour_of_its_own():
    colours = dict(re.findall(r'\[data-emotion="(\w+)"\] \{ (.*) \}', (STATIC / "base.css").read_text()))
    assert set(colours) == set(Emotion) - {Emotion.NEUTRAL}
    assert len(set(colours.values())) == len(colours)


async def test_a_secret_is_in_the_prompt_and_nowhere_else(serve):
    server = await serve()
    await server.world.do("event A ship is lost with all hands, and they say the wreck was your fault.")
    mind = await get(server, "mind", id="mara")
    assert "a private fear" in str(mind["events"])
    shown = [mind, await get(server, "mind", id="tom"), await get(server, "card", id="mara", format="json")]
    shown += [await get(server, path) for path in ("cast", "talk", "map", "problems")]
    assert not re.search("Petrel|walrus", str(shown))
    assert await knowers(server, "stuffed walrus") == set()
    assert "walrus" in (await server.http.post("/page/prompt?id=tom", json={"text": "Hello."})).text


@pytest.mark.parametrize("steerable", [False, True])
async def test_the_next_prompt_is_what_is_then_sent_and_changes_nothing(serve, root, steerable):
    server, words = await serve(steerable=steerable), "You are a useless coward."
    await server.world.do("talk to mara: Is the tide safe?")
    before = snapshot(root), len(server.model.requests), server.world.history()
    shown = (await server.http.post("/page/prompt?id=mara", json={"text": words})).json()
    assert (snapshot(root), len(server.model.requests), server.world.history()) == before
    sent = (await server.http.post("/api/commands", json={"command": f"talk to mara: {words}"})).json()
    assert shown == sent["prompts"][0] | {"tokens": shown["tokens"]}
    assert (await server.http.post("/page/prompt?id=ada", json={"text": words})).status_code == 400


async def test_only_witnesses_know_a_fact_and_only_until_it_is_undone(serve):
    server = await serve()
    await server.world.do("whisper to mara: The gold is buried under the lighthouse.")
    assert await knowers(server, "gold under the lighthouse") == {"jon", "mara"}
    assert await knowers(server, "lighthouse") == {"jon", "mara"}
    assert await knowers(server, "the bishop's parrot") == set()
    await server.world.do("undo")
    assert await knowers(server, "lighthouse") == set()


async def test_the_chart_begins_at_the_authors_mood_and_keeps_the_peaks(serve, monkeypatch):
    server = await serve()
    first = server.world.character("mara").mind
    for line in (ALARM, "wait 3 days", "event You win a prize, and everyone cheers.") * 3:
        await server.world.do(line)
    felt = server.world.character("mara").feelings()
    began = (await get(server, "mind", id="mara"))["first_feeling"]
    assert (began["emotion"], began["emotion_intensity"]) == (first.emotion, first.emotion_intensity)

    monkeypatch.setattr(arcs, "RECENT_EVENTS", 2)
    monkeypatch.setattr(arcs, "WHOLE_STORY_EVENTS", 3)
    recent = await get(server, "mind", id="mara")
    assert (recent["events"], recent["first_feeling"], recent["is_long"]) == (felt[-2:], None, True)
    whole = (await get(server, "mind", id="mara", whole=True))["events"]
    assert len(whole) == 3 and whole[-1] == felt[-1]
    assert max(one["emotion_intensity"] for one in whole) == max(one["emotion_intensity"] for one in felt)


async def test_the_talk_comes_in_pages_that_meet(serve):
    server = await serve()
    for _ in range(TURNS_A_PAGE + 9):
        await server.world.do("wait 1 minute")
    await server.world.do(ALARM)
    latest = await get(server, "talk")
    earlier = await get(server, "talk", before=latest[0]["id"])
    assert [turn["id"] for turn in earlier + latest] == [turn.id for turn in server.world.history()]
    assert "mara" in [mood["character"] for mood in latest[-1]["moods"]]


async def test_a_large_cast_is_cut_to_those_nearest(serve, monkeypatch):
    monkeypatch.setattr(survey, "MOST_PEOPLE", 2)
    cast = await get(await serve(), "cast", around="Tom Reed")
    assert (cast["total"], cast["focus"]) == (4, "tom")
    assert [(bond["from"], bond["to"], bond["level"]) for bond in cast["bonds"]] == [
        ("tom", "mara", "Friend")
    ]


async def test_a_players_map_has_no_hidden_way(serve, tmp_path):
    rooms = {
        "quay/ROOM.yml": "room:\n  name: The Quay\n  exits:\n    D: {to: ../cave/, hidden: true}\n",
        "cave/ROOM.yml": "room:\n  name: The Cave\n",
    }
    server = await serve(folder=make_harbour(tmp_path / "other", **rooms))
    assert "cave" not in str(await get(server, "map")).lower()
    quay = (await get(server, "map", everything=True))["rooms"][1]
    assert quay["exits"] == [{"name": "down", "to": "cave/", "locked": False, "hidden": True}]


async def test_bad_input_gets_one_line_and_changes_nothing(serve, root):
    http, before = (await serve(extracts="no card")).http, snapshot(root)
    answers = [
        await http.post("/page/cards?name=x.png", content=b"not a card"),
        await http.post("/page/compose", json={"text": "  "}),
        await http.post("/page/compose", json={"text": "a smuggler"}),
        await http.get("/page/mind?id=nobody"),
        await http.get("/page/cast?around=nobody"),
        await http.get("/page/card?id=mara&format=exe"),
    ]
    assert [answer.status_code for answer in answers] == [400, 400, 502, 404, 400, 400]
    assert all("\n" not in answer.json()["error"]["message"] for answer in answers)
    assert snapshot(root) == before
