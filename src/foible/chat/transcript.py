"""Reads a chat client's messages: what was said, and what the client wants now."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from foible.dialogue.wording import short_name


class Said(NamedTuple):
    role: Literal["system", "user", "assistant"]
    text: str


class Step(NamedTuple):
    """What the character heard, and what it answered. Either may be empty."""

    heard: str = ""
    reply: str = ""
    overheard: str = ""
    """The lines of a group's other members, each begun with its speaker's name."""


@dataclass(frozen=True, slots=True)
class Transcript:
    past: list[Step]
    now: Step
    """It has no reply yet."""
    system: list[str]
    continues: bool
    """The last reply is to go on."""


# A client says neither who is to speak nor what kind of request it makes, except in words like these.
_CHORE = re.compile(
    r"\W*(?:(?:ignore previous instructions|pause (?:your|the) roleplay)\W+(?:\w+ )?"
    r"(?:summari[sz]e|describe|provide|output|write|in the next response)"
    r"|write your next reply from the point of view of|task:\s)",
    re.IGNORECASE,
)
_SYSTEM_CHORE = re.compile(r"\W*(?:please )?(?:summari[sz]e|impersonate|write a summary)\b", re.IGNORECASE)
_CONTINUE = re.compile(r"\[continue (?:your last|the following) message", re.IGNORECASE)
_GROUP = re.compile(r"\[Start a new group chat\. Group members: (.{1,2000})\]")
_GROUP_SPEAKER = re.compile(r"\[Write the next reply only as (.{1,200})\.\]")
_BOOKKEEPING = re.compile(r"\[(?:Start a new Chat|Example Chat)\]", re.IGNORECASE)
_LABEL = re.compile(r"([^\n:]{1,60}): ")


def is_chore(messages: Sequence[Said]) -> bool:
    """Whether it asks for a summary, a title or the user's own next line, which no character speaks."""
    last_reply = max((at for at, one in enumerate(messages) if one.role == "assistant"), default=-1)
    return any(
        _CHORE.match(one.text[:200]) or (one.role == "system" and _SYSTEM_CHORE.match(one.text[:200]))
        for one in (*messages[last_reply + 1 :], *(first for first in messages[:1] if first.role == "system"))
    )


def group_speaker(messages: Sequence[Said]) -> str:
    """The name of the member of a group whose line is wanted."""
    return next((found[1] for one in messages[::-1] if (found := _GROUP_SPEAKER.fullmatch(one.text))), "")


def read(messages: Sequence[Said], name: str) -> Transcript:
    """As the character called `name` lived it."""
    in_group = bool(group_speaker(messages)) or any(_GROUP.fullmatch(one.text) for one in messages)
    own_names = (name, short_name(name))
    past: list[Step] = []
    system: list[str] = []
    heard: list[str] = []
    overheard: list[str] = []
    continues = bool(messages) and messages[-1].role == "assistant"
    for role, text in messages:
        label = _LABEL.match(text)
        if _CONTINUE.match(text):
            continues = True
        elif not text or any(note.fullmatch(text) for note in (_BOOKKEEPING, _GROUP, _GROUP_SPEAKER)):
            continue
        elif role == "system":
            system.append(text)
        elif role == "user":
            heard.append(text[label.end() :] if label and in_group else text)
        elif in_group and label and label[1] not in own_names:
            overheard.append(text)
        else:
            reply = _after_thinking(text[label.end() :] if label and label[1] in own_names else text)
            past.append(Step(_joined(heard), reply, _joined(overheard)))
            heard, overheard = [], []
    return Transcript(past, Step(_joined(heard), "", _joined(overheard)), system, continues and not heard)


def _joined(texts: Iterable[str]) -> str:
    return "\n".join(texts)


def _after_thinking(reply: str) -> str:
    """Some clients send back the reasoning that they were shown."""
    return reply.partition("</think>")[2].strip() if reply.startswith("<think>") else reply
