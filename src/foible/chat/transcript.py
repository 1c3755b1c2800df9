"""Reads a chat client's messages: what was said, and what the client wants now."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from foible.dialogue.wording import short_name

Role = Literal["system", "user", "assistant"]


class Said(NamedTuple):
    role: Role
    text: str

    def tidied(self) -> "Said":
        text = self.text.encode(errors="replace").decode().strip()
        return self if text == self.text else Said(self.role, text)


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
    r"### Task:\s|\W*(?:(?:ignore previous instructions|pause (?:your|the) roleplay)\W+(?:\w+ )?"
    r"(?:summari[sz]e|describe|provide|output|write|in the next response)"
    r"|write your next reply from the point of view of)",
    re.IGNORECASE,
)
_SYSTEM_CHORE = re.compile(r"\W*(?:please )?(?:summari[sz]e|write a summary)\b", re.IGNORECASE)
_CONTINUE = re.compile(r"\[continue (?:your last|the following) message", re.IGNORECASE)
_GROUP = re.compile(r"\[Start a new group chat\. Group members: (.{1,2000})\]")
_GROUP_SPEAKER = re.compile(r"\[Write the next reply only as (.{1,200})\.\]")
_BOOKKEEPING = re.compile(
    rf"\[(?:Start a new Chat|Example Chat)\]|{_GROUP.pattern}|{_GROUP_SPEAKER.pattern}", re.IGNORECASE
)
_LABEL = re.compile(r"\A[^\n:]{1,60}: ")


def is_chore(messages: Sequence[Said]) -> bool:
    """Whether it asks for a summary, a title or the user's own next line, which no character speaks."""
    last_reply = max((at for at, one in enumerate(messages) if one.role == "assistant"), default=-1)
    return any(
        _CHORE.match(one.text[:200]) or (one.role == "system" and _SYSTEM_CHORE.match(one.text[:200]))
        for one in (*messages[last_reply + 1 :], *(first for first in messages[:1] if first.role == "system"))
    )


def group_speaker(messages: Sequence[Said]) -> str:
    """The name of the member of a group whose line is wanted."""
    return next(
        (found[1] for note in _notes(messages)[::-1] if (found := _GROUP_SPEAKER.fullmatch(note))), ""
    )


def read(messages: Sequence[Said], name: str) -> Transcript:
    """As the character called `name` lived it."""
    notes = {note for note in _notes(messages) if _BOOKKEEPING.fullmatch(note) or _CONTINUE.match(note)}
    in_group = any(_GROUP.fullmatch(note) or _GROUP_SPEAKER.fullmatch(note) for note in notes)
    own_labels = (f"{name}: ", f"{short_name(name)}: ")
    past: list[Step] = []
    system: list[str] = []
    heard: list[str] = []
    overheard: list[str] = []
    for role, text in messages:
        if not text or text in notes:
            continue
        if role == "system":
            system.append(text)
        elif role == "user":
            heard.append(_LABEL.sub("", text) if in_group else text)
        elif in_group and _LABEL.match(text) and not text.startswith(own_labels):
            overheard.append(text)
        else:
            reply = text.partition(": ")[2] if text.startswith(own_labels) else text
            past.append(Step("\n".join(heard), _after_thinking(reply), "\n".join(overheard)))
            heard, overheard = [], []
    continues = not heard and (messages[-1].role == "assistant" or any(map(_CONTINUE.match, notes)))
    return Transcript(past, Step("\n".join(heard), "", "\n".join(overheard)), system, continues)


def _notes(messages: Sequence[Said]) -> list[str]:
    """The client's own remarks are in square brackets. Some clients send them as the user's."""
    return [text for _, text in messages if text.startswith("[")]


def _after_thinking(reply: str) -> str:
    """Some clients send back the reasoning that they were shown."""
    return reply.partition("</think>")[2].strip() if reply.startswith("<think>") else reply
