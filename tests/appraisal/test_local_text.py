import pytest
from hypothesis import given
from hypothesis import strategies as st

from foible.appraisal.local_language import is_english
from foible.appraisal.local_perspective import WINDOW, as_read, windows
from foible.mind.reading import Stimulus


@pytest.mark.parametrize(
    "text",
    [
        "Merci",
        "Je t’aime",
        "Ton père est mort",
        "Mara pleure.",
        "Te odio",
        "Die Mutter ist tot",
        "Привет",
        "滚",
        "Mara 死了",
        'Jon says to you, "你妈死了"',
        "Jon turns to the window and says, “Ta mère est morte.”",
    ],
)
def test_other_languages_are_noticed_in_short_lines(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?!",
        "Die!",
        "hi mara",
        "Zorblax",
        "Pour me an ale",
        "Xal'thuun awakens.",
        "Madame de Rênal smiles.",
        "林黛玉 hands you a cup of tea.",
        "Thou art a knave.",
    ],
)
def test_short_english_and_strange_names_are_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    ("name", "text", "marked"),
    [
        ("Mara Voss", "Mara Voss sees Mara’s cat, and mara smiles.", "@ sees @'s cat, and @ smiles."),
        ("Mara Voss", "Captain Voss greets Tom Voss and Tamara.", "@ greets Tom Voss and Tamara."),
        ("Captain Holt", "The captain of the guard arrests Holt.", "The captain of the guard arrests @."),
        ("Hope", "I hope Hope is well.", "I hope @ is well."),
        ("Will", "Will you tell Will?", "Will you tell @?"),
        ("The Cook", "The cook's son wants to cook.", "@'s son wants to cook."),
        ("Zoë", "Zoe waves.", "@ waves."),
        ("林黛玉", "林黛玉 greets 宝玉.", "@ greets Lin."),
        ("R2 (old)", "R2 beeps.", "@ beeps."),
        ("Mara", "jon@inn", "jon at inn"),
    ],
)
def test_the_readers_name_is_marked(name, text, marked):
    assert as_read(Stimulus(text, name)) == marked


def test_speech_is_framed_alike_whoever_speaks():
    assert as_read(Stimulus("Hello", "Mara", "Tom")) == as_read(Stimulus("Hello", "Wim", "Ada"))
    assert as_read(Stimulus("Hello", "Mara", "mara")) == '@ says, "Hello"'


@given(st.text(max_size=20), st.text(max_size=40))
def test_any_name_leaves_a_text_readable(name, text):
    assert as_read(Stimulus(f"{name} {text} waves", name)).endswith(("waves", "@"))


@given(st.lists(st.sampled_from(["word ", "End. ", "x" * 450, "well-kept "]), min_size=1, max_size=200))
def test_windows_hold_every_letter_and_fit_the_encoder(pieces):
    text = "".join(pieces).strip()
    parts = windows(text)
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, parts)) <= WINDOW
