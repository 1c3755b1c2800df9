"""One request in which the whole party reviews one batch of code."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from foible.llm.model import Message, Model, Request
from foible.review import guided
from foible.review.findings import SEVERITIES, Remark
from foible.review.passages import Batch
from foible.review.reviewers import Reviewer
from foible.templates import render

if TYPE_CHECKING:
    from foible.config import Settings

_NEXT_MESSAGE = re.compile(r"\s*\n---\n")
"""After its system prompt, a template may give examples: code and its review, in turn."""


def reply_tokens(party: Sequence[Reviewer], model: Model) -> int:
    return guided.MOST_CHECKS * guided.TOKENS_FOR_A_CHECK if model.steerable else 1000 + 500 * len(party)


def request_for(batch: Batch, party: Sequence[Reviewer], model: Model, settings: "Settings") -> Request:
    """The party comes first and the code last, so that each review reuses the prompt of the one before."""
    ids = [each.id for each in party]
    people = {"party": [asdict(each) for each in party], **guided.examples_cast(ids)}
    code = {
        "passages": [{"path": each.source.path, "code": each.numbered()} for each in batch],
        "is_change": any(each.added or each.removed for each in batch),
    }
    template = "built-in/review_guided" if model.steerable else "built-in/review_party"
    system, *shown = _NEXT_MESSAGE.split(render(template, people, settings))
    examples = (Message("assistant" if n % 2 else "user", text) for n, text in enumerate(shown))
    return Request(
        system=system,
        messages=(*examples, Message("user", render("built-in/review_code", code, settings))),
        max_tokens=reply_tokens(party, model),
        temperature=0.0,
        seed=settings.seed,
        thread="review",
        grammar=guided.grammar(batch, ids) if model.steerable else "",
    )


async def ask(request: Request, batch: Batch, party: Sequence[Reviewer], model: Model) -> list[Remark]:
    if model.steerable:
        return guided.remarks_in("".join([piece async for piece in model.stream(request)]))
    files = tuple(dict.fromkeys(each.source.path for each in batch))
    answer: Any = await model.extract(request, _answer_form(tuple(each.id for each in party), files))
    return [Remark(**finding.model_dump()) for finding in answer.findings]


@lru_cache(maxsize=16)
def _answer_form(ids: tuple[str, ...], files: tuple[str, ...]) -> type[BaseModel]:
    """The choices guide the model but reject nothing: one wrong finding is dropped, and costs no retry."""

    file_unless_given: Any = "" if len(files) == 1 else ...

    class Finding(BaseModel):
        reviewer: str = Field(json_schema_extra={"enum": [*ids]})
        file: str = Field(default=file_unless_given, json_schema_extra={"enum": [*files]})
        line: int = Field(json_schema_extra={"minimum": 1})
        text: str
        fix: str = ""
        severity: str = Field(default="warning", json_schema_extra={"enum": [*SEVERITIES]})

    class Review(BaseModel):
        findings: list[Finding]

    return Review
