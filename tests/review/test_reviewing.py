import re

import pytest

from foible.config import Settings
from foible.errors import InputError, ModelError
from foible.llm.tokens import estimate_prompt_tokens
from foible.review.code.repository import Repository
from foible.review.display import as_text
from foible.review.material import Material
from foible.review.reports import as_markdown, as_sarif
from foible.review.reviewers import EXPERTS, USUAL_PARTY
from foible.review.reviewing import review
from tests.support.scripted_model import ScriptedModel

SCHEMA = "apps/brain/Schema.py"
NOTHING = {"findings": []}


def said(text="It is not checked.", reviewer="maintainer", line=11, **others):
    return {"reviewer": reviewer, "line": line, "text": text, **others}


async def reviewed(repo, model, path=SCHEMA, **settings):
    material = Material(Repository(repo))
    material.add_path(path)
    return await review(material, [EXPERTS[id] for id in USUAL_PARTY], model, Settings(**settings))


async def test_the_party_reviews_in_one_request_and_may_have_nothing_to_report(repo):
    model = ScriptedModel(NOTHING)
    result = await reviewed(repo, model)
    (prompt,) = model.prompts
    assert all(id in prompt and EXPERTS[id].field in prompt for id in USUAL_PARTY)
    assert "11|         if result.reliable:" in prompt
    assert as_text(result).splitlines() == [f"{id}: Nothing to report." for id in USUAL_PARTY]


@pytest.mark.parametrize(
    "remark",
    [
        said(line=17),
        said(line=0),
        said(reviewer="nobody"),
        said(file="other.py"),
        said("`frobnicate` should check this."),
        said("The call to load_everything is slow."),
        said("It calls flush() twice."),
        said("The use of `result.trusted` is odd."),
        said("The SchemaCache class leaks."),
        said("This repeats line 400."),
        said(" "),
    ],
)
async def test_a_finding_that_cites_what_is_not_there_is_dropped_without_a_retry(repo, remark):
    model = ScriptedModel({"findings": [remark, said("Kept.", line=1)]})
    result = await reviewed(repo, model)
    assert [each.text for each in result.findings] == ["Kept."]
    assert result.notes == ("Dropped for citing a reviewer, line or name that is not there: 1",)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "remark",
    [
        said("`result.reliable` may raise `AttributeError` on `None`.", file="Schema.py"),
        said("createSyntheticItemIfNeeded is racy; use `threading.Lock` instead.", reviewer="Maintainer"),
        said("PostgreSQL on macOS makes this 'slow', O(n) each time.", line="11"),
        said("It never calls `validate()`.", fix="Call check_result first.", severity="HIGH"),
    ],
)
async def test_advice_may_name_what_the_code_lacks(repo, remark):
    (finding,) = (await reviewed(repo, ScriptedModel({"findings": [remark]}))).findings
    assert (finding.reviewer, finding.file, finding.line, finding.severity) == (
        "maintainer",
        SCHEMA,
        11,
        "warning",
    )


async def test_duplicates_merge_and_other_points_on_the_line_stay(repo):
    remarks = [
        said("The result may be None here."),
        said("The result may be None here."),
        said("Here the result can be None!", "devops-expert", severity="error"),
        said("An attacker sets this flag.", "security-auditor"),
    ]
    first, second = (await reviewed(repo, ScriptedModel({"findings": remarks}))).findings
    assert (first.seconded_by, first.severity) == (("devops-expert",), "error")
    assert second.reviewer == "security-auditor"


@pytest.mark.parametrize("in_a_class", [False, True])
async def test_a_large_file_is_split_at_definitions_with_every_line_sent_once(repo, in_a_class):
    file = repo / "tools/ingest.py"
    if in_a_class:
        file.write_text("class Tasks:\n" + re.sub(r"(?m)^(?=.)", "    ", file.read_text()))
    model = ScriptedModel(NOTHING)
    result = await reviewed(repo, model, "tools/ingest.py", prompt_budget=1200)
    parts = [re.findall(r"(?m)^(\d+)\| ?(.*)", prompt) for prompt in model.prompts]
    assert [int(number) for part in parts for number, _ in part] == list(range(1, 401 + in_a_class))
    assert len(parts) > 2 and all("def " in part[0][1] for part in parts[1:])
    assert max(map(estimate_prompt_tokens, model.requests)) <= 1200
    assert f"Reviewed in {len(parts)} parts" in result.notes[0]


async def test_a_part_that_fails_is_named_and_a_total_failure_is_an_error(repo):
    model = ScriptedModel([NOTHING, ModelError("the server is down")])
    result = await reviewed(repo, model, "tools/ingest.py", prompt_budget=1200, concurrency=1)
    assert not result.complete and len(model.requests) == 2
    assert re.match(r"Not reviewed, as the server is down: tools/ingest.py:\d+-.*-400$", result.notes[0])
    with pytest.raises(ModelError):
        await reviewed(repo, model)


async def test_a_budget_with_no_room_for_code_is_refused(repo):
    with pytest.raises(InputError, match="prompt_budget"):
        await reviewed(repo, ScriptedModel(), prompt_budget=50)


async def test_a_folder_sends_no_secret_and_says_what_it_left_out(repo, write):
    write(repo, {"wide.js": "x" * 2000})
    model = ScriptedModel(NOTHING)
    notes = "\n".join((await reviewed(repo, model, "")).notes)
    (prompt,) = model.prompts
    assert "SECRET" not in prompt and "class ExtendedContext" in prompt
    assert all(name in notes for name in ("build/", "run.log", ".env", "logo.png", "deploy.txt", "wide.js:1"))


async def test_code_and_findings_stay_text(repo, write):
    write(repo, {"[x].md": "```\n<script>\x1b[2J\u202e\n````\n"})
    text = "<img src=x> [a](http://example.com) @all\n# Heading \x1b[2J `<script>` {0}"
    result = await reviewed(repo, ScriptedModel({"findings": [said(text, line=2)]}), "[x].md")
    terminal, markdown = as_text(result), as_markdown(result)
    assert r"> 2 | <script>\x1b[2J\u202e" in terminal and "\x1b" not in terminal + markdown
    assert r"\<img src=x\> \[a\](http\://example.com) \@all \# Heading" in markdown
    assert "\n`````text\n" in markdown and r"## \[x\].md:2" in markdown
    (sarif,) = as_sarif(result)["runs"][0]["results"]
    assert r"\[a\]" in sarif["message"]["text"] and "{{0}}" in sarif["message"]["text"]
    assert sarif["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "%5Bx%5D.md"


async def test_a_local_model_can_quote_only_real_lines_and_name_only_members(repo):
    model = ScriptedModel(
        "Check: result can be None.\nVerdict: bug\n"
        "Code: `if result.reliable:` (line 11)\nReviewer: maintainer\n"
        "Check: json.dumps is fine.\nVerdict: sound",
        steerable=True,
    )
    (finding,) = (await reviewed(repo, model)).findings
    assert (finding.reviewer, finding.line, finding.text) == ("maintainer", 11, "result can be None.")
    (request,) = model.requests
    assert [message.role for message in request.messages] == ["user", "assistant"] * 3 + ["user"]
    assert '"`if result.reliable:` (line 11)"' in request.grammar and "(line 4)" not in request.grammar
    assert all(f'"{id}"' in request.grammar for id in USUAL_PARTY)


async def test_a_local_reply_with_no_verdict_is_not_taken_for_a_clean_review(repo):
    with pytest.raises(ModelError, match="no verdict"):
        await reviewed(repo, ScriptedModel("Check: and so on", steerable=True))


async def test_files_that_share_a_request_keep_their_own_lines(repo):
    model = ScriptedModel({"findings": [said(file="context.py", line=4), said(file="context.py", line=11)]})
    (finding,) = (await reviewed(repo, model, "apps/")).findings
    assert (finding.file, finding.line) == ("apps/brain/context.py", 4)
    assert "file" in model.schemas[0].model_json_schema()["$defs"]["Finding"]["required"]


async def test_a_review_by_the_embedded_model_says_not_to_rely_on_it(repo):
    model = ScriptedModel("Check: It is fine.\nVerdict: sound", steerable=True)
    model.name = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"
    assert "set --model" in as_text(await reviewed(repo, model))
