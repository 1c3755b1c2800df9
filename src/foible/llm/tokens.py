"""Sizes a prompt without a tokenizer."""

from foible.llm.model import Request

_TOKENS_AROUND_A_MESSAGE = 5


def estimate_tokens(text: str) -> int:
    """Roughly, and on the high side: small models spend a token on each byte outside ASCII."""
    plain = len(text.encode("ascii", "ignore"))
    other = len(text.encode("utf-8", "replace")) - plain
    return (plain * 4 + 14) // 15 + (other * 3 + 3) // 4


def estimate_prompt_tokens(request: Request) -> int:
    texts = (request.system, *(message.text for message in request.messages), request.begun)
    return sum(estimate_tokens(text) + _TOKENS_AROUND_A_MESSAGE for text in texts)
