"""Other processes, editors and git, at work in the same folder."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import time

import pytest

from foible import ConflictError
from foible.history import database, queries
from foible.world.invariants import total_gold
from tests.faults.children import Child
from tests.support.harbour import snapshot

JON, MARA = "characters/jon/CHARACTER.yml", "characters/mara/CHARACTER.yml"


def test_processes_that_start_together_lose_no_update_and_see_no_half_turn(play):
    def trade(giver, taker):
        def work(_):
            world = play()
            for _ in range(30):
                assert world.do_sync(f"give 1 gold to {taker}", player=giver).ok
                assert world.do_sync(f"give 1 gold to {giver}", player=taker).ok
            world.do_sync(f"give 2 gold to {taker}", player=giver)

        return Child(work)

    traders = [trade("jon", "mara"), trade("mara", "tom"), trade("jon", "tom")]
    world, totals, deadline = play(), set(), time.monotonic() + 30
    while len(world.history()) < 183 and time.monotonic() < deadline:
        totals.add(total_gold(world.view))
    for trader in traders:
        trader.finish()
    assert [world.character(id).gold for id in ("jon", "mara", "tom")] == [5, 12, 4]
    assert (len(world.history()), totals) == (183, {21})


def test_a_slow_turn_is_not_starved_by_quick_ones(play, monkeypatch):
    def pace(send):
        world = play()
        while True:
            world.do_sync("take lamp")
            world.do_sync("drop lamp")
            send("paced")

    pacer = Child(pace)
    try:
        pacer.receive()
        world = play()
        draft = world.runner.files.draft
        monkeypatch.setattr(world.runner.files, "draft", lambda overlay: time.sleep(0.05) or draft(overlay))
        assert world.do_sync("give 3 gold to mara").ok
    finally:
        pacer.kill()
        pacer.finish()
    assert world.character("mara").gold == 15


@pytest.mark.parametrize(("command", "gold", "turns"), [("give 2 gold to mara", 15, 2), ("undo", 12, 1)])
def test_a_reader_who_looks_in_before_the_first_file_spoils_nothing(play, monkeypatch, command, gold, turns):
    def bring_files(edits):
        monkeypatch.setattr(journal, "_bring_files", real)
        assert reader.character("mara").gold == 13
        return real(edits)

    world, reader = play(), play()
    journal, real = world.runner.journal, world.runner.journal._bring_files
    world.do_sync("give 1 gold to mara")
    monkeypatch.setattr(journal, "_bring_files", bring_files)
    assert world.do_sync(command).ok
    assert (reader.character("mara").gold, journal.last) == (gold, turns)


def test_a_process_that_never_lets_go_is_named(play, root, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    world = play()
    world.do_sync("take lamp")
    holder = sqlite3.connect(root / database.PATH)
    holder.execute("BEGIN IMMEDIATE")
    with pytest.raises(ConflictError, match="another process"):
        world.do_sync("drop lamp")
    assert world.do_sync("look").ok
    holder.close()


def test_a_half_read_past_does_not_hide_later_turns(play):
    world, other = play(), play()
    world.character("mara").remember("One.", "Two.", "Three.")
    journal = world.runner.journal
    held = queries.percepts(journal, journal.storyline(), "mara")
    next(held)
    other.do_sync("take lamp")
    assert world.do_sync("drop lamp").ok and len(world.history()) == 3


async def test_a_listener_may_be_sent_away_while_it_thinks(play):
    async def answer(_):
        assert (await world.do("goodbye courier")).ok
        return "[take lamp]\nA parcel for you."

    world = play(answer)
    await world.do("summon a courier")
    turn = await asyncio.wait_for(world.do("talk to courier: What news?"), 30)
    assert "parcel" not in turn.text and "lamp" in (await world.do("look")).text


def test_an_edit_saved_between_two_files_of_a_turn_is_kept(play, root, monkeypatch):
    def replace(source, target, real=os.replace):
        monkeypatch.setattr(os, "replace", real)
        real(source, target)
        (root / MARA).write_text((root / MARA).read_text().replace("gold: 12", "gold: 500"))

    world = play()
    world.do_sync("take lamp")
    monkeypatch.setattr(os, "replace", replace)
    assert world.do_sync("give 3 gold to mara").ok
    assert (world.character("jon").gold, world.character("mara").gold, len(world.history())) == (6, 503, 2)


def test_undo_does_not_leap_over_a_hand_edit(play, root):
    world = play()
    world.do_sync("give 1 gold to mara")
    (root / MARA).write_bytes((root / MARA).read_bytes() + b"# Mine.\n")
    world.do_sync("give 1 gold to mara")
    edited = snapshot(root)
    turn = world.do_sync("undo 2")
    assert not turn.ok and MARA in turn.text and snapshot(root) == edited


def test_a_hand_edit_between_turns_comes_back_with_its_branch(play, root):
    world = play()
    for command in ("branch side", "give 1 gold to mara"):
        world.do_sync(command)
    (root / MARA).write_bytes((root / MARA).read_bytes() + b"# Mine.\n")
    world.do_sync("give 1 gold to mara")
    edited = snapshot(root)
    assert world.do_sync("branch main").ok and world.do_sync("branch side").ok
    assert snapshot(root) == edited


@pytest.fixture
def git(root):
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def run(*words):
        who = ("-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false")
        return subprocess.run(["git", *who, *words], cwd=root, check=True, capture_output=True).stdout

    run("init", "-b", "main")
    run("add", ".")
    run("commit", "-m", "start")
    return run


def test_play_goes_on_from_whatever_git_checks_out(play, root, git):
    world = play()
    git("checkout", "-b", "later")
    for command in ("take lamp", "give 5 gold to mara", "go east", "drop lamp"):
        world.do_sync(command)
    git("rm", "-rf", "characters/tom")
    git("add", ".")
    git("commit", "-m", "played")
    git("checkout", "main")
    assert git("status", "--porcelain") == b""
    assert not world.do_sync("undo 4").ok and git("status", "--porcelain") == b""
    assert world.do_sync("give 9 gold to tom").ok and world.do_sync("undo").ok
    git("checkout", "later")
    assert "lamp" in world.do_sync("look").text and world.view.character("tom") is None


def test_a_checkout_while_the_model_thinks_is_not_overwritten(play, git):
    def answer(_):
        git("checkout", ".")
        return "[pay 1 gold to Jon]\nHere."

    world = play(answer)
    world.do_sync("give 5 gold to mara")
    assert world.do_sync("talk to mara: Pay up.").ok
    assert (world.character("jon").gold, world.character("mara").gold) == (10, 11)
