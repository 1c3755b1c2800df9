"""Runs requests on a loaded model, one at a time."""

import re
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from foible.errors import ModelError
from foible.llm.answers import JsonSchema
from foible.llm.chat import as_chat
from foible.llm.embedded.llama import Llama
from foible.llm.embedded.slots import CONTEXT_TOKENS, Slot, Slots
from foible.llm.model import Message, Request
from foible.llm.usage import Usage

_TOKENS_IN_A_WARMING_STEP = 16
_LEAST_ROOM_FOR_A_REPLY = 64
_MOST_CHARACTERS = CONTEXT_TOKENS * 32
_UNWRITTEN = "\ue000"
_MARKUP = re.compile(r"<(?=[|｜]|/?s>|(?:start|end)_of_turn>|[be]os>)|\[(?=/?INST\])")

_SAMPLING = {"top_k": 40, "top_p": 0.95, "min_p": 0.05}
_AGAINST_REPETITION = {
    # Words just used are a little less likely.
    "repeat_penalty": 1.1,
    "repeat_last_n": 128,
    # Going on with a phrase from anywhere in the talk is the less likely, the longer the phrase.
    "dry_multiplier": 0.8,
    "dry_allowed_length": 4,
    "dry_penalty_last_n": CONTEXT_TOKENS,
    # By default a quotation mark ends a phrase, which would let every reply open with the same word.
    "dry_sequence_breakers": ["\n"],
}
_AGAINST_LOOPS = {"dry_multiplier": 0.8, "dry_allowed_length": 4, "dry_penalty_last_n": 96}
_TIGHT_JSON = {
    # Free to indent, a small model can write spaces until its tokens run out.
    "whitespace_flexible": False,
    "item_separator": ", ",
    "key_separator": ": ",
    # Otherwise one keyword that llama.cpp does not know makes it ignore the whole schema.
    "lenient": True,
}


class Runner:
    def __init__(self, llama: Llama) -> None:
        self.llama = llama
        self._slots = Slots()

    def generate(
        self, request: Request, schema: JsonSchema | None, cost: Usage
    ) -> Generator[str, None, None]:
        """Yields "" between batches of the prompt, so that a long one can be cancelled too."""
        prompt = self._tokens(self._render(request) + _as_text(request.begun))
        room = CONTEXT_TOKENS - len(prompt)
        if room < min(request.max_tokens, _LEAST_ROOM_FOR_A_REPLY):
            raise _too_long(f"{len(prompt):,} tokens")
        longest = min(request.max_tokens, room)
        slot = self._claim(request.thread, len(prompt) + longest)
        body = _sampling(request, schema) | {"stream": True, "return_progress": True, "return_tokens": True}
        body |= {"prompt": prompt, "n_predict": longest, "id_slot": slot.number}
        cost.prompt_tokens = len(prompt)
        with closing(self.llama.stream("/completion", body)) as events:
            for event in events:
                if reading := event.get("prompt_progress"):
                    cost.cached_tokens = reading["cache"]
                    slot.tokens = prompt[: reading["processed"]]
                else:
                    slot.tokens += event["tokens"]
                    cost.reply_tokens = event["tokens_predicted"]
                yield event["content"]

    def read_ahead(self, request: Request) -> bool:
        """Read a few more tokens of the prompt, and say whether that was the last of them."""
        if request.messages and request.messages[-1].role == "user":
            text = self._render(request) + _as_text(request.begun)
        else:
            going_on = replace(request, messages=(*request.messages, Message("user", _UNWRITTEN)))
            text = self._render(going_on).rpartition(_UNWRITTEN)[0]
        prompt = self._tokens(text)
        if len(prompt) >= CONTEXT_TOKENS:
            return True
        slot = self._claim(request.thread, len(prompt))
        known = slot.known(prompt)
        if known < len(prompt):
            self._read(slot, prompt[: known + _TOKENS_IN_A_WARMING_STEP])
        return known + _TOKENS_IN_A_WARMING_STEP >= len(prompt)

    def _claim(self, thread: str, tokens: int) -> Slot:
        slot = self._slots.claim(thread)
        for other in self._slots.in_the_way(slot, tokens):
            self._read(other, other.tokens[:1])  # A slot keeps only its last prompt.
        return slot

    def _read(self, slot: Slot, prompt: list[int]) -> None:
        self.llama.ask("/completion", {"prompt": prompt, "n_predict": 0, "id_slot": slot.number})
        slot.tokens = prompt

    def _render(self, request: Request) -> str:
        chat = as_chat(request)
        if (length := sum(len(message["content"]) for message in chat)) > _MOST_CHARACTERS:
            raise _too_long(f"{length:,} characters")
        chat = [message | {"content": _as_text(message["content"])} for message in chat]
        body = {"messages": chat, "chat_template_kwargs": {"enable_thinking": False}}
        return str(self.llama.ask("/apply-template", body)["prompt"])

    def _tokens(self, text: str) -> list[int]:
        return list(self.llama.ask("/tokenize", {"content": text, "add_special": True})["tokens"])


def _as_text(text: str) -> str:
    """A space spoils the marks by which chat formats end one speaker's turn and begin another's."""
    return _MARKUP.sub(r"\g<0> ", text)


def _sampling(request: Request, schema: JsonSchema | None) -> dict[str, Any]:
    chosen: dict[str, Any] = _SAMPLING | {"temperature": request.temperature, "stop": request.stop}
    if request.seed is not None:
        chosen["seed"] = request.seed % (2**32 - 1)  # The last 32-bit number asks for a random seed.
    if schema:
        return chosen | _AGAINST_LOOPS | {"json_schema": _closed(schema) | {"x-guidance": _TIGHT_JSON}}
    if request.may_quote or (request.grammar and request.temperature == 0):  # The second is a choice.
        return chosen | {"grammar": request.grammar}
    return chosen | _AGAINST_REPETITION | {"grammar": request.grammar}


def _closed(node: Any) -> Any:
    """The schema with no room for fields of the model's own invention."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    parts = {key: _closed(value) for key, value in node.items()}
    has_fields = node.get("type") == "object" and "properties" in node
    return {"additionalProperties": False} | parts if has_fields else parts


def _too_long(size: str) -> ModelError:
    return ModelError(
        f"the prompt is too long for the embedded model: {size}, "
        f"where {CONTEXT_TOKENS:,} tokens must hold it and the reply"
    )
