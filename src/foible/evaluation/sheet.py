"""A blind sheet for people to fill in. Only an entry's id tells what it is, and only to foible."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from foible.evaluation.passages import MOST_PASSAGES, Passage, Version
from foible.evaluation.reader import RUBRIC, Verdict, verdict_of
from foible.evaluation.written import Written
from foible.files.emit import dump
from foible.mind.fields import number_in

_HEADING = (
    "Read each portrait and passage. After each colon below them, write a mark from 1 (false) to 10 (true)."
)


def _id(number: int, version: Version) -> str:
    return "p" + hashlib.sha256(f"{number} {version.name}".encode()).hexdigest()[:8]


@cache
def _known_ids() -> dict[str, tuple[int, Version]]:
    return {_id(number, version): (number, version) for number in range(MOST_PASSAGES) for version in Version}


def blind_sheet(passages: Sequence[Passage]) -> bytes:
    entries = [
        {"id": _id(each.number, each.version), "portrait": each.portrait, "passage": each.transcript}
        | dict.fromkeys(RUBRIC, "?")
        for each in random.Random(0).sample(passages, len(passages))
    ]
    notes = [_HEADING, *(f"  {name}: {meaning}" for name, meaning in RUBRIC.items())]
    return "".join(f"# {note}\n" for note in notes).encode() + dump({"passages": entries})


def _mark(words: str) -> float | None:
    mark = number_in(words.removesuffix("/10").replace(",", "."))
    return mark if mark is not None and 1 <= mark <= 10 else None


def read_sheets(files: Sequence[Path]) -> Verdict:
    """One sheet for each person. An entry with no marks is left out."""
    marks: dict[tuple[int, Version], list[float]] = defaultdict(list)
    for file in files:
        root = Written.read_strictly(file)
        if "passages" not in (sheet := root.fields(["passages"])):
            raise root.refusal("This sheet has no `passages`. `foible eval --sheet` writes one.")
        for entry in sheet["passages"].items():
            fields = entry.fields(["id", "portrait", "passage", *RUBRIC])
            given = [fields[name] for name in RUBRIC if name in fields and fields[name].value != "?"]
            if not given:
                continue
            if "id" not in fields or len(given) < len(RUBRIC):
                raise entry.refusal(f"A rated entry needs its id and all of {', '.join(RUBRIC)}.")
            key = fields["id"].word(lambda id: _known_ids().get(id.casefold()), "as foible wrote it")
            marks[key].append(fmean(mark.word(_mark, "a mark from 1 to 10") for mark in given))
    people = "1 person" if len(files) == 1 else f"{len(files)} people"
    return verdict_of(people, {key: fmean(each) for key, each in marks.items()})
