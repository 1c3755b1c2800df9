from tests.faults.killing import kill_repeatedly
from tests.faults.wandering import ADVENTURE_PLAYERS, demo_copy, wander, writable_copy


def test_a_kill_leaves_each_turn_whole_or_absent(tmp_path):
    assert kill_repeatedly(tmp_path, kills=12, seed=0)["left half written"] > 0


async def test_random_commands_keep_the_invariants_and_can_all_be_undone(tmp_path):
    done = await wander(demo_copy(tmp_path), 250, seed=0)
    assert {"take", "give", "talk", "event", "undo", "retry", "branch"} <= set(done)


async def test_so_they_do_in_a_real_world(tmp_path, shared):
    root = writable_copy(shared / "worlds/adventure-4", tmp_path / "world")
    done = await wander(root, 60, seed=0, players=ADVENTURE_PLAYERS, compare_every=15)
    assert done["refused"] < 30
