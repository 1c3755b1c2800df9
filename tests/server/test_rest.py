import asyncio
import json

import pytest

from foible import open_world
from foible.errors import ModelError
from tests.support.harbour import snapshot

INSULT = "talk to mara: You are a coward and I hate you."


async def events_of(response):
    event = ""
    async for line in response.aiter_lines():
        if line.startswith("event: "):
            event = line[7:]
        elif line.startswith("data: "):
            yield event, json.loads(line[6:])


async def do(server, command, **more):
    return (await server.http.post("/api/commands", json={"command": command, **more})).json()


async def get(server, path):
    return (await server.http.get(f"/api/{path}")).json()


async def test_a_command_changes_the_state_and_undo_takes_it_back(server):
    before = await get(server, "state")
    assert [one["id"] for one in before["room"]["characters"]] == ["mara", "tom"]
    assert before["room"]["exits"] == [{"name": "east", "to": "quay/", "room": "The Quay", "locked": False}]
    assert "take brass lamp" in before["commands"]
    turn = await do(server, "take lamp")
    assert turn["ok"] and "ItemGained" in [change["kind"] for change in turn["changes"]]
    after = await get(server, "state")
    assert after["player"]["inventory"] == [{"name": "brass lamp", "type": "object"}]
    assert after["room"]["things"] == []
    await do(server, "undo")
    assert await get(server, "state") == before


async def test_another_player_may_act(server):
    await do(server, "go west", player="ada")
    assert (await get(server, "state?player=ada"))["room"]["path"] == "tavern/"
    assert (await do(server, "go up"))["ok"] is False


async def test_a_streamed_command(server):
    async with server.http.stream("POST", "/api/commands/stream", json={"command": INSULT}) as response:
        events = [event async for event in events_of(response)]
    pieces = [data["text"] for kind, data in events if kind == "passage" and data["speaker"] == "mara"]
    assert len(pieces) > 1 and "".join(pieces) == "Aye, so it is."
    assert next(data["emotion"] for kind, data in events if kind == "feeling") == "anger"
    kind, turn = events[-1]
    assert kind == "turn" and turn["usage"]["requests"] == 1
    assert turn["prompts"][0]["system"] == server.model.requests[0].system


async def test_a_failing_model_leaves_nothing(serve, root):
    server, before = await serve(ModelError("the model is away")), snapshot(root)
    plain = await server.http.post("/api/commands", json={"command": INSULT})
    assert (plain.status_code, plain.json()["error"]["message"]) == (502, "the model is away")
    async with server.http.stream("POST", "/api/commands/stream", json={"command": INSULT}) as response:
        assert [event async for event in events_of(response)][-1] == ("error", plain.json())
    assert snapshot(root) == before


async def test_characters(server):
    await do(server, INSULT)
    page = await get(server, "characters?offset=2&limit=1")
    assert page["total"] == 4 and [(one["id"], one["emotion"]) for one in page["characters"]] == [
        ("mara", "anger")
    ]
    assert await get(server, "characters/Mara Voss") == server.world.character("mara").as_json()
    assert (await get(server, "characters/mara?turn=0"))["mind"]["emotion"] != "anger"
    assert "coward" in (await get(server, "characters/mara/why"))["text"]
    assert [felt["turn"] for felt in await get(server, "characters/mara/feelings")] == [1]


async def test_history_comes_in_pages(server):
    for command in ("take lamp", "branch side", "go east", "drop lamp"):
        await do(server, command)
    latest = await get(server, "history?limit=2")
    assert [turn["command"] for turn in latest["turns"]] == ["go east", "drop lamp"] and latest["more"]
    earlier = await get(server, f"history?limit=2&before={latest['turns'][0]['id']}")
    assert [turn["command"] for turn in earlier["turns"]] == ["take lamp"] and not earlier["more"]
    assert [tuple(one.values()) for one in await get(server, "branches")] == [
        ("main", 1, False),
        ("side", 3, True),
    ]


async def test_changes_by_another_program_and_by_hand_are_told(server, root):
    async with asyncio.timeout(20), server.http.stream("GET", "/api/changes") as response:
        events = events_of(response)
        assert (await anext(events))[1]["cause"] == "start"
        with open_world(root) as other:
            await other.do("take lamp")
        kind, turn = await anext(events)
        assert (kind, turn["command"], turn["shown"]) == ("turn", "take lamp", True)
        assert await anext(events) == ("state", {"head": 1, "branch": "main", "cause": "story"})
        (root / "quay/ROOM.yml").write_text("room: {name: The Mole}\n")
        assert (await anext(events))[1]["cause"] == "files"
    async with server.http.stream("GET", "/api/changes", headers={"Last-Event-ID": "0"}) as response:
        assert (await anext(events_of(response)))[1]["command"] == "take lamp"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("commands", '{"command": 3}', 400, "command"),
        ("commands", '{"command": "look", "as": "ada"}', 400, "as"),
        ("commands", "{", 400, "JSON"),
        ("commands", "[" * 100_000, 400, "body"),
        ("commands/stream", '{"command": "look", "player": "zed\\ud800"}', 400, "zed"),
        ("characters/zed", None, 404, "zed"),
        ("characters/mara?turn=99", None, 400, "99"),
        ("history?limit=0", None, 400, "limit"),
    ],
    ids=range(8),
)
async def test_bad_input_gets_one_line(server, path, body, status, cause):
    response = await server.http.request(
        "POST" if body else "GET", f"/api/{path}", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == status and cause in response.json()["error"]["message"]


async def test_the_schema_names_every_route_and_no_viewer_is_served(server):
    schema = (await server.http.get("/openapi.json")).json()
    assert {"/api/commands", "/api/state", "/api/history", "/api/changes"} <= set(schema["paths"])
    assert "exits" in schema["components"]["schemas"]["Room"]["properties"]
    assert (await server.http.get("/docs")).status_code == 404


async def test_turns_at_once_lose_no_update(serve):
    server = await serve("[pay 1 gold to Jon] Here.", delay=0.02)
    turns = await asyncio.gather(*(do(server, f"talk to mara: Coin {n}.") for n in range(8)))
    assert all(turn["ok"] for turn in turns) and len(server.model.requests) == 8
    assert (await get(server, "characters/mara"))["gold"] == 4
