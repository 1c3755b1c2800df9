"""Finds what is wrong in a world's files. It writes nothing, not even a cache."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from foible.errors import InputError
from foible.files import limits, paths
from foible.files.check_character import character_findings
from foible.files.fields import first, mapping, text
from foible.files.index import Index
from foible.files.lookup import (
    find_prototype,
    find_room,
    parents,
    prototype_name,
    prototypes_written,
    room_at,
)
from foible.files.placing import mirror_names, stated_place
from foible.files.problems import Finding, Problem, number_findings, quoted
from foible.files.rooms import destination, read_room, written_exits
from foible.files.source import (
    BROKEN,
    CHARACTER,
    PROTOTYPE,
    ROOM,
    ROSTER,
    STORY,
    THING,
    Source,
    holder_written,
)
from foible.files.store import FileEdit, WorldFiles
from foible.files.story import story_player

_ORDER = ("error", "warning", "note")
_CUT_SHORT = "A turn was cut short at this file. Opening the world, as `foible show` does, makes it whole."
_UNENFORCED = ("guard", "guard_js", "condition", "access", "requires")


@dataclass(frozen=True, slots=True)
class Report:
    characters: list[str]
    rooms: list[str]
    problems: list[Problem]
    """Errors first, then warnings, then notes."""

    @property
    def ok(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)


def check_world(
    root: str | Path, *, homes: Iterable[str | Path] = (), unfinished: Sequence[FileEdit] = ()
) -> Report:
    """With the edits that a crash left `unfinished`, it checks the world that they will make."""
    with WorldFiles.open(root, homes=homes, watch=False, untouched=True) as files:
        view, problems = files.draft({edit.path: edit.after for edit in unfinished}), files.problems
        problems += [Problem(edit.path, 1, "warning", _CUT_SHORT) for edit in unfinished]
        everything = list(view.index.paths())
        if not everything and not problems:
            raise InputError(f"{root} holds no YAML files, so it is not a world. `foible init` makes one.")
        for source in filter(None, map(view.index.source, everything)):
            if source.entry.kind == BROKEN:
                problems.append(Problem(source.path, source.entry.line, "error", source.entry.problem))
                continue
            for severity, where, message in _worst(_findings(view.index, source)):
                problems.append(Problem(source.path, source.document.line(where), severity, message))
        ordered = sorted(set(problems), key=lambda p: (_ORDER.index(p.severity), p.file, p.line, p.message))
        return Report(list(view.character_ids()), list(view.room_paths()), ordered)


def _worst(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: _ORDER.index(finding[0]))[: limits.PROBLEMS_A_FILE]


def _findings(index: Index, source: Source) -> Iterator[Finding]:
    kind = source.entry.kind
    if kind in (CHARACTER, THING, ROOM, STORY, ROSTER):
        yield from _yaml_findings(source)
    if kind in (CHARACTER, THING, PROTOTYPE, ROOM):
        yield from _inheritance_findings(index, source)
    if kind == CHARACTER:
        yield from character_findings(index, source)
    elif kind == THING:
        yield from _thing_findings(index, source)
    elif kind == ROOM:
        yield from _room_findings(index, source)
    elif kind == PROTOTYPE:
        yield from _stray_record_findings(index, source)
    elif kind in (STORY, ROSTER):
        yield from _mirror_findings(index, source)


def _yaml_findings(source: Source) -> Iterator[Finding]:
    tree = source.document.tree
    if tree and tree.duplicates:
        keys = ", ".join(list(dict.fromkeys(quoted(key.value) for key in tree.duplicates))[:5])
        message = f"A duplicate key ({keys}): the last one wins. Delete the other."
        yield "note", min(key.start for key in tree.duplicates), message
    if tree and tree.second_document is not None:
        message = "A second YAML document starts here, and is not read. Delete the `---`, or split the file."
        yield "warning", tree.second_document, message


def _inheritance_findings(index: Index, source: Source) -> Iterator[Finding]:
    where = source.fields.path("prototype" if "prototype" in source.fields.values else "inherits")
    directory = paths.folder(source.path)
    for name in filter(None, map(prototype_name, prototypes_written(source))):
        if paths.key(source.path) in paths.readings(name, directory, file_first=True)[:1] and "/" in name:
            yield "warning", where, "It names itself as its prototype, which is a cycle. Name another file."
        elif source.entry.kind == THING and "/" in name and not find_prototype(index, name, source.path):
            leaves = paths.is_outside(paths.join(directory, name))
            if leaves or paths.is_yaml(name):
                cause = "is outside the world" if leaves else "is missing or broken"
                yield (
                    "warning",
                    where,
                    f"The prototype {quoted(name)} {cause}, so it is not read. Correct it.",
                )
    generation, seen = [source], set[str]()
    while generation:
        elders = (parent for one in generation for parent in parents(index, one, source.entry.kind))
        generation = list(
            {e.path: e for e in elders if isinstance(e, Source) and e.path not in seen}.values()
        )
        seen.update(elder.path for elder in generation)
        if source.path in seen:
            yield "error", where, "Its prototypes form a cycle that leads back to it. Remove one of them."
            return
        if len(seen) > limits.PROTOTYPE_CHAIN:
            yield (
                "error",
                where,
                f"It inherits from over {limits.PROTOTYPE_CHAIN} files, the limit. Use fewer.",
            )
            return


def _thing_findings(index: Index, source: Source) -> Iterator[Finding]:
    for name in ("weight", "bulk"):
        for _, where, message in number_findings(source.fields.get(name), source.fields.path(name), 0, None):
            yield "warning", where, message
    places, where = source.entry.places, source.fields.path("location")
    if not places:
        return
    stated, place = stated_place(index, source.path, places), index.place(source.path)
    if holder_written(places[0]) is not None and not stated.room and not place.holder:
        yield (
            "warning",
            where,
            "No inventory lists it, so it is back at its home. List it, or delete this line.",
        )
    elif stated.room and place.holder:
        yield "note", where, f"{place.holder} lists it, and an inventory wins over this line. Delete one."
    elif paths.looks_like_path(places[0]) and not stated.room and not place.holder:
        yield "warning", where, f"{quoted(places[0])} is no room, so it stays at its home. Correct the path."


def _stray_record_findings(index: Index, source: Source) -> Iterator[Finding]:
    if source.fields.get("name") and room_at(index, paths.key(paths.folder(source.path))):
        remedy = "If it should be, put its fields under `character:` or `object:`."
        yield (
            "note",
            source.fields.base,
            f"It is neither a character nor an object, so it is in no room. {remedy}",
        )


def _room_findings(index: Index, source: Source) -> Iterator[Finding]:
    room, exits = index.result(source.path, read_room), source.fields.path("exits")
    if text(source.fields.get("exits")):
        yield (
            "error",
            exits,
            "`exits` is not a map, so the room has none. Write `east: {to: ../quay/}` under it.",
        )
    for (name, where, fields), exit in zip(written_exits(source), room.exits if room else (), strict=True):
        if exit.to is None:
            cause = (
                f"leads to {quoted(to)}, which is no room" if (to := destination(fields)) else "has no `to`"
            )
            remedy = "Give the path of a folder that has a ROOM.yml, from this file"
            yield "warning", (*exits, *where), f"The exit {quoted(name)} {cause}. {remedy}."
        elif not exit.locked and (gate := next((key for key in _UNENFORCED if first(fields, key)), None)):
            message = (
                f"`{gate}` is never run, so the exit {quoted(name)} is open. To shut it, add `locked: true`."
            )
            yield "note", (*exits, *where), message


def _mirror_findings(index: Index, source: Source) -> Iterator[Finding]:
    entry = source.entry
    if entry.kind == STORY:
        clock = source.fields.path("story_minutes")
        yield from number_findings(source.fields.get("story_minutes"), clock, 0, None)
        if entry.home and not entry.outside and not story_player(index):
            key = "character" if "character" in mapping(source.fields.get("player")) else "home"
            message = (
                f"The player {quoted(entry.home)} has no file here. Correct the path, or play with `--as ID`."
            )
            yield "warning", source.fields.path("player", key), message
    stale = {
        path
        for who, written in entry.listings
        for path in index.tagged(f"file:{who}") + index.tagged(f"called:{who}")
        if who in mirror_names(index, path) and index.place(path).room != find_room(index, written, "")
    }
    if stale:
        cause = f"This mirror disagrees with {min(stale)}" + (
            f" and {len(stale) - 1} more" * (len(stale) > 1)
        )
        where = source.fields.path("player", "location") if entry.kind == STORY else ()
        yield "note", where, f"{cause}. A character's own file wins, so edit that to move it."
