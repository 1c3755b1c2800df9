"""A review from start to end: split the code, ask the party, check what it says."""

import asyncio
from collections.abc import MutableMapping, Sequence
from typing import TYPE_CHECKING

from foible.errors import InputError, ModelError, NoValidAnswer
from foible.llm.model import Model, Request
from foible.llm.tokens import estimate_prompt_tokens
from foible.review.asking import ask, reply_tokens, request_for
from foible.review.findings import Remark, Review, checked, merged
from foible.review.material import Material
from foible.review.passages import Batch, batches
from foible.review.reviewers import Reviewer

if TYPE_CHECKING:
    from foible.config import Settings

MAX_REQUESTS = 200
_USUAL_BUDGET = 16_000
_SMALL_MODEL_BUDGET = 2_500
_LEAST_ROOM_FOR_CODE = 100
_TOKENS_THAT_EXPLAIN_A_CHANGE = 50


async def review(
    material: Material,
    party: Sequence[Reviewer],
    model: Model,
    settings: "Settings",
    answered: MutableMapping[Request, list[Remark]] | None = None,
) -> Review:
    """`answered` keeps the model's answers, for a caller that may have to ask again."""
    room = _room_for_code(party, model, settings)
    parts = list(batches(material.passages, room, mix_files=not model.steerable))
    if len(parts) > MAX_REQUESTS:
        raise InputError(
            f"that would take {len(parts)} requests, and {MAX_REQUESTS} is the limit: review less"
        )
    answers = await _ask_about_each(parts, party, model, settings, {} if answered is None else answered)

    failures = [answer for answer in answers if isinstance(answer, ModelError)]
    if failures and len(failures) == len(parts):
        raise failures[0]
    ids = tuple(each.id for each in party)
    verdicts = []
    for part, answer in zip(parts, answers, strict=True):
        if isinstance(answer, ModelError):
            for each in part:
                material.leave_out(f"{each.source.path}:{each.numbers[0]}-{each.numbers[-1]}", str(answer))
        else:
            verdicts += [checked(remark, ids, part) for remark in answer]

    notes = material.notes()
    if len(parts) > 1:
        notes.append(f"Reviewed in {len(parts)} parts, each without sight of the others.")
    if dropped := verdicts.count(None):
        notes.append(f"Dropped for citing a reviewer, line or name that is not there: {dropped}")
    if parts and "SmolLM2" in model.name:
        notes.append("The embedded model is too small to find bugs: for a review to rely on, set --model.")
    findings = merged(finding for finding in verdicts if finding)
    return Review(ids, tuple(findings), tuple(notes), len(parts), complete=not failures)


async def _ask_about_each(
    parts: Sequence[Batch],
    party: Sequence[Reviewer],
    model: Model,
    settings: "Settings",
    answered: MutableMapping[Request, list[Remark]],
) -> list[list[Remark] | ModelError]:
    turns = asyncio.Semaphore(1 if model.steerable else settings.concurrency)
    outages: list[ModelError] = []

    async def answer(part: Batch) -> list[Remark] | ModelError:
        async with turns:
            if outages:
                return outages[0]
            request = request_for(part, party, model, settings)
            try:
                if request not in answered:
                    answered[request] = await ask(request, part, party, model)
            except ModelError as error:
                if not isinstance(error, NoValidAnswer):
                    outages.append(error)
                return error
            return answered[request]

    return await asyncio.gather(*map(answer, parts))


def _room_for_code(party: Sequence[Reviewer], model: Model, settings: "Settings") -> int:
    budget = settings.prompt_budget or (_SMALL_MODEL_BUDGET if model.steerable else _USUAL_BUDGET)
    if model.context_tokens:
        budget = min(budget, model.context_tokens - reply_tokens(party, model))
    framing = estimate_prompt_tokens(request_for((), party, model, settings)) + _TOKENS_THAT_EXPLAIN_A_CHANGE
    if budget - framing < _LEAST_ROOM_FOR_CODE:
        raise InputError(
            f"{budget} tokens of prompt leave no room for code: raise prompt_budget, or ask fewer"
        )
    return budget - framing
