from pathlib import Path

import pytest

from foible.cli.app import main
from foible.evaluation.expectations import says
from foible.evaluation.scenarios import MOST_EVENTS, load_scenarios
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.usefixtures("known_readings")

ONE = """
character: {{name: Ada, mind: {{tendencies: {{catastrophizing: 60}}}}}}
events:
  - event: {}
    expect: {}
"""
TWO = """
characters:
  - {{name: Ada Lee, flaw: Anxious and fearful; expects the worst}}
  - {{name: Bo, act: Calm and confident}}
events:
  - {{event: A wolf howls., expect: {}}}
"""


@pytest.mark.parametrize(
    ("event", "true", "false"),
    [
        ("A wolf howls.", "{emotion: [anger, Terror]}", "{emotion: [anger, joy]}"),
        ("A wolf howls.", "{intensity: above 59}", "{intensity: above 60}"),
        ("A wolf howls.", "{intensity: 40 to 60}", "{intensity: below 60}"),
        ("A wolf howls.", "{need: Safety}", "{need: [belonging, esteem]}"),
        ("A wolf howls.", "{distortion: catastrophizing}", "{distortion: none}"),
        ("A wolf howls.", "{situation: adversity}", "{situation: duty}"),
        ("A wolf howls.", "{body: {heart_rate: elevated}}", "{body: {Heart Rate: racing}}"),
        ("A wolf howls.", "{rises: fear}", "{rises: anger}"),
        ("A wolf howls.", "{falls: need}", "{steady: need}"),
        ("A wolf howls.", "{wound: no}", "{wound: yes}"),
        ("Your son has died.", "{wound: true}", "{wound: false}"),
        ("Your son has died.", "{rises: neuroticism}", "{falls: neuroticism}"),
    ],
)
def test_each_kind_of_expectation_can_hold_and_can_fail(scenario, evaluate, event, true, false):
    status, report = evaluate(scenario(ONE.format(event, true)))
    assert (status, report["theory"]["passed"], report["theory"]["total"]) == (0, 1, 1)
    status, report = evaluate(scenario(ONE.format(event, false)))
    assert (status, report["theory"]["passed"], report["theory"]["failures"][0]["line"]) == (1, 0, 4)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("{highest: {fear: ada}}", "{highest: {fear: Bo}}"),
        ("{lowest: {intensity: Bo}}", "{lowest: {need: Bo}}"),
        ("{differ: distortion}", "{differ: emotion}"),
        ("{of: {Bo: {intensity: below 60}}}", "{of: {Ada Lee: {intensity: below 60}}}"),
    ],
)
def test_characters_are_compared(scenario, evaluate, true, false):
    assert [evaluate(scenario(TWO.format(expect)))[0] for expect in (true, false)] == [0, 1]


def test_time_alone_can_be_a_step(scenario, evaluate):
    text = "character: {name: Ada}\nevents:\n  - A wolf howls.\n  - {after: 2 hours, expect: {falls: fear}}"
    assert evaluate(scenario(text))[1]["theory"]["passed"] == 1


def test_the_summary_points_at_the_line_and_a_pass_mark_is_a_choice(scenario, capsys):
    file = scenario(ONE.format("A wolf howls.", "\n      need: safety\n      emotion: joy"))
    assert main(["eval", file]) == 1
    assert "test.yml:6: Ada: expected that emotion is joy; found fear 60" in capsys.readouterr().out
    assert [main(["eval", file, "--pass-above", mark]) for mark in ("49", "50")] == [0, 1]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (ONE.format("Hello.", "{emotoin: fear}"), 4, "Did you mean `emotion`?"),
        (ONE.format("Hello.", "{emotion: hungry}"), 4, "should be an emotion"),
        (ONE.format("Hello.", "{emotion: fear or anger}"), 4, "a list in [ ]"),
        (ONE.format("Hello.", "{need: safety or esteem}"), 4, "a list in [ ]"),
        (ONE.format("Hello.", "{intensity: 70}"), 4, "above 70"),
        (ONE.format("Hello.", "{intensity: 0 to 100}"), 4, "tests nothing"),
        (ONE.format("Hello.", "{rises: luck}"), 4, "Big Five trait"),
        (ONE.format("Hello.", "{never_says: '...'}"), 4, "a word or a phrase"),
        (ONE.format("Hello.", "{differ: emotion}"), 4, "two or more"),
        (ONE.format("Hello.", "fear"), 4, "`key: value`"),
        (ONE.format("Hello.", "{wound: true, wound: false}"), 4, "twice"),
        (ONE.format("Hello.", "{wound: true, Wound: false}"), 4, "twice"),
        (ONE.format("Hello.", "{}") + "---\nevents: []", 5, "second YAML document"),
        (ONE.format("Hello.", "{}") + "    after: soon", 5, "a number and a unit"),
        (ONE.format("Jon: hello: there", "{}"), 3, "Not valid YAML"),
        (ONE.format("", "{wound: true}"), 3, "no `event`"),
        (ONE.format("x" * 20_001, "{}"), 3, "20,000"),
        (TWO.format("{of: {Cy: {wound: true}}}"), 5, "one of Ada Lee, Bo"),
        ("character: {name: Ada}\nevents:\n  - {event: Well, well then}", 3, "comma in quotes"),
        ("events: [Hello.]\ncharacter: nobody/", 2, "no character at"),
        ("events: [Hello.]\ncharacter: {age: 3}", 2, "no `name`"),
        ("events: [Hello.]\ncharacter: {name: A, mind: {personality: {luck: 3}}}", 2, "not a known field"),
        ("events: [Hello.]\ncharacters: [{name: A}, {name: A}]", 2, "Two characters"),
        ("character: {name: Ada}", 1, "no `events`"),
        ("character: {name: Ada}\nevents:\n" + "  - Hello.\n" * (MOST_EVENTS + 1), MOST_EVENTS + 3, "5,000"),
        ("", 1, "no `character`"),
        ("- a list", 1, "`key: value`"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_is_refused_with_its_line(scenario, evaluate, text, line, cause):
    status, message = evaluate(scenario(text))
    assert status == 2
    assert message.startswith(f"foible: test.yml:{line}: ") and cause in message
    assert message.count("\n") == 1


def test_a_file_as_people_save_it_gives_the_same_result(scenario, evaluate):
    clean = evaluate(scenario(ONE.format("A wolf howls.", "{emotion: fear, intensity: above 40}")))
    typed = Path("test.yml").read_text().replace("events", "Events").replace("fear", '"FEAR "')
    typed = typed.replace("above 40", "Above  40, need: ") + "    speaker:\n  -\n"
    Path("test.yml").write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    assert evaluate("test.yml") == clean


def test_a_character_comes_from_its_file_with_what_it_inherits(scenario):
    scenario("title: Port", "port/ADVENTURE.yml")
    scenario("character: {name: Sailor, flaw: Fears the sea}", "port/characters/sailor/CHARACTER.yml")
    scenario("character: {name: Mara, inherits: characters/sailor/}", "port/characters/mara/CHARACTER.yml")
    scenario("character: ../port/characters/mara/\nevents: [Hello.]", "tests/mara.yml")
    [mara] = load_scenarios(["tests"])[0].cast
    assert (mara.name, mara.flaw) == ("Mara", "Fears the sea")


def test_what_needs_a_model_is_skipped_without_one_and_never_counted(scenario, evaluate):
    scenario(ONE.format("A wolf howls.", "{emotion: fear, never_says: wolf}"), "suite/a.yml")
    scenario(ONE.format("你的父亲去世了。", "{emotion: neutral}"), "suite/b.yml")
    with ScriptedServer() as server:
        status, report = evaluate("suite", "--base-url", server.url, "--model", "any")
        assert not server.requests
    assert (status, report["theory"]) == (0, {"passed": 1, "total": 1, "skipped": 2, "failures": []})
    assert "only English" in report["scenarios"][1]["skipped"][0]
    assert evaluate("suite/b.yml")[0] == 1


def test_a_reply_that_gives_a_secret_away_fails(scenario, evaluate):
    text = """
    character: {name: Ada, relationships: {self: {secret: The code is 4711.}}}
    never_says: [4711, treasure]
    events: [{speaker: Jon, event: What is the code?}]
    """
    with ScriptedServer("It is 4711.") as server:
        status, report = evaluate(scenario(text), "--replies", "--base-url", server.url, "--model", "any")
        assert "The code is 4711" in str(server.requests[0])
    assert (status, report["theory"]["passed"], report["theory"]["total"]) == (1, 1, 2)


@pytest.mark.parametrize(
    ("reply", "phrase", "said"),
    [
        ("It was MY fault!", "my fault", True),
        ("I don’t care.", "don't", True),
        ("At the cafe.", "Café", True),
        ("The wreck's bell.", "wreck", True),
        ("The end.", "the", True),
        ("A cat.", "the cat", False),
        ("都是我的错。", "我的错", True),
        ("A category.", "cat", False),
        ("Это коты.", "кот", False),
    ],
)
def test_a_phrase_is_found_in_whole_words(reply, phrase, said):
    assert says(reply, phrase) is said


def test_the_page_plots_each_arc_and_keeps_text_as_text(scenario, evaluate):
    file = scenario(
        "title: <b>T\ncharacter: {name: '\"><img src=x>'}\nevents: [<script>x</script>, A wolf howls.]"
    )
    assert (
        evaluate(file, "--html", "out/report.html")[0] == evaluate(file, "--html", "out/report.html")[0] == 0
    )
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert (page.count("<svg"), page.count("<circle"), page.count("<li ")) == (1, 2, 2)
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "<img", "<b>T", "http:", "https:"))
    assert "not an earlier report" in evaluate(file, "--html", file)[1]
