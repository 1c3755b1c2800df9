"""A language model as the reader."""

import asyncio
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from pydantic import BaseModel, Field

from foible.appraisal.requests import ask
from foible.config import Settings
from foible.errors import NoValidAnswer
from foible.evaluation.passages import Passage
from foible.evaluation.reader import RUBRIC, Verdict, verdict_of
from foible.llm.connect import LOCAL, is_embedded, open_model
from foible.llm.model import Model
from foible.templates import render

Mark = Annotated[int, Field(ge=1, le=10)]


class Marks(BaseModel, defer_build=True):
    in_character: Mark
    feeling_fits: Mark
    believable: Mark


def open_judge(settings: Settings) -> Model | None:
    """None where no judge is named. The characters' key goes to no other server or provider."""
    if not (settings.judge_model or settings.judge_base_url):
        return None
    in_process = (settings.judge_model or "").startswith(LOCAL)
    url = settings.judge_base_url or (None if in_process else settings.base_url)
    own = settings.model_copy(update={"model": settings.judge_model, "base_url": url})
    if not is_embedded(settings) and _destination(own) != _destination(settings):
        own = own.model_copy(update={"api_key": None})
    return open_model(own)


def _destination(settings: Settings) -> str:
    return (settings.base_url or "").rstrip("/") or (settings.model or "").partition(":")[0]


async def judge_passages(judge: Model, passages: Sequence[Passage], settings: Settings) -> Verdict:
    """It sees one passage at a time, and is never told which are real."""
    system = render("built-in/judge_rubric", {"rubric": RUBRIC}, settings)
    at_once = asyncio.Semaphore(1 if judge.steerable else settings.concurrency)

    async def rate(passage: Passage) -> float | None:
        data = {"portrait": passage.portrait, "transcript": passage.transcript}
        try:
            async with at_once:
                marks = await ask(
                    judge, settings, Marks, render("built-in/judge_passage", data, settings), system
                )
        except NoValidAnswer:
            return None
        return fmean(marks.model_dump().values())

    rated = zip(passages, await asyncio.gather(*map(rate, passages)), strict=True)
    return verdict_of(judge.name, {(each.number, each.version): mark for each, mark in rated if mark})
