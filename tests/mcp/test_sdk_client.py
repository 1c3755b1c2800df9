import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from foible import open_world
from foible.llm.tokens import estimate_tokens
from foible.mcp.tools import create_server
from tests.support.harbour import make_harbour, snapshot
from tests.support.scripted_model import ScriptedModel


@pytest.fixture
def root(tmp_path):
    return make_harbour(tmp_path)


@pytest.fixture
def world(root):
    with open_world(root, model=ScriptedModel("Aye.", extracts=None), appraiser="llm") as world:
        yield world


def connected(world, host_speaks=True):
    return Client(create_server(world, host_speaks=host_speaks))


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result
    [content] = result.content
    return content.text


async def test_the_command_runs_a_world_over_stdio(root):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "foible", "mcp", str(root)], env=dict(os.environ)
    )
    async with Client(command) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == [
            "do", "prompt", "speak", "show", "recall"
        ]  # fmt: skip
        taken = await client.call_tool("do", {"command": "TAKE lamp"})
        assert estimate_tokens(taken.model_dump_json(exclude_none=True)) < 200
        assert "Call `speak`" in await call(client, "do", command="talk to mara: Hello?")
    assert "lamp" in (root / "characters/jon/CHARACTER.yml").read_text()


async def test_the_host_speaks_and_no_model_is_asked(world, root):
    before = snapshot(root)
    async with connected(world) as client:
        prompt = await call(client, "do", command="talk to mara: You are a coward and I hate you.")
        assert "Play Mara Voss" in prompt and "coward" in prompt and "walrus" not in prompt
        assert snapshot(root) == before
        told = await call(client, "speak", line="[pay 2 gold to Jon] Take it and go.")
        assert 'Mara Voss: "Take it and go."' in told
        mara = json.loads(await call(client, "show", id="mara"))
        assert (mara["gold"], mara["mind"]["emotion"]) == (10, "anger")
        assert "coward" in await call(client, "recall", id="mara", query="coward")
        for event in ("Mara's only son has drowned.", "玛拉的房子烧毁了。"):
            await call(client, "do", command=f"event {event}")
        assert (await client.call_tool("speak", {"line": "Again."})).is_error
    assert world.character("mara").mind.sufferings and world.model.requests == []


async def test_a_later_prompt_holds_only_what_is_new_unless_asked_for_whole(world):
    async with connected(world) as client:
        await call(client, "do", command="talk to mara: Good evening.")
        await call(client, "speak", line="Evening.")
        later = await call(client, "do", command="talk to mara: Is the tide out?")
        assert "tide out" in later and "Play Mara" not in later and "Good evening" not in later
        whole = await call(client, "prompt", command="talk to mara: Is the tide out?")
        assert "Play Mara" in whole and "Good evening" in whole


async def test_the_rules_bind_the_hosts_line(world):
    async with connected(world) as client:
        await call(client, "do", command="talk to mara: Pay me.")
        await call(client, "speak", line="[pay 900 gold to Jon] All yours.")
    assert world.character("jon").gold == 9


async def test_a_scene_is_played_a_line_at_a_time(world):
    async with connected(world) as client:
        await call(client, "do", command="scene 4")
        assert "Fine weather." in await call(client, "speak", line="Fine weather.")
    assert len(world.history()) == 1


async def test_the_worlds_model_can_speak_instead(world):
    async with connected(world, host_speaks=False) as client:
        assert 'Mara Voss: "Aye."' in await call(client, "do", command="talk to mara: Hello?")


async def test_refusals_and_mistakes_are_told_in_a_line(world):
    async with connected(world) as client:
        assert (await call(client, "do", command="go up")).startswith("Refused: ")
        assert await call(client, "show") == "ada, jon, mara, tom"
        unknown = await client.call_tool("show", {"id": "zed"})
        assert unknown.is_error and "nobody in this world is called 'zed'" in unknown.content[0].text
