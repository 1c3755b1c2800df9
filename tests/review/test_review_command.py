import io
import json
import re

import pytest

from foible.cli.app import main
from tests.support.scripted_model import ScriptedModel

FINDING = {"reviewer": "maintainer", "file": "tools/ingest.py", "line": 202, "text": "The job is lost."}


@pytest.fixture
def model(monkeypatch, repo):
    model = ScriptedModel({"findings": [FINDING]})
    monkeypatch.setattr("foible.llm.connect.open_model", lambda settings: model)
    monkeypatch.chdir(repo)
    return model


@pytest.fixture
def edited(repo, git):
    file = repo / "tools/ingest.py"
    file.write_text(file.read_text().replace("claim_task(50)", "drop_task(50)"))


def test_lines_of_a_file_are_reviewed_with_no_world(model, capsys):
    assert main(["review", "tools/ingest.py:201-203", "--party", "Maintainer, devops-expert", "--json"]) == 0
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    assert finding.items() >= FINDING.items()
    assert re.findall(r"(?m)^\d+", model.prompts[0]) == ["201", "202", "203"]
    assert "security-auditor" not in model.prompts[0]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("text", "> 202 |     job = queue.claim_task(50)"),
        ("markdown", "## tools/ingest.py:202"),
        ("sarif", '"region": {"startLine": 202'),
    ],
)
def test_each_format(model, capsys, monkeypatch, repo, form, expected):
    monkeypatch.setenv("FOIBLE_REPOS", f"central={repo}")
    assert main(["review", "@central/tools/ingest.py", "--format", form]) == 0
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "name a file"),
        (["nowhere.py"], "there is no"),
        ([".env"], "keys"),
        (["build/made.py"], "ignored"),
        (["tools/ingest.py:900"], "ends at line 400"),
        (["tools:3"], "is a folder"),
        (["tools", "--party", "nobody"], "security-auditor"),
        (["@other/f.py"], "FOIBLE_REPOS"),
        (["--diff"], "not a git repository"),
        (["--diff=--output=x"], "not a revision"),
    ],
)
def test_bad_input_gets_one_line_and_no_request(model, capsys, words, message):
    assert main(["review", *words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not model.requests


def test_a_diff_sends_the_change_in_its_function(model, edited, repo, write, capsys):
    write(repo, {".env": "SECRET=2\n", "logo.png": b"\0SECRET", "new.py": "x = 1\n"})
    (repo / "deploy.txt").write_text("synthetic\n")
    (repo / "apps/shared/tools.py").unlink()
    assert main(["review", "--diff"]) == 0
    (prompt,) = model.prompts
    assert "-|     job = queue.claim_task(50)\n202+|     job = queue.drop_task(50)" in prompt
    assert "task_10(" not in prompt and "SECRET" not in prompt
    printed = capsys.readouterr().out
    assert all(
        name in printed for name in ("ingest.py:202", ".env", "logo.png", "new.py", "tools.py", "deploy")
    )


def test_a_range_of_commits_is_read_from_git_not_from_the_files(model, edited, repo, git):
    git("commit", "-qam", "Second")
    (repo / "tools/ingest.py").unlink()
    assert main(["review", "--diff", "HEAD~1..HEAD"]) == 0
    assert "202+|     job = queue.drop_task(50)" in model.prompts[0]


def test_a_diff_can_be_piped_in(model, edited, repo, git, write, monkeypatch):
    write(repo, {'é "q".py': "\ufeff-- a\r\n++ b"})
    git("add", "-A")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(git("diff", "--staged"))))
    assert main(["review", "-"]) == 0
    assert "202+|" in model.prompts[0] and 'é "q".py\n1+| -- a\n2+| ++ b' in model.prompts[0]


def test_no_change_makes_no_request(model, git, capsys):
    assert main(["review", "--diff"]) == 0
    assert capsys.readouterr().out == "There is nothing to review.\n" and not model.requests


def test_git_runs_nothing_that_the_repository_names_and_writes_nothing(model, edited, repo, git, write):
    ran = repo.parent / "ran"
    write(repo, {".git/info/attributes": "* diff=own filter=o=wn\n"})
    for key in (
        "core.fsmonitor",
        "diff.external",
        "diff.own.textconv",
        "diff.own.command",
        "filter.o=wn.clean",
    ):
        git("config", key, f"touch '{ran}'; cat #")
    (repo / "apps/brain/Schema.py").touch()

    def everything():
        return {path: path.read_bytes() for path in repo.rglob("*") if path.is_file()}

    before = everything()
    assert main(["review", "--diff"]) == 0
    assert "202+|" in model.prompts[0] and not ran.exists() and everything() == before
    git("diff")
    assert ran.exists()


def test_sarif_has_what_the_standard_requires(model, capsys):
    assert main(["review", "tools/ingest.py", "--format", "sarif"]) == 0
    log = json.loads(capsys.readouterr().out)
    (run,) = log["runs"]
    driver, (invocation,), (result,) = run["tool"]["driver"], run["invocations"], run["results"]
    assert (log["version"], driver["name"], invocation["executionSuccessful"]) == ("2.1.0", "foible", True)
    rules = {rule["id"]: rule for rule in driver["rules"]}
    assert len(rules) == len(driver["rules"]) and rules[result["ruleId"]]["shortDescription"]["text"]
    assert result["level"] in ("note", "warning", "error") and result["message"] == {"text": FINDING["text"]}
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("tools/ingest.py", 202)
