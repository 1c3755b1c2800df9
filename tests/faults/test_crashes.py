"""Each moment of one turn, and what people may do before the world is next opened."""

import asyncio
import json
import os
import shutil

import pytest

from foible.cli.app import main
from tests.faults.children import Child, die_at
from tests.support.harbour import snapshot

JON, MARA = "characters/jon/CHARACTER.yml", "characters/mara/CHARACTER.yml"


@pytest.fixture
def crash(play):
    """Plays a command in a process that dies when so many files have been replaced."""

    def crashing(command, files_written):
        def work(_):
            world = play()
            die_at(files_written, {"os.rename"})
            world.do_sync(command)

        child = Child(work)
        child.finish()
        assert child.was_killed

    with play() as world:
        asyncio.run(world.do("give 1 gold to tom"))
    return crashing


def purses(world):
    return world.character("jon").gold, world.character("mara").gold


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize(("written", "gold", "turns"), [(0, (8, 12), 1), (1, (5, 15), 2)])
def test_a_turn_that_reached_a_file_is_finished(play, root, crash, written, gold, turns):
    crash("give 3 gold to mara", written)
    world = play()
    assert (purses(world), len(world.history())) == (gold, turns)
    assert list(root.rglob("*tmp")) == []


def test_an_edit_to_the_file_that_was_written_is_kept_with_the_turn(play, root, crash):
    crash("give 3 gold to mara", 1)
    edit(root / JON, "name: Jon", "name: Jonas")
    world = play()
    assert (purses(world), world.character("jon").name) == ((5, 15), "Jonas")


def test_an_edit_to_the_file_that_was_not_written_takes_the_turn_back(play, root, crash):
    crash("give 3 gold to mara", 1)
    edit(root / MARA, "age: 41", "age: 42")
    world = play()
    assert (purses(world), world.character("mara").age, len(world.history())) == ((8, 12), 42, 1)


def test_files_that_were_put_back_are_not_played_forward(play, root, crash):
    before = snapshot(root)
    crash("give 3 gold to mara", 1)
    (root / JON).write_bytes(before[JON])
    play()
    assert snapshot(root) == before


@pytest.mark.parametrize(("written", "branch", "gold"), [(0, "rich", (5, 15)), (1, "main", (8, 12))])
def test_the_branch_goes_with_the_files(play, crash, written, branch, gold):
    with play() as world:
        world.do_sync("branch rich")
        world.do_sync("give 3 gold to mara")
    crash("branch main", written)
    world = play()
    assert purses(world) == gold and f"* {branch}" in world.do_sync("branch").text


def test_check_sees_the_whole_turn_and_writes_nothing(root, crash, capsys):
    crash("take lamp", 1)
    left = {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}
    assert main(["check", str(root), "--json"]) == 0
    problems = json.loads(capsys.readouterr().out)["problems"]
    assert ["cut short" in problem["message"] for problem in problems] == [True]
    assert {file: file.read_bytes() for file in root.rglob("*") if file.is_file()} == left


def test_show_sees_the_whole_turn(root, crash, capsys):
    crash("give 3 gold to mara", 1)
    assert main(["show", str(root), "mara", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["gold"] == 15


def test_a_read_only_half_turn_is_not_shown(root, crash, capsys):
    crash("give 3 gold to mara", 1)
    (root / MARA).chmod(0o444)
    assert main(["show", str(root), "mara"]) == 1
    assert "cut short" in capsys.readouterr().err


def test_a_world_that_was_moved_is_finished_where_it_is(play, root, crash, tmp_path):
    crash("give 3 gold to mara", 1)
    left = snapshot(root)
    assert purses(play(folder=shutil.copytree(root, tmp_path / "雾港 #1 ?100%"))) == (5, 15)
    assert snapshot(root) == left


def test_an_interrupt_between_files_takes_the_turn_back(play, root, monkeypatch):
    def replace(source, target, real=os.replace):
        if str(target).endswith(MARA):
            raise KeyboardInterrupt
        real(source, target)

    before, world = snapshot(root), play()
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(KeyboardInterrupt):
        world.do_sync("give 3 gold to mara")
    assert snapshot(root) == before and world.history() == []
