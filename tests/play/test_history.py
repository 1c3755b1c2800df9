import asyncio
import shutil
import sqlite3

import pytest

from foible import InputError, ModelError, open_world
from foible.play.replay import replay
from tests.support.harbour import make_harbour, snapshot
from tests.support.scripted_model import ScriptedModel

BAD_NEWS = "talk to mara: Your brother has drowned. They found his body this morning."
MARA = "characters/mara/CHARACTER.yml"


def carried(world, id="jon"):
    return [item.name for item in world.character(id).inventory]


async def test_undo_restores_every_byte_across_a_restart(play, root):
    before, world = snapshot(root), play()
    for command in ("take lamp", BAD_NEWS, "give 3 gold to tom", "go east", "drop lamp", "wait 3 hours"):
        assert (await world.do(command)).ok
    assert snapshot(root) != before
    assert (await play().do("undo 6")).ok
    assert snapshot(root) == before
    assert not (await world.do("undo")).ok


async def test_undo_takes_back_knowledge(play):
    world = play()
    await world.do("talk to mara: The password is marmalade.")
    assert "marmalade" in world.character("mara").recall("password")[0].text
    await world.do("undo")
    assert world.character("mara").recall("password marmalade") == []
    await world.do("talk to mara: What is the password?")
    assert "marmalade" not in world.model.prompts[-1]


@pytest.mark.parametrize("command", ["undo", "retry"])
async def test_going_back_never_overwrites_a_hand_edit(play, root, command):
    world = play()
    await world.do(BAD_NEWS)
    (root / MARA).write_bytes((root / MARA).read_bytes() + b"# Mine.\n")
    edited = snapshot(root)
    turn = await world.do(command)
    assert not turn.ok and MARA in turn.text
    assert snapshot(root) == edited


async def test_retry_changes_the_reply_and_applies_the_event_once(play):
    world = play(["[give tide table to Jon]\nTake it.", "No."])
    first = await world.do(BAD_NEWS)
    mind = world.character("mara").mind
    assert carried(world) == ["tide table"]
    second = await world.do("retry")
    assert second.text.endswith('"No."') and second.usage.requests == 1
    assert (world.character("mara").mind, carried(world)) == (mind, [])
    assert [turn.command for turn in world.history()] == [BAD_NEWS]
    assert first.prompts == second.prompts


async def test_a_failed_retry_keeps_the_turn(play, root):
    world = play(["Aye.", ModelError("down")])
    await world.do(BAD_NEWS)
    played = snapshot(root)
    with pytest.raises(ModelError):
        await world.do("retry")
    assert snapshot(root) == played and len(world.history()) == 1


async def test_each_branch_has_its_own_inventory(play):
    world = play()
    await world.do("branch thief")
    await world.do("take lamp")
    await world.do("branch main")
    assert carried(world) == []
    again = play()
    await again.do("branch THIEF")
    assert carried(again) == ["brass lamp"]
    assert "* thief" in (await again.do("branch")).text
    assert "take lamp" in (await again.do("log")).text


async def test_a_story_aside_leaves_the_files_alone(play, root):
    before, world = snapshot(root), play()
    first = await world.do("take lamp", after=0)
    await world.do("talk to tom: Good evening.")
    assert "brass lamp" in (await world.do("inventory", after=first.id)).text
    await world.do("undo")
    assert snapshot(root) == before and carried(world) == []


async def test_a_cancelled_turn_changes_nothing(play, root):
    before, world = snapshot(root), play(delay=30)
    turn = asyncio.create_task(world.do(BAD_NEWS))
    while not world.model.requests:
        await asyncio.sleep(0.01)
    turn.cancel()
    with pytest.raises(asyncio.CancelledError):
        await turn
    assert snapshot(root) == before and world.history() == []


async def test_turns_at_once_lose_no_update_and_ask_nothing_twice(play):
    world, other = play("[pay 1 gold to Jon]\nHere.", delay=0.02), play()
    turns = await asyncio.gather(
        *(world.do(f"talk to mara: Coin number {n}, please.") for n in range(8)),
        other.do("give 2 gold to tom"),
    )
    assert all(turn.ok for turn in turns) and len(world.model.requests) == 8
    assert [world.character(id).gold for id in ("mara", "jon", "tom")] == [4, 15, 2]


async def test_an_edit_made_while_the_model_thinks_is_kept(play, root):
    def answer(_):
        (root / MARA).write_text((root / MARA).read_text().replace("gold: 12", "gold: 500"))
        return "No!"

    world = play(answer)
    await world.do(BAD_NEWS)
    mara = world.character("mara")
    assert mara.gold == 500 and mara.mind.emotion == "sadness"


async def test_a_checkout_of_older_files_is_not_played_forward(play, root):
    before, world = (root / MARA).read_bytes(), play()
    await world.do(BAD_NEWS)
    (root / MARA).write_bytes(before)
    assert play().character("mara").mind.sufferings == ()
    assert (root / MARA).read_bytes() == before


async def test_a_deleted_journal_loses_only_undo(play, root):
    world = play()
    await world.do("take lamp")
    shutil.rmtree(root / ".foible")
    assert not (await world.do("undo")).ok
    assert (await world.do("drop lamp")).ok
    assert (await play().do("undo")).ok and carried(world) == ["brass lamp"]


async def test_a_damaged_journal_is_kept_and_play_goes_on(root, caplog):
    with open_world(root) as world:
        await world.do("take lamp")
    (root / ".foible/journal.sqlite").write_bytes(b"rubbish" * 999)
    with open_world(root) as world:
        assert (await world.do("drop lamp")).ok
    assert "damaged" in caplog.text
    assert [path.read_bytes() for path in root.glob(".foible/damaged-*.sqlite")] == [b"rubbish" * 999]


async def test_a_newer_journal_is_refused(root):
    with open_world(root) as world:
        await world.do("take lamp")
    journal = sqlite3.connect(root / ".foible/journal.sqlite")
    journal.execute("PRAGMA user_version = 99")
    journal.close()
    with pytest.raises(InputError, match=r"format version 99.*upgrade"):
        open_world(root)


def test_a_journal_linked_to_the_outside_is_refused(root, tmp_path):
    (tmp_path / "other.sqlite").touch()
    (root / ".foible").mkdir()
    (root / ".foible/journal.sqlite").symlink_to(tmp_path / "other.sqlite")
    with pytest.raises(InputError, match="inside the world"):
        open_world(root)
    assert (tmp_path / "other.sqlite").read_bytes() == b""


async def test_recorded_answers_replay_to_the_same_world(play, root, tmp_path):
    analysis = {"emotion": "anger", "emotion_intensity": 66}
    world = play(
        ["[pay 2 gold to Jon]\nFine.", "I promise to help.", "Hm."], appraiser="llm", extracts=analysis
    )
    world.character("tom").remember("The cellar floods.")
    for command in ("talk to mara: Pay up.", "ask mara for tide table", "Tom, will you help?", "scene 2"):
        assert (await world.do(command)).ok
    silent = ScriptedModel(ModelError("no request may be made"))
    with open_world(make_harbour(tmp_path / "copy"), model=silent, appraiser="llm") as copy:
        await replay(world, copy)
        assert snapshot(copy.root) == snapshot(root)
