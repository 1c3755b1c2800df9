import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

from foible.llm.answers import NotJson, read_answer
from foible.llm.embedded.slots import CACHE_TOKENS, SLOTS, Slot, Slots
from foible.llm.filters import ReplyFilter


class Line(BaseModel):
    words: str
    loud: bool = False


@pytest.mark.parametrize(
    "text",
    [
        '{"words": "a {b}\\n潮"}',
        '\ufeff```json\r\n{"words": "a {b}\\n潮"}\r\n```',
        'Here is {your} answer: {"words": "a {b}\n潮", "loud": "false"} Anything else?',
        'You asked for {"words": ..., "loud": ...}. Here: {"words": "a {b}\\n潮"}',
        '{"line": {"words": "a {b}\\n潮"}}',
        'The form is {"type": "object"}, so: {"words": "a {b}\\n潮"}',
    ],
)
def test_the_object_is_found_in_whatever_surrounds_it(text):
    assert read_answer(text, Line) == Line(words="a {b}\n潮")


@pytest.mark.parametrize("text", ["", "No.", '{"all": [{"words": "a"}, {"wo', '{"a":' * 100_000])
def test_a_broken_object_is_not_mined_for_parts(text):
    with pytest.raises(NotJson):
        read_answer(text, Line)


def test_an_object_of_the_wrong_form_is_a_misfit():
    with pytest.raises(ValidationError, match="words"):
        read_answer('{"loud": true}', Line)


@given(
    st.lists(st.sampled_from(["a", "b", " ", "\n", "<", "<think>", "</think>", "</", "think>"])), st.data()
)
def test_a_reply_is_trimmed_alike_however_it_is_split(parts, data):
    def trimmed(pieces):
        trim = ReplyFilter(("\nab",))
        return "".join(map(trim.feed, pieces)) + trim.rest()

    text = "".join(parts)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert trimmed(pieces) == trimmed([text])
    if not text.lstrip().startswith("<think>"):
        assert trimmed(pieces) == text.partition("\nab")[0]


def test_the_slot_unused_for_longest_is_given_away():
    slots = Slots()
    first, second, *_ = [slots.claim(str(thread)) for thread in range(SLOTS)]
    assert slots.claim("0") is first
    assert slots.claim("new") is second


def test_old_threads_leave_a_full_cache_first():
    slots = Slots()
    old, recent, new = (slots.claim(thread) for thread in "abc")
    old.tokens = recent.tokens = [7] * (CACHE_TOKENS // 3)
    assert slots.in_the_way(new, 100) == []
    assert slots.in_the_way(new, CACHE_TOKENS // 2) == [old]


def test_what_follows_dropped_history_is_still_known():
    slot = Slot(0, tokens=list(range(500)))
    assert slot.known([*range(100), *range(300, 520)]) == 300
    assert slot.known([*range(100), 999, *range(300, 520)]) == 100


def test_opening_a_model_imports_no_heavy_library():
    program = """
import sys
from foible.config import Settings
from foible.llm.connect import open_model
for options in {}, {"model": "anthropic:x"}, {"base_url": "http://localhost/v1"}:
    open_model(Settings(**options))
print(*{"httpx2", "pydantic_ai", "numpy", "xllamacpp", "huggingface_hub"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
