"""A disk that fills up, and folders that may not be written."""

import errno
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from foible import FoibleError
from tests.faults.children import in_child
from tests.support.harbour import make_harbour, snapshot

NOBODY = 65534


def refusal(world, command):
    with pytest.raises(FoibleError) as caught:
        world.do_sync(command)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def failing(monkeypatch):
    """Makes the renames fail for which `fails(count)` is true."""

    def install(fails):
        def replace(source, target, real=os.replace):
            counts.append(target)
            if fails(len(counts)):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            real(source, target)

        counts = []
        monkeypatch.setattr(os, "replace", replace)

    return install


@pytest.mark.parametrize("nth", [1, 2])
@pytest.mark.parametrize("command", ["give 3 gold to mara", "undo", "branch main", "retry"])
def test_a_file_that_cannot_be_written_leaves_no_half_turn(play, root, failing, command, nth):
    world = play(["[pay 1 gold to Jon]\nHere.", "No."])
    for earlier in ("branch side", "talk to mara: Pay up."):
        world.do_sync(earlier)
    before = snapshot(root)
    failing(lambda count: count == nth)
    assert "No space left" in refusal(world, command)
    assert snapshot(root) == before
    assert len(play().history()) == 1 and "* side" in world.do_sync("branch").text
    assert world.do_sync(command).ok


def test_a_turn_that_cannot_be_taken_back_is_finished_later(play, failing, monkeypatch):
    world = play()
    world.do_sync("take lamp")
    failing(lambda count: count > 1)
    assert "will be finished" in refusal(world, "give 3 gold to mara")
    assert "cut short" in refusal(world, "inventory")
    monkeypatch.undo()
    assert (world.character("jon").gold, world.character("mara").gold) == (6, 15)


@pytest.mark.parametrize("room", [0, 100, 5_000, 40_000, *range(60_000, 100_000, 4120)])
def test_a_journal_that_cannot_grow_loses_no_confirmed_turn(play, root, room):
    import resource

    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        world = play()
        for given in range(9):
            try:
                world.do_sync("give 1 gold to mara")
            except FoibleError:
                assert play().character("mara").gold == world.character("mara").gold == 12 + given
                return given
        raise AssertionError("the disk never filled")

    given, world = in_child(fill), play()
    assert (world.character("jon").gold, len(world.history())) == (9 - given, given)
    assert world.do_sync("give 1 gold to mara").ok and list(root.rglob("*tmp")) == []


@pytest.fixture
def public_root():
    """A world that another user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield make_harbour(folder)


@pytest.mark.parametrize("played", ["never", "earlier", "until a kill"])
def test_a_read_only_world_can_be_read_and_says_why_it_cannot_be_played(play, public_root, played):
    with play(folder=shutil.copytree(public_root, public_root.with_name("warm"))) as world:
        for command in ("talk to mara: Hello.", "look", "why mara", "log", "take lamp"):
            world.do_sync(command)  # The other user may not be able to import anything.

    def first_turn():
        world = play(folder=public_root)
        world.do_sync("give 3 gold to mara")
        return world.close() if played == "earlier" else None

    def visit():
        if os.getuid() == 0:
            os.setuid(NOBODY)
        world = play(folder=public_root)
        assert world.do_sync("look").ok and world.do_sync("why mara").ok
        for command in ("take lamp", "talk to mara: Hello.", "branch side"):
            assert "read-only" in refusal(world, command)
        return len(world.history())

    if played != "never":
        in_child(first_turn)
    for path in (public_root, *public_root.rglob("*")):
        path.chmod(0o555 if path.is_dir() else 0o444)
    assert in_child(visit) == (played != "never")


def test_a_world_can_be_played_as_soon_as_it_is_made_writable(play, root):
    with play() as world:
        world.do_sync("take lamp")
    (root / ".foible").chmod(0o555)
    world, before = play(), snapshot(root)
    assert "read-only" in refusal(world, "drop lamp") and snapshot(root) == before
    (root / ".foible").chmod(0o755)
    assert world.do_sync("drop lamp").ok and len(world.history()) == 2
