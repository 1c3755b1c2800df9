"""The lines to be reviewed, and their split into parts that a model has room for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from foible.llm.tokens import estimate_tokens
from foible.review.code.source import Source

LONGEST_LINE = 1000
_TOKENS_OF_A_HEADING = 20


@dataclass(frozen=True)
class Passage:
    source: Source
    numbers: Sequence[int]
    """The lines shown, in order."""
    added: frozenset[int] = frozenset()
    removed: Mapping[int, Sequence[str]] = field(default_factory=dict)

    def numbered(self) -> str:
        rows = []
        for before, number in zip((None, *self.numbers), self.numbers, strict=False):
            if before is not None and number > before + 1:
                rows.append("...")
            rows.append(self.row(number))
        return "\n".join(rows)

    def row(self, number: int) -> str:
        """A line as the model sees it, with the lines that a change took from beside it."""
        mark = "+" if number in self.added else ""
        after = self.removed.get(number + 1, ()) if number == len(self.source.lines) else ()
        rows = [f"-| {text}" for text in self.removed.get(number, ())]
        rows.append(f"{number}{mark}| {self.source.line(number)[:LONGEST_LINE]}")
        return "\n".join(rows + [f"-| {text}" for text in after])


Batch = Sequence[Passage]
"""What one request reviews."""


def batches(passages: Iterable[Passage], budget: int, *, mix_files: bool) -> Iterator[Batch]:
    """Every line once, in as few requests of `budget` tokens as whole definitions allow."""
    batch: list[Passage] = []
    room = budget
    for passage in passages:
        heading = estimate_tokens(passage.source.path) + _TOKENS_OF_A_HEADING
        for part, tokens in _parts(passage, budget - heading):
            if batch and (tokens + heading > room or not mix_files):
                yield batch
                batch, room = [], budget
            batch.append(part)
            room -= tokens + heading
    if batch:
        yield batch


def _parts(passage: Passage, budget: int) -> Iterator[tuple[Passage, int]]:
    numbers = passage.numbers
    # A small model spends a token on each digit of a line's number.
    costs = (estimate_tokens(passage.row(number)) + len(str(number)) for number in numbers)
    spent = [0, *accumulate(costs)]
    if spent[-1] <= budget:
        yield passage, spent[-1]
        return
    harm = _harm_of_cuts(passage.source)
    start = 0
    while start < len(numbers):
        end = start + 1
        while end < len(numbers) and spent[end + 1] - spent[start] <= budget:
            end += 1
        if end < len(numbers):
            end = min(range(end, start, -1), key=lambda cut: harm[numbers[cut]])
        yield replace(passage, numbers=numbers[start:end]), spent[end] - spent[start]
        start = end


def _harm_of_cuts(source: Source) -> list[tuple[int, bool]]:
    """For a cut before each line: how many definitions it breaks, and whether it breaks a paragraph."""
    steps = [0] * (len(source.lines) + 3)
    for definition in source.definitions:
        steps[definition.span.first + 1] += 1
        steps[definition.span.last + 1] -= 1
    in_paragraph = [False, False, *(bool(line.strip()) for line in source.lines), False]
    return list(zip(accumulate(steps), in_paragraph, strict=True))
