import json

import pytest

from foible.llm.tokens import estimate_tokens
from foible.tavern.lore import constant_lore, triggered_lore
from foible.tavern.macros import expand
from foible.tavern.voice import as_played, greetings, instructions
from foible.world.values import Character, Place
from tests.tavern.samples import DATA


def person(**tavern):
    return Character("zoe", "Zoë Marsh", "people/zoe/CHARACTER.yml", "people/zoe/", Place(), tavern=tavern)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("{{Char}} <bot> {{ USER }} <USER>", "Zoë Zoë {{char}} {{char}}"),
        ("a{{// note}}{{comment: x}}{{hidden_key:y}}{{original}}b", "ab"),
        ("{{reverse:abc}} {{roll:1}} {{roll 3d1+2}}", "cba 1 5"),
        ("{{random:{{char}}}} {{pick::a, b}} {{random:c\\, d}}", "Zoë a, b c, d"),
        ("{{unknown}} {{roll:0}} {{ {x}", "{{unknown}} {{roll:0}} {{ {x}"),
    ],
)
def test_macros(written, meant):
    assert expand(written, char="Zoë", user="{{char}}") == meant


def test_chance_comes_from_the_seed():
    def throws():
        return [expand("{{random:a,b}}{{roll:d2}}", char="", user="", seed=seed) for seed in range(40)]

    assert throws() == throws()
    assert set(throws()) == {"a1", "a2", "b1", "b2"}


def test_a_card_speaks_through_about_sayings_greetings_and_instructions():
    zoe = person(**DATA, nickname="Zo")
    played = as_played(zoe, "Jon")
    assert dict(played.about) == {
        "description": "Zo keeps the ferry, and is anxious.\n"
        "Appearance: a yellow oilskin\nShe owes Jon a fare.",
        "scenario": "Fog on the river.",
    }
    assert played.sayings == ("Deep enough.",)
    assert greetings(zoe, "Jon") == ["*She looks up.* Late again, Jon.", "你好, Jon."]
    assert instructions(zoe, "Jon") == ("Speak as Zo.", "Keep it short.")


def test_examples_are_found_wherever_authors_put_them():
    played = as_played(
        person(
            description="{{char}}: a ferrywoman.\n<START>\n{{user}}: Well?\n"
            "{{char}}: It is *very* wet.\n[Genre: fog]",
            mes_example="No label.\n<start>\nYou: Why\nnot?\nZoë: Two\nlines.",
        ),
        "Jon",
    )
    assert played.about == (("description", "Zoë Marsh: a ferrywoman.\n[Genre: fog]"),)
    assert played.sayings == ("No label.", "Two lines.", "It is very wet.")


def called_up(entries, *lines, book=None, **options):
    files = {"people/zoe/lorebook.json": json.dumps({"entries": entries, **(book or {})}).encode()}
    return [lore.text for lore in triggered_lore(person(), files.get, "Jon", lines, **options)]


@pytest.mark.parametrize(
    ("entry", "hit", "miss"),
    [
        ({"keys": ["Bell"], "selective": True}, "a bell!", "a bellows"),
        ({"key": "gong, bell"}, "bellows and bell", "rebell"),
        ({"keys": ["bell"], "extensions": {"match_whole_words": False}}, "bellows", "ball"),
        ({"key": ["Bell"], "caseSensitive": "true"}, "Bell", "bell"),
        ({"keys": ["钟楼"]}, "那座钟楼很高", "钟"),
        ({"keys": ["cafe\u0301"]}, "CAFÉ", "cafés"),
        ({"keys": ["old\u00a0bell"]}, "ｏｌｄ bell", "old"),
        ({"keys": ["b.ll"], "use_regex": True}, "b.ll", "bell"),
        ({"keys": ["/b(?<v>[ae])ll{1,2}/i"]}, "BALL", "bill"),
        ({"keys": ["{{user}}"]}, "I am Jon", "I am not"),
        ({"keys": ["a"], "secondary_keys": ["b", "c"]}, "a c", "a"),
        ({"key": ["a"], "keysecondary": ["b", "c"], "selectiveLogic": 1}, "a c", "a b c"),
        ({"keys": ["a"], "secondary_keys": ["b", "c"], "extensions": {"selectiveLogic": "2"}}, "a", "a c"),
        ({"key": ["a"], "keysecondary": ["b", "c"], "selectiveLogic": 3}, "a b c", "a c"),
        ({"keys": ["a"], "secondary_keys": ["b"], "selective": False}, "a", "b"),
    ],
)
def test_keys(entry, hit, miss):
    entries = [entry | {"content": "@@depth 4\n{{char}} knows."}]
    assert called_up(entries, hit) == ["Zoë Marsh knows."]
    assert called_up(entries, miss) == []


@pytest.mark.parametrize("off", [{"enabled": False}, {"disable": True}, {"probability": 0}, {"keys": [""]}])
def test_an_entry_that_is_off_never_applies(off):
    assert called_up([{"keys": ["bell"], "content": "x"} | off], "bell") == []


def test_depth_and_recursion():
    entries = [
        {"keys": ["bell"], "content": "It hangs in the tower."},
        {"keys": ["tower"], "content": "A bell."},
    ]
    assert called_up(entries, "bell", "two") == ["It hangs in the tower.", "A bell."]
    assert called_up(entries, "bell", "two", "three") == []
    book = {"scan_depth": "3", "recursive_scanning": False}
    assert called_up(entries, "bell", "two", "three", book=book) == ["It hangs in the tower."]


def test_the_budget_goes_to_the_highest_order_and_cuts_what_is_too_long():
    entries = [{"keys": ["a"], "content": f"Number {n} is here. " * 40, "insertion_order": n} for n in (1, 2)]
    [kept] = called_up(entries, "a", budget=50)
    assert kept.startswith("Number 2") and kept.endswith("here.") and 30 < estimate_tokens(kept) <= 50


def test_patterns_that_would_run_for_ever_match_nothing():
    slow = ["/^(a|aa)+$/", "/((a{999}){999}){999}/", "/(/", *(f"/^(a|a)+\\1{n}$/" for n in range(200))]
    entries = [{"keys": slow, "content": "never"}, {"keys": ["bell"], "content": "still found"}]
    assert called_up(entries, "a" * 200 + "! bell") == ["still found"]


def test_the_worlds_lore_joins_the_characters_and_each_entry_comes_once():
    bell, law = {"keys": ["bell"], "content": "Cracked."}, {"constant": True, "content": "No magic."}
    files = {
        "people/zoe/lorebook.json": json.dumps({"entries": [bell]}).encode(),
        "lorebooks.json": json.dumps({"river": {"entries": {"0": bell, "1": law}}}).encode(),
    }
    assert [lore.text for lore in constant_lore(person(), files.get, "Jon")] == ["No magic."]
    [lore] = triggered_lore(person(), files.get, "Jon", ["bell"])
    assert triggered_lore(person(), files.get, "Jon", ["bell"], known={lore.key}) == []


def test_lore_written_as_an_interview_can_be_given_as_prose():
    entries = [
        {"keys": ["bell"], "content": 'Old.\n{{user}}: "Why?"\n{{char}}: *She sighs deeply.* "It cracked."'}
    ]
    assert called_up(entries, "bell", prose=True) == ["Old. It cracked."]
