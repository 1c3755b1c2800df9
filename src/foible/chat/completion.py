"""Answers a chat client. All that a character is in a chat follows from the history that the client sends."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from foible.chat.chores import do_chore
from foible.chat.matching import letters
from foible.chat.sampling import Sampling, Tuned
from foible.chat.transcript import Said, Step, group_speaker, is_chore, read
from foible.chat.turns import Audience, Chat
from foible.chat.wording import what_moved
from foible.errors import InputError
from foible.llm.usage import Usage, metered
from foible.play.commands import LONGEST_COMMAND
from foible.play.people import candidates, find
from foible.play.world import World
from foible.tavern.voice import greetings
from foible.world.values import Character

STEPS_PLAYED_IN_FULL = 100
"""Of a history that is new to the journal, the steps before these can be recalled but move no mind."""
_LETTERS_COMPARED = 40
_SOMEBODY = "\0"


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    reasoning: str
    """What moved in the character's mind."""
    usage: Usage
    ran_out: bool
    turn: int | None = None


async def complete(
    world: World,
    character: str,
    messages: Sequence[Said],
    *,
    user: str = "",
    sampling: Sampling | None = None,
    audience: Audience | None = None,
    chore: bool = False,
) -> Completion:
    """The next message of a chat. Chats of different `user`s are kept apart even if their words are alike."""
    messages = [message.tidied() for message in messages]
    if not any(message.text for message in messages):
        raise InputError("the messages hold no text")
    voice = Tuned(world.model, sampling or Sampling())
    if chore or is_chore(messages):
        with metered() as usage:
            text = await do_chore(voice.as_model, messages, audience.text if audience else lambda _: None)
        return Completion(text, "", usage, voice.ran_out)

    view, member = world.view, group_speaker(messages)
    speaker = find(view, member if member and candidates(view, member) else character)
    transcript, chat = read(messages, speaker.name), Chat(world, speaker.id, ascii(user))
    if (length := len(transcript.now.heard)) > LONGEST_COMMAND:
        raise InputError(f"a message may have {LONGEST_COMMAND:,} characters, and this has {length:,}")
    with world.runner.journal.explained():
        after = await _catch_up(chat, transcript.past, speaker)
        turn, text = await chat.answer(transcript, after, voice.as_model, audience)
    reasoning = "".join(what_moved(feeling) for feeling in turn.feelings if feeling.character == speaker.id)
    return Completion(text, reasoning, turn.usage, voice.ran_out, turn.id)


async def _catch_up(chat: Chat, past: Sequence[Step], speaker: Character) -> int:
    turn, known = chat.marks.find(past, greeted=bool(past) and _is_greeting(past[0], speaker))
    for at in range(known, len(past)):
        turn = await chat.record(past[at], turn, in_full=len(past) - at <= STEPS_PLAYED_IN_FULL)
        await asyncio.sleep(0)  # Other chats go on meanwhile.
    return turn


def _is_greeting(step: Step, speaker: Character) -> bool:
    """By how it begins and ends, since the client fills in its own name for the user."""
    if step.heard:
        return False
    said = letters(step.reply)
    return any(
        said.startswith(letters(parts[0])[:_LETTERS_COMPARED])
        and said.endswith(letters(parts[-1])[-_LETTERS_COMPARED:])
        for parts in (greeting.split(_SOMEBODY) for greeting in greetings(speaker, _SOMEBODY))
    )
