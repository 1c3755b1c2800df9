"""One request in which the whole party reviews one batch of code."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from foible.errors import NoValidAnswer
from foible.llm.model import Message, Model, Request
from foible.review.findings import SEVERITIES, Remark
from foible.review.passages import Batch
from foible.review.reviewers import Reviewer
from foible.templates import render

if TYPE_CHECKING:
    from foible.config import Settings

_LONGEST_QUOTE = 100
_LONGEST_GUIDED_REMARK = 240
_NOTHING = "nothing to report"
_GUIDED_REMARK = re.compile(r"^(.+?): `.*` \(line (\d+)\) (.+)$", re.MULTILINE)


def reply_tokens(party: Sequence[Reviewer], model: Model) -> int:
    return 130 * len(party) if model.steerable else 1000 + 500 * len(party)


def request_for(batch: Batch, party: Sequence[Reviewer], model: Model, settings: "Settings") -> Request:
    """The party comes first and the code last, so that each review reuses the prompt of the one before."""
    people = {"party": [{"id": each.id, "field": each.field, "voice": each.voice} for each in party]}
    code = {
        "passages": [{"path": each.source.path, "code": each.numbered()} for each in batch],
        "is_change": any(each.added or each.removed for each in batch),
    }
    system = "built-in/review_guided" if model.steerable else "built-in/review_party"
    return Request(
        system=render(system, people, settings),
        messages=(Message("user", render("built-in/review_code", code, settings)),),
        max_tokens=reply_tokens(party, model),
        temperature=0.0,
        seed=settings.seed,
        thread="review",
        grammar=_grammar(batch, party) if model.steerable else "",
    )


async def ask(request: Request, batch: Batch, party: Sequence[Reviewer], model: Model) -> list[Remark]:
    if model.steerable:
        reply = "".join([piece async for piece in model.stream(request)])
        found = _GUIDED_REMARK.findall(reply)
        if not found and _NOTHING not in reply:
            raise NoValidAnswer("the model did not answer as the party")
        return [Remark(reviewer, "", int(line), text) for reviewer, line, text in found]
    files = tuple(dict.fromkeys(each.source.path for each in batch))
    answer: Any = await model.extract(request, _answer_form(tuple(each.id for each in party), files))
    return [Remark(**finding.model_dump()) for finding in answer.findings]


@lru_cache(maxsize=16)
def _answer_form(ids: tuple[str, ...], files: tuple[str, ...]) -> type[BaseModel]:
    """The choices guide the model but reject nothing: one wrong finding is dropped, and costs no retry."""

    class Finding(BaseModel):
        reviewer: str = Field(json_schema_extra={"enum": [*ids]})
        file: str = Field(default="", json_schema_extra={"enum": [*files]})
        line: int = Field(json_schema_extra={"minimum": 1})
        text: str
        fix: str = ""
        severity: str = Field(default="warning", json_schema_extra={"enum": [*SEVERITIES]})

    class Review(BaseModel):
        findings: list[Finding]

    return Review


def _grammar(batch: Batch, party: Sequence[Reviewer]) -> str:
    """Each member in turn. A small model cannot count lines but can copy one, and the number follows."""

    quotes = (
        f"`{code[:_LONGEST_QUOTE]}` (line {number}) "
        for passage in batch
        for number in passage.numbers
        if re.search(r"\w", code := passage.source.line(number).strip())
    )
    turns = " ".join(f"{_literal(each.id + ': ')} turn" for each in party)
    return "\n".join(
        [
            f"root ::= {turns}",
            f'turn ::= ({_literal(_NOTHING)} | quote [^\\n]{{10,{_LONGEST_GUIDED_REMARK}}}) "\\n"',
            f"quote ::= {' | '.join(map(_literal, quotes)) or _literal(_NOTHING)}",
        ]
    )


def _literal(text: str) -> str:
    return json.dumps("".join(each if each.isprintable() else " " for each in text), ensure_ascii=False)
