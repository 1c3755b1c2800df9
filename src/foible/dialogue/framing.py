"""Puts a conversation to a model in the form that it answers best.

A small model copies the form of what it reads. So a steerable one gets a story in prose and a reply
begun for it (`Mara says, "`), and stops at the closing quote. Hosted models often refuse a begun reply,
and follow instructions instead.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from foible.llm.model import Message, Request

_SAYS = 'says, "'
_CONFESSES = 'confesses, "'


class Spoken(NamedTuple):
    """An earlier step of the conversation."""

    cue: str
    speech: str
    deed: str = ""
    """What it did as it spoke: a phrase for a steerable model, an action line for another."""


Manner = Literal["says", "recalls", "confesses"]
"""Whether the line is free, or should give a fact that the cue holds."""


def frame(
    system: str,
    past: Iterable[Spoken],
    cue: str,
    *,
    name: str,
    steerable: bool,
    choices: Sequence[str] = (),
    manner: Manner = "says",
    thread: str = "",
    seed: int | None = None,
) -> Request:
    """The request for `name`'s next line. A steerable model must begin by doing one of `choices`."""
    messages = []
    for step in past:
        messages += [Message("user", step.cue), Message("assistant", _as_written(step, name, steerable))]
    messages.append(Message("user", cue))
    if not steerable:
        return Request(system, tuple(messages), max_tokens=400, temperature=0.8, seed=seed, thread=thread)
    openings = " | ".join(json.dumps(f" {choice} and {_SAYS}", ensure_ascii=False) for choice in choices)
    return Request(
        system,
        tuple(messages),
        max_tokens=100,
        temperature=0.6 if manner == "says" else 0.2,
        may_quote=manner != "says",
        seed=seed,
        thread=thread,
        begun=name if choices else f"{name} {_CONFESSES if manner == 'confesses' else _SAYS}",
        grammar=f'root ::= ({openings}) [^"”\\n]+ "\\""' if choices else "",
        stop=() if choices else ('"', "”", "\n"),
    )


def _as_written(step: Spoken, name: str, steerable: bool) -> str:
    if steerable:
        return f'{name} {step.deed + " and " if step.deed else ""}{_SAYS}{step.speech}"'
    return f"[{step.deed}]\n{step.speech}".strip() if step.deed else step.speech or "..."
