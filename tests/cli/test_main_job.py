"""The commands as users run them, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support.harbour import snapshot
from tests.support.scripted_server import Cut, Hang, Refusal, ScriptedServer

FOIBLE = [sys.executable, "-m", "foible"]
NEWS = "talk to the innkeeper: I'm sorry. Your inn is lost."


def foible(*arguments, server=None, stdin="", **environment):
    settings = {**(server.environment if server else {}), "FOIBLE_APPRAISER": "local", **environment}
    return subprocess.run(
        [*FOIBLE, *map(str, arguments)],
        input=stdin,
        text=True,
        capture_output=True,
        env=os.environ | settings,
    )


@pytest.fixture
def demo(tmp_path):
    assert foible("init", tmp_path / "demo").returncode == 0
    return tmp_path / "demo"


def test_the_innkeeper_is_still_shaken_tomorrow(demo):
    with ScriptedServer("Lost? \x1b[2JSit down.") as server:
        played = foible("play", demo, server=server, stdin=f"{NEWS}\nquit\n")
    assert 'Dorota Kubelka: "Lost? [2JSit down."' in played.stdout
    diff = subprocess.run(
        ["git", "-C", demo, "diff", "--numstat", "characters/dorota"], capture_output=True, text=True
    ).stdout
    assert 2 < int(diff.split()[0]) < 25
    mind = json.loads(foible("show", demo, "dorota", "--json").stdout)["mind"]
    assert mind["emotion"] in ("sadness", "fear") and mind["emotion_intensity"] > 60


def test_play_makes_and_resumes_its_own_demo():
    assert "Try: examine notice" in foible("play", stdin="wait 1 hour\n").stdout
    assert "wait 1 hour" in foible("play", stdin="log\n").stdout


def test_someone_new_can_be_talked_to_at_once(demo):
    with ScriptedServer() as server:
        card = json.loads(
            foible("new", "a grizzled detective", "--into", demo, "--json", server=server).stdout
        )
        said = foible("do", demo, f"talk to {card['id']}: Good evening.", server=server)
    assert said.returncode == 0 and f'{card["name"]}: "' in said.stdout


def test_exit_statuses(demo):
    done = foible("do", demo, "--json", "-", stdin="look\r\n\r\ntake unicorn\n")
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True, False]
    assert done.returncode == 1
    for wrong in (("do", demo / "none", "look"), ("show", demo, "zed"), ("init", demo), ("frobnicate",)):
        failed = foible(*wrong)
        assert failed.returncode == 2 and not failed.stdout and "Traceback" not in failed.stderr


@pytest.mark.parametrize(
    ("fault", "cause"), [(Refusal(401), "key"), (Refusal(500), "500"), (Cut("Lost"), "cut")]
)
def test_a_failing_model_gets_one_line_and_changes_nothing(demo, fault, cause):
    before = snapshot(demo)
    with ScriptedServer(fault) as server:
        failed = foible("do", demo, NEWS, server=server, FOIBLE_RETRIES="0")
    assert failed.returncode != 0 and cause in failed.stderr and len(failed.stderr.splitlines()) == 1
    assert snapshot(demo) == before


def test_ctrl_c_abandons_only_that_turn(demo):
    before = snapshot(demo)
    with ScriptedServer(Hang("Lost, you")) as server:
        environment = os.environ | server.environment | {"FOIBLE_APPRAISER": "local"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*FOIBLE, "play", demo], env=environment, text=True, **pipes) as game:
            print(NEWS, file=game.stdin, flush=True)
            while not server.requests and game.poll() is None:
                time.sleep(0.05)
            game.send_signal(signal.SIGINT)
            shown, told = game.communicate("log\nquit\n", timeout=60)
    assert "abandoned" in told and "Nothing has happened yet" in shown and game.returncode == 0
    assert snapshot(demo) == before


def test_a_scene_is_saved_as_markdown(demo, tmp_path):
    with ScriptedServer("Soup?") as server:
        assert (
            foible("play", demo, "--scene", 2, "--save", tmp_path / "scene.md", server=server).returncode == 0
        )
    assert "**Dorota Kubelka:** Soup?" in (tmp_path / "scene.md").read_text()


def test_commands_that_need_no_model_load_none(demo):
    heavy = "{'numpy', 'onnxruntime', 'xllamacpp', 'pydantic_ai', 'httpx2'}"
    code = f"import sys, foible.cli.app as app; app.main(); assert not {heavy} & set(sys.modules)"
    commands = ["look", "hello dorota", "go to kitchen", "undo"]
    subprocess.run([sys.executable, "-c", code, "do", demo, *commands], check=True, capture_output=True)


@pytest.mark.parametrize(("answer", "met"), [("y", True), ("", False)])
def test_an_outside_home_is_used_only_if_the_player_agrees(demo, tmp_path, answer, met):
    (tmp_path / "away").mkdir()
    (tmp_path / "away/CHARACTER.yml").write_text("character: {name: Zelda Farr, location: taproom/}\n")
    (demo / "characters/zelda").symlink_to(tmp_path / "away")
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\nquit\n".encode())
    played = subprocess.run(
        [*FOIBLE, "play", demo], stdin=terminal, capture_output=True, text=True, timeout=60
    )
    os.close(keyboard), os.close(terminal)
    assert "May foible read and write there?" in played.stderr
    assert ("Zelda Farr" in played.stdout) == met


def test_the_appraiser_keeps_no_telemetry(tmp_path):
    """ONNX Runtime's is on by default, and starts by saving a device id."""
    bare = {"HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([*FOIBLE, "appraise", "You are a fool."], env=bare, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []
