"""Moving through code, where a folder is a room and a file is a thing in it. No model is asked."""

import re
from dataclasses import replace

from foible.errors import InputError
from foible.review.code.follow import follow_import
from foible.review.code.location import LINES, Location, Span, folder_of, is_code, split_lines
from foible.review.code.repository import IGNORED, Missing
from foible.review.code.search import search as search_repository
from foible.review.code.source import Source
from foible.review.display import clipped, listing, visible
from foible.review.party import Outing
from foible.world.changes import CharacterMoved
from foible.world.names import fold, name_keys
from foible.world.outcome import Outcome, refuse
from foible.world.values import Place

_MOST_ROWS = 60
_MOST_LINES = 500
_LINES_AROUND = 5
_SHORT_FILE = 30
_QUOTED = re.compile(r"[\"“'‘`](.*)[\"”'’`]\.?")
_LINES_NAMED = re.compile(rf"lines? ({LINES})\.?", re.IGNORECASE)
_SAID_TO_SOMEONE = re.compile(r" (?:him|her|them|me|us|you|your|my|\w+sel(?:f|ves))[ .,!?]", re.IGNORECASE)


def go(outing: Outing, words: str) -> Outcome | None:
    """To code or, when no code has that name, to a room."""
    try:
        return _arrive(outing, locate(outing, words))
    except Missing as missing:
        if re.search(r"^@|/|\.\w", words):
            raise
        walk = _go_to_a_room(outing, words)
        return walk if walk is None or walk.ok else refuse(f"{visible(str(missing))}. {walk.text}")


def glance(outing: Outing, words: str) -> Outcome | None:
    """`look at` a file or a definition. Anything else may be a person."""
    if outing.draft.characters_named(words):
        return None
    try:
        return _arrive(outing, locate(outing, words))
    except Missing:
        return None


def lines(outing: Outing, words: str) -> Outcome:
    return _arrive(outing, locate(outing, f"lines {words}"))


def look(outing: Outing, words: str) -> Outcome:
    return Outcome(True, _view(outing, *outing.desk.repositories.resolve(outing.here)))


def up(outing: Outing, words: str) -> Outcome:
    here = outing.here
    if not here.path:
        raise InputError("this is the top of the repository: `leave code` returns to the rooms")
    return _arrive(outing, Location(here.repo, folder_of(here.path.removesuffix("/"))))


def back(outing: Outing, words: str) -> Outcome:
    """A place that has gone since is passed over. The trail ends in the rooms."""
    while outing.party.trail:
        try:
            location, source = outing.desk.repositories.resolve(Location.parse(outing.party.trail.pop()))
        except InputError:
            continue
        outing.move_all(str(location))
        return outing.done(_view(outing, location, source))
    return leave(outing, "")


def leave(outing: Outing, words: str) -> Outcome:
    room = _way_out(outing)
    outing.party.trail = []
    outing.move_all(room)
    arrived = outing.draft.room(room)
    return outing.done(f"You leave the code, and are back in {arrived.name if arrived else room}.")


def follow(outing: Outing, words: str) -> Outcome:
    here, source = outing.desk.repositories.resolve(outing.here)
    if source is None:
        raise InputError(f"{here} is a folder: first `enter` a file")
    path, line = follow_import(outing.desk.repositories[here.repo], source, _unquoted(words))
    return _arrive(outing, Location(here.repo, path, Span(line, line) if line else None))


def search(outing: Outing, words: str) -> Outcome | None:
    if _is_speech(words):
        return None
    wanted = _unquoted(words)
    if not wanted.strip():
        raise InputError("say what to search for")
    here, _ = outing.desk.repositories.resolve(replace(outing.here, span=None))
    results = search_repository(outing.desk.repositories[here.repo], wanted, near=here.path)
    rows = [
        f"@{here.repo}/{visible(hit.path)}:{hit.line}: {clipped(hit.text.strip())}" for hit in results.hits
    ]
    if results.more:
        rows.append(f"These are the nearest {len(rows)}, and there are more.")
    rows = rows or [visible(f'"{wanted}" is nowhere in @{here.repo}/.')]
    if results.too_large:
        rows.append(visible(f"Too large to search: {', '.join(results.too_large[:10])}"))
    return Outcome(True, "\n".join(rows))


def locate(outing: Outing, words: str) -> Location:
    """What the words name from here: a location, lines, a path, or a definition in this file."""
    words = _unquoted(words)
    if is_code(words):
        return Location.parse(words)
    here, repositories = outing.here, outing.desk.repositories
    if lines := _LINES_NAMED.fullmatch(words):
        if here.is_folder:
            raise InputError(f"{here} is a folder: first `enter` a file")
        return replace(here, span=Span.parse(lines[1]))
    path, span = split_lines(words)
    for start in dict.fromkeys((here.folder, "")):
        try:
            return Location(here.repo, repositories[here.repo].find(start + path), span)
        except Missing:
            if path.startswith("."):
                raise
    _, source = repositories.resolve(replace(here, span=None))
    if source and (definition := source.defined(words)):
        return replace(here, span=definition.span)
    raise Missing(f"there is no {words} at {here}")


def examining(location: Location, source: Source | None) -> str:
    if source is None:
        return "looking through the folder"
    span = location.span
    if span is None:
        return "examining the whole file"
    if enclosing := source.enclosing(span):
        holder = f" of {enclosing[-2].name}" if len(enclosing) > 1 else ""
        return visible(f"examining {enclosing[-1]}{holder}")
    touched = [
        each for each in source.definitions if each.span.first <= span.last and span.first <= each.span.last
    ]
    names = f": {', '.join(each.name for each in touched[:5])}" if touched else ""
    return visible(f"examining line{'s' * (span.first < span.last)} {span}{names}")


def _arrive(outing: Outing, location: Location) -> Outcome:
    location, source = outing.desk.repositories.resolve(location)
    outing.travel(location)
    return outing.done(_view(outing, location, source))


def _view(outing: Outing, location: Location, source: Source | None) -> str:
    span = location.span
    if source is None:
        rows = _folder_view(outing, location)
    elif span is None:
        rows = _file_view(source)
    elif span.first == span.last:
        rows = [
            examining(location, source),
            *listing(source, source.around(span, _LINES_AROUND), marked=span.first),
        ]
    else:
        shown = Span(span.first, min(span.last, span.first + _MOST_LINES - 1))
        rest = [f"For the rest: look at lines {shown.last + 1}-{span.last}"] if shown != span else []
        rows = [examining(location, source), *listing(source, shown), *rest]
    return "\n".join([visible(str(location)), *rows])


def _folder_view(outing: Outing, location: Location) -> list[str]:
    entries = outing.desk.repositories[location.repo].entries(location.path)
    rows = [
        visible(
            f"  {each.path.removeprefix(location.path)}" + (f" ({each.withheld})" if each.withheld else "")
        )
        for each in sorted(entries, key=lambda each: not each.path.endswith("/"))
        if each.withheld != IGNORED
    ]
    return _first_of(rows) or ["There is nothing to read here."]


def _file_view(source: Source) -> list[str]:
    count = f"{len(source.lines)} line{'s' * (len(source.lines) != 1)}"
    if len(source.lines) <= _SHORT_FILE or not source.definitions:
        return [count, *listing(source, Span(1, min(len(source.lines), _SHORT_FILE)))]
    outline = (
        f"{each.line:>6}  {'  ' * min(each.depth, 8)}{each.kind} {clipped(each.name)}"
        for each in source.definitions
    )
    return [count, *_first_of(list(outline))]


def _first_of(rows: list[str]) -> list[str]:
    return rows if len(rows) <= _MOST_ROWS else [*rows[:_MOST_ROWS], f"  and {len(rows) - _MOST_ROWS} more"]


def _go_to_a_room(outing: Outing, words: str) -> Outcome | None:
    """Leave the code, then walk from where the party left the rooms, by their rules."""
    draft, start = outing.draft, _way_out(outing)
    room = draft.room(start)
    if room and fold(words) in name_keys(room.name, room.path):
        return leave(outing, "")
    leader = outing.leader
    draft.apply([CharacterMoved(leader.id, Place(room=start), "left the code")])
    walk = outing.ordinarily(f"go to {words}")
    draft.apply([CharacterMoved(leader.id, leader.place, "had not left yet")])
    if not (walk and walk.ok):
        return walk
    left = leave(outing, "")
    return replace(walk, changes=left.changes + walk.changes)


def _way_out(outing: Outing) -> str:
    for room in (outing.party.room, outing.leader.home_room):
        if room and outing.draft.room(room):
            return room
    if (first := min(outing.draft.room_paths(), default=None)) is None:
        raise InputError("this world has no rooms to return to")
    return first


def _is_speech(words: str) -> bool:
    return " " in words and not _QUOTED.fullmatch(words) and bool(_SAID_TO_SOMEONE.search(f" {words} "))


def _unquoted(words: str) -> str:
    quoted = _QUOTED.fullmatch(words)
    return quoted[1] if quoted else words
