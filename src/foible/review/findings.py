"""What a review found. A model's remark becomes a finding only once it is checked against the code."""

import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from foible.review.code.location import Span
from foible.review.code.source import Source
from foible.review.passages import Batch
from foible.world.names import fold

SEVERITIES = ("note", "warning", "error")

_CITED_NAME = re.compile(
    r"""[`'"](?P<quoted>[A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*)(?:\([^`'"]*\))?(?P<quote>[`'"])
      | \b(?P<bare>[A-Za-z_]\w*(?=\(\)) | _*[A-Za-z][A-Za-z0-9]*_\w+ | [a-z]{2,}[A-Z][a-z]\w*
          | [A-Z][a-z]+[A-Z][a-z]\w*(?=\ (?:class|function|method)\b))""",
    re.VERBOSE | re.ASCII,
)
_CITED_LINE = re.compile(r"\blines? (\d{1,9})", re.IGNORECASE)
# After such a word, the rest of a sentence speaks of what the code lacks.
_ADVICE = re.compile(
    r"\b(?:use(?! of)|consider|prefer|try|add|should|needs?|instead|rather than|replace|rename|switch|wrap"
    r"|missing|lacks?|without|no|never|not|such as|like|e\.g)\b|n't\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!e\.g)[.!?]\s")
_WORD = re.compile(r"\w+")
_KNOWN_ANYWHERE = {name for name in dir(builtins) if name[0].isupper()} | {
    *("null", "nil", "undefined", "NaN", "true", "false", "Err", "Ok", "Some", "Result", "Option", "Promise"),
    *("int", "str", "float", "list", "dict", "set", "bytes", "bool", "string"),
}
_SHARE_OF_WORDS_IN_A_DUPLICATE = 0.6


@dataclass(frozen=True, slots=True)
class Remark:
    """As the model gave it."""

    reviewer: str
    file: str
    line: int
    text: str
    fix: str = ""
    severity: str = "warning"


@dataclass(frozen=True, slots=True)
class Finding:
    reviewer: str
    source: Source
    line: int
    text: str
    fix: str = ""
    severity: str = "warning"
    seconded_by: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return self.source.path

    @property
    def surroundings(self) -> Span:
        return self.source.around(Span(self.line, self.line), 1)


@dataclass(frozen=True, slots=True)
class Review:
    party: tuple[str, ...]
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()
    """What was left out, split or dropped."""
    requests: int = 0
    complete: bool = True
    """False if the model failed on a part of the code."""


def checked(remark: Remark, party: Sequence[str], batch: Batch) -> Finding | None:
    """None if it cites a reviewer, a file, a line or a name that is not there."""
    reviewer = next((id for id in party if fold(id) == fold(remark.reviewer)), None)
    source = _source_cited(remark, batch)
    text = " ".join(remark.text.split())
    if not (reviewer and source and _WORD.search(text)):
        return None
    if any(int(line) > len(source.lines) for line in _CITED_LINE.findall(text)):
        return None
    known = [code for each in batch for code in (each.source.path, each.source.text, str(each.removed))]
    for name in _names_cited(text):
        if not any(name in code and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", code) for code in known):
            return None
    severity = remark.severity.lower() if remark.severity.lower() in SEVERITIES else "warning"
    return Finding(reviewer, source, remark.line, text, " ".join(remark.fix.split()), severity)


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each thing said of a line, with the others who said it, in the order of the code."""
    by_line: dict[tuple[str, int], list[Finding]] = defaultdict(list)
    for finding in findings:
        kept = by_line[finding.file, finding.line]
        index = next((n for n, first in enumerate(kept) if _say_the_same(first.text, finding.text)), None)
        if index is None:
            kept.append(finding)
            continue
        first = kept[index]
        others = dict.fromkeys(id for id in (*first.seconded_by, finding.reviewer) if id != first.reviewer)
        severity = max(first.severity, finding.severity, key=SEVERITIES.index)
        kept[index] = replace(
            first, seconded_by=tuple(others), severity=severity, fix=first.fix or finding.fix
        )
    return [finding for place in sorted(by_line) for finding in by_line[place]]


def _source_cited(remark: Remark, batch: Batch) -> Source | None:
    cited = "/" + remark.file.strip().removeprefix("./")
    sources = {each.source.path: each.source for each in batch if remark.line in each.numbers}
    if cited[1:] in sources:
        return sources[cited[1:]]
    paths = {each.source.path for each in batch}
    meant = [
        path for path in paths if cited == "/" or f"/{path}".endswith(cited) or cited.endswith(f"/{path}")
    ]
    return sources.get(meant[0]) if len(meant) == 1 else None


def _names_cited(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text):
        for cited in _CITED_NAME.finditer(_ADVICE.split(sentence, 1)[0]):
            name = cited["bare"] or cited["quoted"]
            # Plain quotes also hold ordinary words, which are no claim about the code.
            if cited["quote"] in ("'", '"') and not _CITED_NAME.fullmatch(name):
                continue
            yield from (part for part in re.split(r"\.|::", name) if part not in _KNOWN_ANYWHERE)


def _say_the_same(one: str, other: str) -> bool:
    first, second = set(fold(one).split()), set(fold(other).split())
    return 2 * len(first & second) >= _SHARE_OF_WORDS_IN_A_DUPLICATE * (len(first) + len(second))
