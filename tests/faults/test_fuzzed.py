import random

import pytest

from tests.faults.fuzzing import FUZZERS


@pytest.mark.parametrize("fuzzer", FUZZERS)
def test_mangled_input_is_taken_or_refused(fuzzer, tmp_path):
    with fuzzer(tmp_path) as case:
        for seed in range(8 if fuzzer.__name__ == "world_files" else 40):
            case(random.Random(seed))


def test_half_an_emoji_is_kept_as_a_question_mark(play):
    world = play("I promise \ud83d to pay.")
    assert world.do_sync("talk to mara: Well?").text.endswith('"I promise ? to pay."')
    world.character("tom").remember("A \udc80 cellar.", pin=True)
    assert world.character("tom").recall("cellar")[0].text == "A ? cellar."
