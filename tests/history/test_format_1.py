"""Every later version must open what format 1 saved. Change the code, never the fixture."""

import shutil
from pathlib import Path

import pytest

from foible import CharacterCard, MindEngine, open_world
from foible.chat.completion import complete
from foible.chat.transcript import Said
from foible.files.check import check_world
from tests.support.scripted_model import ScriptedModel

SAVED = Path(__file__).parents[1] / "fixtures/format-1"


@pytest.fixture
def world(tmp_path):
    model = ScriptedModel("Aye.", extracts=None)
    with open_world(shutil.copytree(SAVED, tmp_path / "world"), model=model, appraiser="local") as world:
        yield world
    assert list(world.root.glob(".foible/damaged-*")) == []


def carried(world):
    return [item.name for item in world.character("jon").inventory]


def test_its_characters_are_as_they_were_left(world):
    mara = world.character("mara").as_json()
    assert (mara["gold"], len(mara["mind"]["sufferings"]), mara["mind"]["emotion"]) == (15, 1, "sadness")
    assert [memory.kind for memory in world.character("tom").memories].count("pinned") == 1
    assert carried(world) == ["brass lamp"] and world.character("courier").ephemeral
    assert check_world(world.root).ok


def test_its_past_can_be_recalled_and_explained(world):
    assert "marmalade" in world.character("tom").recall("password")[0].text
    assert "Your brother has drowned" in world.character("mara").why()
    assert "The wind is getting up." in world.do_sync("log 20").text


def test_a_conversation_goes_on(world):
    assert world.do_sync("talk to mara: Well?").ok
    assert "No. Not him." in world.model.prompts[-1]


async def test_a_chat_goes_on_from_its_turn(world):
    said = ("When does the tide turn?", "The tide turns at nine.", "Thank you.")
    answer = await complete(world, "mara", list(map(Said, ("user", "assistant", "user"), said)))
    assert [turn.id for turn in world.history(tip=answer.turn)] == [1, answer.turn]


def test_its_turns_can_be_played_again_and_undone(world):
    assert world.do_sync("undo").ok and world.do_sync("retry").text.endswith('"Aye."')
    assert world.do_sync("undo 99").ok
    mara = world.character("mara")
    assert (mara.gold, mara.mind.sufferings, carried(world), world.history()) == (12, (), [], [])


def test_its_branches_can_be_visited(world):
    assert world.do_sync("branch thief").ok
    assert (world.character("jon").place.room, carried(world)) == ("quay/", [])
    assert world.do_sync("branch main").ok and world.character("mara").gold == 15


def test_its_checkpoints_load():
    card = CharacterCard.from_persistent(SAVED / "checkpoints/card.json")
    engine = MindEngine.from_persistent(SAVED / "checkpoints/mind.json", model=ScriptedModel())
    assert card.name and engine.card == card
    assert (engine.state.emotion, len(engine.state.sufferings)) == ("sadness", 1)
