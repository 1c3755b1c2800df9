import difflib
import random
import re

import pytest
import yaml

from foible.errors import InputError
from foible.files.document import Document, value_at
from foible.files.emit import dump
from foible.files.nodes import Unreadable

TEXTS = [
    *(
        "tavern/",
        "two words",
        "no",
        "4:3",
        "2026-01-02",
        "007",
        "1e3",
        "",
        " padded ",
        "a: b",
        "x # y",
        "- z",
    ),
    *(
        "it's",
        'say "hi"',
        "line\nbreak\n",
        "雾港",
        "é😀",
        "@repo/f.py:4",
        "*star",
        "[a]",
        "a, b",
        "\x1b[2J",
        "\u2028",
    ),
    *("null", "trailing:", "%", "back\\slash", "tab\there", "<<", "~", "---"),
]
KEYS = ["a", "b", "c", "d", "on", "two words", "pub/", "名", "k: v", "1"]


def edit(text, path, value, remark=None):
    return Document.parse(text.encode()).set(path, value, remark).content.decode()


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ("a: 1   # why\nb: 2\n", ("a",), 22, "a: 22   # why\nb: 2\n"),
        ("a: 'x'\n", ("a",), "it's", "a: 'it''s'\n"),
        ('a: "x"\n', ("a",), "y", 'a: "y"\n'),
        ("a:\nb: 2\n", ("a",), "x", "a: x\nb: 2\n"),
        ("a:  # empty\nb: 2\n", ("a",), [1], "a:  # empty\n  - 1\nb: 2\n"),
        ("\ufeffa: é\r\nb: 2\r\n", ("c",), [1], "\ufeffa: é\r\nb: 2\r\nc:\r\n  - 1\r\n"),
        ("a: 1\rb: 2\r", ("c",), 3, "a: 1\rb: 2\rc: 3\r"),
        ("a: 1", ("b",), 2, "a: 1\nb: 2"),
        ("a: 1\na: 2\n", ("a",), 3, "a: 1\na: 3\n"),
        ("a: &x 1\nb: *x\n", ("b",), 2, "a: &x 1\nb: 2\n"),
        ("a: &x 1\nb: *x\n", ("a",), 2, "a: &x 2\nb: 1\n"),
        ("x: &x {n: 1}\ny:\n  <<: *x\n", ("y", "n"), 2, 'x: &x {n: 1}\ny:\n  <<: *x\n  "n": 2\n'),
        ("m:\n  a: 1\n\n# next\nb: 2\n", ("m", "c"), 3, "m:\n  a: 1\n  c: 3\n\n# next\nb: 2\n"),
        ("m:\n  a: 1  # one\n        # more\n", ("m", "c"), 3, "m:\n  a: 1  # one\n        # more\n  c: 3\n"),
        ("m:\n  a: |\n    # text\n\nb: 2\n", ("m", "c"), 3, "m:\n  a: |\n    # text\n  c: 3\n\nb: 2\n"),
        ("a: | # why\n  long\nb: 2\n", ("a",), "short", "a: short # why\nb: 2\n"),
        ("l: [a, 'b', c]  # why\n", ("l",), ["b", "c", "d"], "l: ['b', c, d]  # why\n"),
        ("l: []  # why\n", ("l",), ["a"], "l:  # why\n  - a\n"),
        ("l:  # why\n  - a\n", ("l",), [], "l: []  # why\n"),
        ("l:\n- a  # mine\n- b\n", ("l",), ["b"], "l:\n# mine\n- b\n"),
        ("j: {s: 1, f: Pays.}\n", ("j", "s"), 2, "j: {s: 2, f: Pays.}\n"),
        ('{"a": 1}\n', ("b",), "x", '{"a": 1, b: x}\n'),
        ("# only this\n", ("a",), 1, "# only this\na: 1\n"),
        ("---\na: 1\n...\n", ("b",), 2, "---\na: 1\nb: 2\n...\n"),
    ],
)
def test_an_edit_changes_only_what_is_meant(before, path, value, after):
    assert edit(before, path, value) == after


def test_the_engine_replaces_its_own_comment_and_keeps_the_authors():
    first = edit("mind: {}  # mine\n", ("mind",), {"emotion": "fear", "n2": 1}, (("emotion",), "Run # now\n"))
    assert first == "mind:  # mine\n  emotion: fear  #~ Run now\n  n2: 1\n"
    annotated = first.replace("now", "now  # really?")
    second = edit(annotated, ("mind",), {"emotion": "joy"}, (("emotion",), "At last."))
    assert second == "mind:  # mine\n  emotion: joy  # really?  #~ At last.\n"
    calm = Document.parse(second.encode()).set(("mind",), {}, (("emotion",), ""))
    assert calm.content == b"mind: {}  # mine\n  # really?\n"
    assert Document.parse(second.encode()).comments == ("mine", "really?")


def test_yaml_is_read_as_version_1_2():
    data = Document.parse(b"a: no\nb: 4:3\n2026-01-02: 2026-01-03\nd: 1.5\ne: TRUE\nf: ~\ng: '7'\n").data
    assert data == {
        "a": "no",
        "b": "4:3",
        "2026-01-02": "2026-01-03",
        "d": 1.5,
        "e": True,
        "f": None,
        "g": "7",
    }


def test_a_tag_runs_nothing(tmp_path):
    text = f"a: !!python/object/apply:os.mkdir [{tmp_path}/ran]\n"
    assert Document.parse(text.encode()).data == {"a": [f"{tmp_path}/ran"]}
    assert not (tmp_path / "ran").exists()


def bomb(first):
    return f"a0: &a0 {first}\n" + "".join(
        f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
    )


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        (b'a: 1\nmotto: "Onward" (wearily)\n', 2, "one pair of quotes"),
        (b"a:\n\tb: 1\n", 2, "tabs"),
        (b'a: 1\nb: "open\nc: 2\n', 2, "Close the quote"),
        (b"a: 1\nb: caf\xe9\n", 2, "UTF-8"),
        (b"a: 1\nb: \x07\n", 2, "control character"),
        (b"```yaml\na: 1\n```\n", 1, "Markdown fence"),
        ("a:\xa01\nb: 2\n".encode(), 2, "no-break space"),
        (b"a: &a [*a]\n", 1, "no anchor"),
        (bomb("x").encode(), 7, "250,000 values"),
        (bomb("x" * 100_000).encode(), 4, "16 MB"),
        (b"a: " + b"[" * 200_000, 1, "64 levels"),
        (
            b"a0: &a0 [x]\n" + b"".join(b"a%d: &a%d [*a%d]\n" % (n, n, n - 1) for n in range(1, 99)),
            64,
            "64 levels",
        ),
        (b"a: " + b"x" * 2**22, 1, "4 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_yaml_is_refused_with_its_line_and_cause(content, line, words):
    with pytest.raises(Unreadable, match=words) as refusal:
        Document.parse(content)
    assert refusal.value.line == line


def any_value(chance, depth=0):
    kind = chance.randrange(8 if depth < 3 else 4)
    if kind < 4:
        return chance.choice(TEXTS if kind else [None, True, 0, -3, 2.5, 1e-7])
    size = chance.randrange(4)
    if kind < 6:
        return [any_value(chance, depth + 1) for _ in range(size)]
    return {key: any_value(chance, depth + 1) for key in chance.sample(KEYS, size)}


def nudged(chance, value):
    """Near to it, as a turn would leave it."""
    if not isinstance(value, dict | list) or chance.random() < 0.15:
        return any_value(chance, 1)
    pairs = list(value.items() if isinstance(value, dict) else enumerate(value))
    pairs = [
        (k, nudged(chance, v) if chance.random() < 0.3 else v) for k, v in pairs if chance.random() < 0.8
    ]
    for _ in range(chance.randrange(3)):
        pairs.insert(chance.randint(0, len(pairs)), (chance.choice(KEYS), any_value(chance, 2)))
    return dict(pairs) if isinstance(value, dict) else [item for _, item in pairs]


def any_path(chance, data):
    path = ()
    while isinstance(here := value_at(data, path), dict | list) and (not path or chance.random() < 0.6):
        if isinstance(here, dict):
            path += (chance.choice([*here, chance.choice(KEYS)]),)
        elif here:
            path += (chance.randrange(len(here)),)
        else:
            break
    return path


def any_file(chance):
    """In a style that PyYAML picks, with a numbered comment wherever one changes nothing."""
    data = {key: any_value(chance) for key in chance.sample(KEYS, 4)}
    if chance.random() < 0.2:
        data["again"] = data[chance.choice(list(data))]
    style = {
        "default_flow_style": chance.choice([False, False, None, True]),
        "width": chance.choice([20, 80]),
    }
    style |= {"indent": chance.choice([2, 4]), "default_style": chance.choice([None, None, None, "'"])}
    text = dump(data).decode() if chance.random() < 0.4 else yaml.safe_dump(data, allow_unicode=True, **style)
    lines, data = text.split("\n")[:-1], Document.parse(text.encode()).data
    for number in range(8):
        at, tried = chance.randrange(len(lines)), list(lines)
        tried[at] += chance.choice(["  ", "\n", "\n  ", "\n        ", "\n\n"]) + f"# note {number}."
        try:
            lines = tried if Document.parse("\n".join([*tried, ""]).encode()).data == data else lines
        except Unreadable:
            continue
    return chance.choice(["", "\ufeff"]) + "\n".join([*lines, ""]).replace(
        "\n", chance.choice(["\n", "\r\n"])
    )


def check_random_edits(seed):
    chance = random.Random(seed)
    text = any_file(chance)
    document = Document.parse(text.encode())
    for _ in range(6):
        path = any_path(chance, document.data)
        value = nudged(chance, value_at(document.data, path))
        remark = (("a",), chance.choice(TEXTS)) if chance.random() < 0.3 else None
        document = document.set(path, value, remark)
        after, afresh = document.content.decode(), Document.parse(document.content)
        assert afresh.data == document.data
        assert value_at(afresh.data, path) == value
        assert sorted(re.findall(r"note \d", " ".join(document.comments))) == sorted(
            re.findall(r"note \d", text)
        )
        assert after.startswith("\ufeff") == text.startswith("\ufeff")
        assert not re.search(r"(?<!\r)\n" if "\r\n" in text else r"\r", after)


def test_random_edits_give_the_right_data_and_lose_no_comment():
    for seed in range(600):
        check_random_edits(seed)


def test_what_is_written_reads_the_same_in_yaml_1_1():
    for seed in range(300):
        data = {"root": any_value(random.Random(seed))}
        assert yaml.safe_load(dump(data)) == Document.parse(dump(data)).data == data


def test_every_real_character_file_takes_one_line_edits(shared):
    files = sorted((shared / "worlds" / "adventure-4").rglob("CHARACTER.yml"))
    assert len(files) == 48
    chance = random.Random(1)
    for file in files:
        document = Document.parse(file.read_bytes())
        for _ in range(8):
            path = any_path(chance, document.data)
            old, before = value_at(document.data, path), document
            document = document.set(path, nudged(chance, old))
            assert Document.parse(document.content).data == document.data
            kept = "\n".join(document.comments)
            assert all(line in kept for comment in before.comments for line in comment.split("\n"))
            if type(old) is int and type(value_at(document.data, path)) is int:
                lines = (one.content.decode().splitlines() for one in (before, document))
                assert sum(line[0] in "+-" for line in difflib.ndiff(*lines)) <= 2


@pytest.mark.parametrize(
    "text", ["!room\n  a: 1\n  b: 2\n", "a: 0\u2028b: 1\n", "a: 0  # note\x85b: 1\nc: 2\n"]
)
@pytest.mark.parametrize("key", ["a", "b", "new"])
def test_odd_line_starts_are_edited_exactly_or_refused(text, key):
    document = Document.parse(text.encode())
    try:
        edited = document.set((key,), 7)
    except InputError as error:
        assert "cannot be edited safely" in str(error)
    else:
        assert Document.parse(edited.content).data == document.data | {key: 7}
