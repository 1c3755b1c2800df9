"""One measured figure, and the timer that most of them use."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
"""Data sets and real worlds, kept beside the checkout."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    peer: str = ""
    peer_value: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


def cpu_ms(work: Callable[[], object], *, calls: int = 1, rounds: int = 7) -> float:
    """Milliseconds of CPU for one call: the median over `rounds` of `calls` calls each."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        for _ in range(calls):
            work()
        times.append((time.process_time() - start) * 1000 / calls)
    return statistics.median(times)


def count_tokens(text: str) -> int:
    """In SmolLM2's tokens. The peers' counts are o200k's, which has four times the vocabulary."""
    return len(_tokenizer().encode(text).ids)


@cache
def _tokenizer():
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    path = hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")
    return Tokenizer.from_file(path).compile()
