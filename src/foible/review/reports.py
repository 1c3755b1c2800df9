"""A review as Markdown, JSON or SARIF."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from foible.review.display import closing_words, listing, visible
from foible.review.findings import Finding, Review

# Besides markup: what would make a link, a mention or a formula of bare text.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~@$]|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]")
_CODE_SPAN = re.compile(r"((?<!`)`[^`]+`(?!`))")


def as_markdown(review: Review) -> str:
    blocks = ["# Review", _prose(f"By {', '.join(review.party)}.")]
    blocks += [block for finding in review.findings for block in _section(finding)]
    if closing := [*closing_words(review), *review.notes]:
        blocks += ["## Notes", "\n".join(f"- {_escaped(line)}" for line in closing)]
    return "\n\n".join(blocks)


def as_json(review: Review) -> dict[str, Any]:
    findings = [
        {
            "reviewer": each.reviewer,
            "file": each.file,
            "line": each.line,
            "text": each.text,
            "fix": each.fix,
            "severity": each.severity,
            "code": each.source.line(each.line),
            "seconded_by": list(each.seconded_by),
        }
        for each in review.findings
    ]
    return {
        "findings": findings,
        "party": [*review.party],
        "notes": [*review.notes],
        "complete": review.complete,
    }


def as_sarif(review: Review) -> dict[str, Any]:
    """SARIF 2.1.0, with a rule for each reviewer."""
    notes = [{"level": "note", "message": _message(note)} for note in review.notes]
    rules = [{"id": id, "shortDescription": _message(f"Found by {id}.")} for id in review.party]
    run = {
        "tool": {"driver": {"name": "foible", "rules": rules}},
        "invocations": [{"executionSuccessful": review.complete, "toolExecutionNotifications": notes}],
        "results": [_result(each) for each in review.findings],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(finding: Finding) -> dict[str, Any]:
    place = {
        "artifactLocation": {"uri": quote(finding.file, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": finding.line, "snippet": {"text": finding.source.line(finding.line)}},
    }
    return {
        "ruleId": finding.reviewer,
        "level": finding.severity,
        "message": _message(f"{finding.text} Fix: {finding.fix}" if finding.fix else finding.text),
        "locations": [{"physicalLocation": place}],
        "properties": {"secondedBy": list(finding.seconded_by)},
    }


def _message(text: str) -> dict[str, str]:
    # In SARIF's plain text, square brackets make a link and braces a placeholder.
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _section(finding: Finding) -> Iterable[str]:
    yield f"## {_escaped(finding.file)}:{finding.line}"
    who = ", ".join((finding.reviewer, *finding.seconded_by))
    yield f"**{_escaped(who)}** ({finding.severity}): {_prose(finding.text)}"
    code = "\n".join(listing(finding.source, finding.surroundings, marked=finding.line))
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
    yield f"{fence}text\n{code}\n{fence}"
    if finding.fix:
        yield f"Fix: {_prose(finding.fix)}"


def _prose(text: str) -> str:
    """Code spans are kept, and all else is only text."""
    parts = _CODE_SPAN.split(text)
    if any("`" in part for part in parts[::2]):
        return _escaped(text)
    return "".join(visible(part) if index % 2 else _escaped(part) for index, part in enumerate(parts))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(text))
