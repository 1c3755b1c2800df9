"""Summaries, titles and impersonation go to the model as they came. No character hears of them."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from itertools import groupby

from foible.chat.transcript import Said
from foible.dialogue.wording import clipped, within
from foible.llm.model import Message, Model, Request
from foible.llm.tokens import estimate_tokens

_REPLY_TOKENS = 400
_ROOM_FOR_FRAMING = 400


async def do_chore(model: Model, messages: Sequence[Said], on_text: Callable[[str], None]) -> str:
    opening = next((at for at, one in enumerate(messages) if one.role != "system"), len(messages) - 1)
    system, talk = "\n".join(one.text for one in messages[:opening]), list(messages[opening:])
    if model.context_tokens:
        room = model.context_tokens - _REPLY_TOKENS - _ROOM_FOR_FRAMING
        system = clipped(system, room // 3)
        talk = [one._replace(text=clipped(one.text, room // 2)) for one in talk]
        latest = within((f"{one.text} {one.role:20}" for one in talk[::-1]), room - estimate_tokens(system))
        talk = talk[-len(list(latest)) :]
    # Many models take one system message only, and the two roles strictly in turn.
    runs = groupby(talk, key=lambda one: one.role == "assistant")
    turns = tuple(
        Message("assistant" if replies else "user", "\n\n".join(one.text for one in run))
        for replies, run in runs
    )
    said = []
    async with aclosing(model.stream(Request(system, turns, max_tokens=_REPLY_TOKENS))) as pieces:
        async for piece in pieces:
            said.append(piece)
            on_text(piece)
    return "".join(said)
