"""Reads scenario files. Whatever is wrong in one is refused with its line, before anything is run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from foible.appraisal.llm import LONGEST_EVENT
from foible.errors import InputError
from foible.evaluation.cast import read_member
from foible.evaluation.expectations import Expectation, of_each, read_expectations
from foible.evaluation.written import Written
from foible.files.problems import quoted
from foible.world.outcome import Refusal
from foible.world.quantities import minutes_in
from foible.world.values import Character

SUITE = Path(__file__).parent / "suite"
MOST_EVENTS = 5_000
"""In one file."""
MOST_CHARACTERS = 20
MOST_PHRASES = 100

_SCENARIO_KEYS = ("title", "source", "character", "characters", "never_says", "events")
_EVENT_KEYS = ("event", "speaker", "after", "at", "expect")
_NOT_SCENARIOS = ("character", "card")


@dataclass(frozen=True, slots=True)
class Event:
    text: str
    speaker: str
    minutes: int
    """Since the event before."""
    at: str
    expectations: tuple[Expectation, ...]
    written: Written


@dataclass(frozen=True, slots=True)
class Scenario:
    title: str
    source: str
    file: Path
    cast: tuple[Character, ...]
    events: tuple[Event, ...]


def load_scenarios(paths: Iterable[str | Path] = (SUITE,)) -> list[Scenario]:
    """Of these files, and of the YAML files in these folders."""
    files = dict.fromkeys(file for path in paths for file in _files_in(Path(path).expanduser()))
    return [scenario for file in files for scenario in _read_file(file)]


def _files_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise InputError(f"There is no scenario file or folder at {path}.")
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in (".yml", ".yaml")
        and file.stem.lower() not in _NOT_SCENARIOS
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and not file.is_dir()
    ]
    if not files:
        raise InputError(f"{path} holds no scenario files, which end in .yml or .yaml.")
    return files


def _read_file(file: Path) -> Iterator[Scenario]:
    root = Written.read_strictly(file)
    common = root.fields((*_SCENARIO_KEYS, "scenarios"))
    if "scenarios" in common and "events" in common:
        raise common["events"].refusal("Beside `scenarios`, each scenario has its own `events`. Move these.")
    room = MOST_EVENTS
    read: dict[tuple[str | int, ...], tuple[Character, ...]] = {}
    for written in common["scenarios"].items() if "scenarios" in common else [root]:
        own = written.fields(_SCENARIO_KEYS)
        fields = common | own
        cast = _cast_written(own) or _cast_written(common)
        if cast is None:
            raise written.refusal(
                "This scenario has no `character`. Write one here, or give its file's path."
            )
        if "events" not in fields or not (events := fields["events"].items()):
            raise written.refusal("This scenario has no `events`. List one or more.")
        if (room := room - len(events)) < 0:
            raise events[room].refusal(f"A file can hold {MOST_EVENTS:,} events. Split it.")
        members = read[cast.where] = read.get(cast.where) or _read_cast(cast)
        names = [member.name for member in members]
        banned = [each["never_says"] for each in (common, own) if "never_says" in each]
        always = _never_said({phrases.where: phrases for phrases in banned}.values(), names)
        yield Scenario(
            title=_text(fields, "title") or file.stem,
            source=_text(fields, "source"),
            file=file,
            cast=members,
            events=tuple(_read_event(event, names, always) for event in events),
        )


def _text(fields: Mapping[str, Written], key: str) -> str:
    return fields[key].text() if key in fields else ""


def _cast_written(fields: Mapping[str, Written]) -> Written | None:
    if "character" in fields and "characters" in fields:
        raise fields["characters"].refusal("Write `character` or `characters`, not both.")
    return fields.get("character") or fields.get("characters")


def _read_cast(written: Written) -> tuple[Character, ...]:
    if not 1 <= len(members := written.items()) <= MOST_CHARACTERS:
        raise written.refusal(f"A scenario has from 1 to {MOST_CHARACTERS} characters.")
    cast: dict[str, Character] = {}
    for member in members:
        character = read_member(member)
        if cast.setdefault(character.name, character) is not character:
            raise member.refusal(f"Two characters are called {quoted(character.name)}. Rename one.")
    return tuple(cast.values())


def _never_said(lists: Iterable[Written], names: list[str]) -> list[Expectation]:
    found = []
    for phrases in lists:
        if len(phrases.items()) > MOST_PHRASES:
            raise phrases.refusal(f"`never_says` can hold {MOST_PHRASES} phrases.")
        found += of_each("never_says", phrases, names)
    return found


def _read_event(written: Written, names: list[str], always: list[Expectation]) -> Event:
    fields = written.fields(_EVENT_KEYS) if isinstance(written.value, dict) else {"event": written}
    text = _text(fields, "event")
    if not text and ("after" not in fields or "speaker" in fields):
        raise written.refusal("This entry has no `event`. Say what happens, or let time pass with `after`.")
    if len(text) > LONGEST_EVENT:
        raise fields["event"].refusal(f"An event can have {LONGEST_EVENT:,} characters. Split it.")
    expectations = read_expectations(fields["expect"], names) if "expect" in fields else []
    if not text and (spoken := [each for each in expectations if each.needs_reply]):
        raise spoken[0].written.refusal("Nothing is said where only time passes. Add an `event`.")
    return Event(
        text=text,
        speaker=_text(fields, "speaker"),
        minutes=_minutes(fields["after"]) if "after" in fields else 1,
        at=_text(fields, "at"),
        expectations=(*expectations, *(always if text else ())),
        written=written,
    )


def _minutes(written: Written) -> int:
    try:
        return minutes_in(written.text())
    except Refusal as refusal:
        raise written.refusal(f"`after` is {quoted(written.value)}. {refusal}") from None
