"""Code and reviews as text for a terminal."""

from collections.abc import Iterable

from foible.review.code.location import Span
from foible.review.code.source import Source
from foible.review.findings import Finding, Review

_WIDEST_LINE = 200


def visible(text: str) -> str:
    """On one line, with each hidden character spelled out: in code, that may be the very fault."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each in "\t\u3000" else ascii(each)[1:-1] for each in text)


def clipped(code: str) -> str:
    return visible(code[:_WIDEST_LINE]) + ("…" if len(code) > _WIDEST_LINE else "")


def listing(source: Source, span: Span, *, marked: int = 0) -> list[str]:
    width = len(str(span.last))
    return [
        f"{'>' if number == marked else ' '} {number:>{width}} | {clipped(source.line(number))}".rstrip()
        for number in span.numbers
    ]


def as_text(review: Review, prefix: str = "") -> str:
    """`prefix` goes before each path, to make it a place that the party can go to."""
    blocks = ["\n".join(_finding(each, prefix)) for each in review.findings]
    closing = [*closing_words(review), *review.notes]
    return "\n\n".join(filter(None, [*blocks, "\n".join(map(visible, closing))]))


def closing_words(review: Review) -> list[str]:
    if not review.requests:
        return ["There is nothing to review."]
    spoke = {id for each in review.findings for id in (each.reviewer, *each.seconded_by)}
    return [f"{id}: Nothing to report." for id in review.party if id not in spoke]


def _finding(finding: Finding, prefix: str) -> Iterable[str]:
    yield visible(f'{finding.reviewer}: "{finding.text}"')
    seconded = f", also found by {', '.join(finding.seconded_by)}" if finding.seconded_by else ""
    yield visible(f"  {prefix}{finding.file}:{finding.line} ({finding.severity}{seconded})")
    yield from (f"  {row}" for row in listing(finding.source, finding.surroundings, marked=finding.line))
    if finding.fix:
        yield visible(f"  Fix: {finding.fix}")
