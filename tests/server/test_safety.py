import asyncio
import os
import re
import signal
import subprocess
import sys

import httpx2
import pytest

from foible.cli.app import main
from foible.server.connection import LARGEST_BODY
from foible.server.running import listen
from tests.support.harbour import snapshot

TAKE = {"command": "take lamp"}
CHAT = {"model": "mara", "messages": [{"role": "user", "content": "I hate you."}]}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.example"},
        {"Host": "localhost.site.example"},
        {"Host": "site.example", "Origin": "http://site.example"},
        {"Origin": "https://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
)
async def test_another_website_can_neither_read_nor_drive(server, headers):
    assert (await server.http.get("/api/state", headers=headers)).status_code == 403
    assert (await server.http.post("/api/commands", json=TAKE, headers=headers)).status_code == 403
    assert server.world.history() == []


async def test_the_servers_own_page_and_a_link_to_it_are_let_in(server):
    for headers in (
        {"Origin": server.url, "Sec-Fetch-Site": "same-origin"},
        {"Host": "LOCALHOST:80"},
        {"Host": "[::1]:80"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ):
        response = await server.http.get("/api/state", headers=headers)
        assert (response.status_code, response.headers["x-frame-options"]) == (200, "DENY")


async def test_a_form_cannot_post_a_command(server):
    response = await server.http.post(
        "/api/commands", content='{"command": "take lamp"}', headers={"Content-Type": "text/plain"}
    )
    assert response.status_code == 400 and server.world.history() == []


async def test_a_website_can_be_allowed(serve):
    server, site = await serve(origins=["https://Game.example/"]), {"Origin": "https://game.example"}
    asked = await server.http.options(
        "/api/commands", headers=site | {"Access-Control-Request-Method": "POST"}
    )
    done = await server.http.post("/api/commands", json=TAKE, headers=site)
    assert asked.status_code == 200 and done.headers["access-control-allow-origin"] == site["Origin"]
    assert (
        await server.http.get("/api/state", headers={"Origin": "https://site.example"})
    ).status_code == 403


async def test_with_a_token_nothing_is_served_without_it(serve):
    server = await serve(token="s3cret")
    for path in ("/", "/openapi.json", "/api/state", "/api/changes", "/v1/models"):
        for credential in ("", "Bearer", "Bearer s3cre", "Basic !", "s3cret"):
            response = await server.http.get(path, headers={"Authorization": credential})
            assert response.status_code == 401 and "s3cret" not in response.text
    assert (await server.openai.models.retrieve("mara")).id == "mara"
    assert (await server.http.get("/api/state", auth=("anyone", "s3cret"))).status_code == 200
    from_afar = await server.http.get(
        "/api/state", auth=("", "s3cret"), headers={"Origin": "https://site.example"}
    )
    assert from_afar.status_code == 403


async def test_a_body_is_limited_whether_or_not_it_states_its_length(server):
    async def pieces():
        for _ in range(9):
            yield bytes(1 << 20)

    for content in (bytes(LARGEST_BODY + 1), pieces()):
        assert (await server.http.post("/v1/chat/completions", content=content)).status_code == 413


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/commands", {"command": "talk to mara: I hate you."}),
        ("/api/commands/stream", {"command": "talk to mara: I hate you."}),
        ("/v1/chat/completions", CHAT),
        ("/v1/chat/completions", CHAT | {"stream": True}),
    ],
)
async def test_a_dropped_connection_cancels_the_model_and_leaves_no_half_turn(
    serve, root, path, body, caplog
):
    server, before = await serve(delay=60), snapshot(root)
    async with asyncio.timeout(20):
        asking = asyncio.create_task(server.http.post(path, json=body))
        while not server.model.requests:
            await asyncio.sleep(0.01)
        asking.cancel()
        while not server.model.abandoned:
            await asyncio.sleep(0.01)
    assert snapshot(root) == before and server.world.runner.journal.last == 0
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_another_address_needs_a_token(root, capsys, host):
    assert main(["serve", str(root), "--host", host]) == 2
    assert "FOIBLE_TOKEN" in capsys.readouterr().err


def test_a_port_in_use_gets_one_line(root, capsys):
    with listen("127.0.0.1", 0) as taken:
        assert main(["serve", str(root), "--port", str(taken.getsockname()[1])]) == 2
    assert "in use" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="it is stopped by a signal")
def test_the_command_serves_and_stops_cleanly_with_a_stream_open(root):
    from tests.support.scripted_server import ScriptedServer

    command = [sys.executable, "-m", "foible", "serve", root, "--port", "0", "--appraiser", "local"]
    with ScriptedServer("Aye.") as model:
        environment = os.environ | model.environment | {"FOIBLE_TOKEN": "s3cret"}
        process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            with httpx2.Client(base_url=url, auth=("", "s3cret"), trust_env=False, timeout=30) as http:
                answer = http.post("/v1/chat/completions", json=CHAT).json()
                assert answer["choices"][0]["message"]["content"] == "Aye."
                with http.stream("GET", "/api/changes"):
                    process.send_signal(signal.SIGTERM)
                    told = process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert process.returncode == 0 and "Traceback" not in told and "s3cret" not in told
