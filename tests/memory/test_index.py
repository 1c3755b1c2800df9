import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foible.memory.index import MemoryIndex, Recollection
from foible.memory.terms import speaker_marks
from foible.memory.topics import bearing_on

DAY = 24 * 60
TALK = [
    'Jon said, "Hello Mara, how are you?"',
    'Mara said, "Well enough. The tide is high tonight."',
    'Jon said, "My sister Ilse keeps bees in Bergen."',
    'Mara said, "I never cared for honey."',
    "Jon paid for the broken oar.",
    'Mara said, "What is your favourite colour?"',
    'Jon said, "Green, like the shallows."',
    'Mara said, "Good. Thank you, Jon."',
    'Jon said, "I hid the key under the third barrel."',
    'Tomas said, "My dog bit the harbour master last week."',
    'Jon said, "Good morning! Nice to see you."',
    'Mara said, "The doctor lives by the north reef."',
    'Zoé said, "J’ai laissé l’échelle derrière le café."',
    'Jon said, "你好，最近怎么样？"',
    'Jon said, "我妹妹叫小兰，她在苏州教书。"',
    'Jon said, "我把钥匙藏在花盆下面了。"',
    'Jon said, "今天天气很好。"',
]


def index_of(*items):
    index = MemoryIndex()
    index.extend(Recollection(item) if isinstance(item, str) else item for item in items)
    return index


def texts(index, query, k=10, **options):
    return [memory.text for memory in index.recall(query, k, **options)]


@pytest.mark.parametrize("relevant_only", [False, True])
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("who paid?", "broken oar"),
        ("Who is paying for oars?", "broken oar"),
        ("What did I say my sister was called?", "Ilse"),
        ("what was my sister's name", "Ilse"),
        ("It is cold, and the nets are still wet. By the way, Mara, where does my sister live?", "Ilse"),
        ("Do you remember where I put the key?", "barrel"),
        ("What is my favourite colour?", "Green"),
        ("Does Tomas have a pet?", "dog"),
        ("Tell me about the physician.", "doctor"),
        ("OU EST L'ECHELLE ?", "échelle"),
        ("Où est l'e\u0301chelle ?", "échelle"),
        ("我妹妹叫什么名字？", "小兰"),
        ("钥匙在哪里？", "花盆"),
    ],
)
def test_the_answer_comes_first(query, answer, relevant_only):
    assert answer in texts(index_of(*TALK), query, relevant_only=relevant_only)[0]


@pytest.mark.parametrize(
    "line",
    [
        "Hello",
        "How are you?",
        "how are you today mara",
        "Good morning, Mara! Nice to see you.",
        "Thank you, Tomas.",
        "What do you think?",
        "What's your name?",
        "Is there a dragon in the mountains?",
        "I would like some green tea.",
        "Bonjour, comment ça va ?",
        "你好，最近怎么样？",
        "谢谢，再见！",
        "",
        "?!",
    ],
)
def test_small_talk_and_new_subjects_bring_nothing_into_a_prompt(line):
    assert texts(index_of(*TALK), line, relevant_only=True) == []


def test_a_question_asked_many_times_does_not_bury_its_answer():
    question = "What did I say my sister was called?"
    index = index_of(*TALK, *[f'Jon said, "{question}"', 'Mara said, "Hm."'] * 400)
    found = texts(index, question, 2, relevant_only=True)
    assert TALK[2] in found
    assert not any(question in text for text in found)


def test_each_text_comes_once_and_only_if_it_matches():
    index = index_of(*["The bell rang."] * 500, "A bell cracked.", Recollection("Rain fell.", at=DAY))
    assert sorted(texts(index, "bell rang", 3)) == ["A bell cracked.", "The bell rang."]
    assert texts(index, "Is there a dragon?") == texts(index, "龙在哪里？") == []
    assert "Rain fell." in texts(index, "What happened?")
    assert texts(index, "bell", 0) == texts(index, "bell", -1) == texts(MemoryIndex(), "bell") == []


def test_of_equal_matches_the_weightier_and_the_more_recent_win():
    def best(first, second):
        known = Recollection("A key, a well and a shed.", at=-DAY)
        index = index_of(known, Recollection("Key in well.", *first), Recollection("Key in shed.", *second))
        return next(text for text in texts(index, "key", now=30 * DAY) if text != known.text)

    assert best((0, 0.5), (29 * DAY, 0.5)) == "Key in shed."
    assert best((29 * DAY, 0.5), (0, 0.5)) == "Key in well."
    assert best((0, 1.0), (DAY, 0.3)) == "Key in well."


def test_the_speaker_asked_about_wins():
    lines = ["Jon: I sing, Ada.", "Ada: I sing, Jon."]
    index = index_of(
        *(Recollection(line, at=day * DAY) for day, line in enumerate(["Jon, Ada: sing", *lines]))
    )
    assert texts(index, "Does Jon sing?")[0] == lines[0]
    assert lines[1] in texts(index, "Does Ada sing?", 2)


@pytest.mark.parametrize(
    ("line", "marks"),
    [
        ('Jon Reed said, "Note: rain."', ("@jon", "@reed")),
        ("[9:15 on 3 May] Zoé: Hello", ("@zoe",)),
        ("Jon (3 May, 9:15): Hello", ("@jon",)),
        ("宝玉说：“好。”", ("@宝玉",)),
        ("The bell rang at 9:15.", ()),
    ],
)
def test_the_speaker_is_read_from_the_head_of_a_line(line, marks):
    assert speaker_marks(line) == marks


def test_when_prefers_the_line_that_says_when():
    lines = ["The mast broke yesterday.", "The mast broke badly."]
    index = index_of(*(Recollection(line, at=day * DAY) for day, line in enumerate(lines[::-1])))
    assert texts(index, "When did the mast break?")[0] == lines[0]
    assert texts(index, "Did the mast break?")[0] == lines[1]


def test_an_answer_is_found_by_its_question_only_within_one_talk():
    def found(pause):
        index = index_of(Recollection("Ada: Where is the map?"), Recollection("Jon: In my boot.", at=pause))
        return texts(index, "Where is the map?", relevant_only=True)

    assert found(pause=1) == ["Jon: In my boot."]
    assert found(pause=DAY) == []


@given(
    st.lists(st.tuples(st.sampled_from(TALK), st.booleans()), max_size=30),
    st.sampled_from([*TALK, "When did Tomas get a pet?"]),
    st.booleans(),
)
def test_a_hidden_line_is_as_if_it_had_never_been(lines, query, relevant_only):
    items = [Recollection(text, at=turn * 20, turn=turn) for turn, (text, _) in enumerate(lines)]
    shown = np.array([is_shown for _, is_shown in lines], bool)
    masked = index_of(*items).recall(query, 30, visible=shown.__getitem__, relevant_only=relevant_only)
    never = index_of(*(item for item in items if shown[item.turn]))
    assert masked == never.recall(query, 30, relevant_only=relevant_only)


@given(st.lists(st.text(), min_size=1, max_size=5), st.text())
def test_any_text_comes_back_unchanged(lines, query):
    index = index_of(*lines)
    assert set(texts(index, "")) == set(lines)
    assert {*texts(index, query), *texts(index, query, relevant_only=True)} <= set(lines)


def test_lines_added_after_a_recall_are_found():
    index = index_of(*TALK)
    assert texts(index, "Where is the lantern?", relevant_only=True) == []
    index.extend([Recollection("The lantern hangs in the loft.")])
    assert texts(index, "Where is the lantern?", 1) == ["The lantern hangs in the loft."]


def test_a_long_query_keeps_the_terms_that_tell():
    query = " ".join(f"word{number}" for number in range(500)) + " barrel"
    assert "barrel" in texts(index_of(*TALK), query)[0]


def test_a_line_touches_only_the_field_that_it_is_about():
    fields = [
        "Why does she dread the reef?",
        "Backstory: raised by a lighthouse keeper.",
        "Fears: the wreck.",
    ]
    assert bearing_on("Who raised you?", fields, k=3) == [fields[1]]
    assert bearing_on("Tell me about the wreck.", fields, k=3) == [fields[2]]
    assert bearing_on("Is the reef far?", fields, k=3) == [fields[0]]
    assert bearing_on("Good evening.", fields) == bearing_on("Who raised you?", []) == []
