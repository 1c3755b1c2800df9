import io
import sys

import pytest

from foible.cli.app import main
from foible.play import recollection
from tests.faults.excess import EXCESSES, meet


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory and files of holes are Linux's")
@pytest.mark.parametrize("what", ["a world's file", "the cache", "a command", "a typed line"])
def test_excess_is_refused_under_a_cap_on_memory(what, tmp_path):
    said = meet(EXCESSES[what], tmp_path, {}).said
    assert EXCESSES[what].says in said and "Traceback" not in said


def test_pipes_carry_utf8_in_any_locale(root, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("go to 雾港\n".encode()), "cp1252"))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), "cp1252"))
    main(["do", str(root), "--json", "-"])
    assert '"go to 雾港"' in printed.getvalue().decode()


def test_input_in_another_encoding_is_named(root, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("go to café\n".encode("cp1252")), "utf-8"))
    assert main(["do", str(root), "-"]) == 2
    assert "not UTF-8" in capsys.readouterr().err


def test_the_pasts_held_in_memory_are_bounded_and_come_back(play, monkeypatch):
    monkeypatch.setattr(recollection, "_LINES_KEPT", 5)
    world = play()
    for id in ("mara", "tom", "ada", "mara"):
        world.character(id).remember(f"{id} saw a seal.", "It rained.")
        assert world.character(id).recall("seal")[0].text == f"{id} saw a seal."
    assert [id for _, id in world.runner.services.memories._pasts] == ["mara"]
