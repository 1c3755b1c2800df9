import re
from pathlib import Path

import pytest
import yaml

from foible.config import Settings
from foible.evaluation.judge import open_judge
from foible.evaluation.passages import Version
from foible.evaluation.reader import RUBRIC, verdict_of
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.usefixtures("known_readings")

STORY = "character: {name: Ada, act: Hums}\nevents:\n" + (
    "  - {after: 1 year, event: A wolf howls.}\n  - {after: 1 year, event: A friend calls.}\n" * 9
)


def fair_mark(text):
    is_real = "Ada" in text and not re.search(r"wolf howls\. \w+ \(joy", text)
    return 9 if is_real else 3


def marks(mark):
    return dict.fromkeys(RUBRIC, mark)


@pytest.fixture
def judged(scenario, evaluate):
    def run(answer):
        with ScriptedServer("Well.") as writer, ScriptedServer(answer) as judge:
            named = ("--base-url", writer.url, "--model", "a", "--judge-base-url", judge.url, "--judge", "b")
            status, report = evaluate(scenario(STORY), *named)
            assert len(writer.requests) == 18
            assert not re.search("real|swapped|shuffled", str([each.messages for each in judge.requests]))
        return status, report["reader"]

    return run


def test_a_judge_that_tells_the_copies_apart_gives_the_score_of_the_real_ones(judged):
    status, reader = judged(lambda request: marks(fair_mark(request.prompt)))
    assert (status, reader["score"], reader["judge"], reader["passages"]) == (0, 9, "b", 6)


def test_a_low_score_fails(judged):
    status, reader = judged(lambda request: marks(fair_mark(request.prompt) - 2))
    assert (status, reader["score"]) == (1, 7)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (marks(10), "shuffled moods in 0 of 6 and above swapped characters in 0 of 6"),
        (lambda request: marks(9 if "Ada" in request.prompt else 2), "shuffled moods in 0 of 6"),
        (marks(11), "0 passages were rated"),
    ],
)
def test_a_judge_that_cannot_gives_no_score_and_says_why(judged, answer, reason):
    status, reader = judged(answer)
    assert (status, reader["score"]) == (1, None)
    assert reason in reader["reason"]


@pytest.mark.parametrize(
    ("told", "pairs", "trusted"), [(4, 4, False), (5, 5, True), (6, 8, False), (70, 100, False)]
)
def test_luck_does_not_pass_the_control(told, pairs, trusted):
    ratings = {
        (number, version): 8 if version is Version.REAL or number >= told else 2
        for number in range(pairs)
        for version in Version
    }
    assert (verdict_of("x", ratings).score is not None) is trusted


def test_people_fill_in_a_blind_sheet_and_it_is_read_back(scenario, evaluate):
    with ScriptedServer("Well: yes.") as server:
        writing = (scenario(STORY), "--base-url", server.url, "--model", "a", "--sheet", "sheet.yml")
        assert evaluate(*writing)[0] == 0
    assert "may hold someone's marks" in evaluate(*writing)[1]
    blank = Path("sheet.yml").read_text(encoding="utf-8")
    assert not re.search("real|swapped|shuffled", blank, re.IGNORECASE)
    assert "0 passages were rated" in evaluate("test.yml", "--ratings", "sheet.yml")[1]["reader"]["reason"]

    for person, less in (("a.yml", 0), ("b.yml", 1)):
        entries = yaml.safe_load(blank)["passages"]
        filled = [each | marks(fair_mark(" ".join(each["passage"])) - less) for each in entries]
        scenario(yaml.safe_dump({"passages": filled}), person)
    status, report = evaluate("test.yml", "--ratings", "a.yml", "--ratings", "b.yml")
    assert (status, report["reader"]["score"], report["reader"]["judge"]) == (0, 8.5, "2 people")

    scenario(Path("a.yml").read_text().replace("believable: 9", "believable: 90", 1), "a.yml")
    assert re.match(r"foible: a.yml:\d+: .*from 1 to 10", evaluate("test.yml", "--ratings", "a.yml")[1])


@pytest.mark.parametrize(
    ("options", "keeps_key"),
    [
        ({"base_url": "http://a.test", "judge_model": "j"}, True),
        ({"base_url": "http://a.test", "judge_base_url": "http://b.test", "judge_model": "j"}, False),
        ({"model": "openai:x", "judge_model": "openai:y"}, True),
        ({"model": "openai:x", "judge_model": "anthropic:y"}, False),
        ({"judge_model": "anthropic:y"}, True),
    ],
)
def test_a_key_goes_only_where_it_belongs(monkeypatch, options, keeps_key):
    monkeypatch.setattr("foible.evaluation.judge.open_model", lambda settings: settings)
    assert (open_judge(Settings(api_key="secret", **options)).api_key is not None) is keeps_key
