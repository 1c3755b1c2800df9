"""Finds out who knows a fact."""

import asyncio
from typing import NamedTuple

from foible.dialogue.secrets import free_fields, secrets_of
from foible.dialogue.wording import clipped
from foible.memory.relevance import subject_terms
from foible.memory.topics import bearing_on
from foible.play.runner import Runner
from foible.world.values import Character

MOST_KNOWERS = 100
_TOKENS_QUOTED = 80


class Knower(NamedTuple):
    id: str
    name: str
    evidence: str
    remembered: bool
    """It is a memory, and not a part of the author's description."""


async def who_knows(runner: Runner, fact: str) -> list[Knower]:
    """Those with a memory or a description that plainly bears on it. Secrets are not searched."""
    # A remark must match in two words, and a question need not.
    query = fact if len(subject_terms(fact)) > 1 else f"{fact}?"
    view, knowers = runner.draft(), []
    for id in list(view.character_ids()):
        if (one := view.character(id)) and (knower := _knowing(runner, one, query, view.now)):
            knowers.append(knower)
        if len(knowers) == MOST_KNOWERS:
            break
        await asyncio.sleep(0)
    return knowers


def _knowing(runner: Runner, one: Character, query: str, now: int) -> Knower | None:
    with runner.journal.explained():
        found = runner.services.memories.recall(one, runner.journal.storyline(), query, 1, now, strict=True)
    secrets = secrets_of(one)
    described = [field for field in free_fields(one) if field not in secrets]
    texts = [memory.text for memory in found] or bearing_on(query, described)
    return Knower(one.id, one.name, clipped(texts[0], _TOKENS_QUOTED), bool(found)) if texts else None
