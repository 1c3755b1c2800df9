"""Sends a line to whatever answers it: the story's own controls, or the world's rules."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from foible.errors import ConflictError, InputError
from foible.history import queries
from foible.llm.usage import metered
from foible.play import rewinding
from foible.play.acting import act
from foible.play.explaining import why
from foible.play.people import candidates, find, seat_player
from foible.play.remembering import remember
from foible.play.runner import Runner, Take
from foible.play.stage import Script, Stage
from foible.play.turn import Turn, answer

LONGEST_COMMAND = 20_000
LONGEST_SCENE = 200

HELP = (
    ("scene N", "Let the cast play N lines without you."),
    ("why ID", "Explain how someone came to feel as they do."),
    ("pin ID: TEXT", "Give someone a lasting memory. `pin ID` pins what they last witnessed."),
    ("undo [N]", "Take back the last turn, or the last N."),
    ("retry", "Play the last turn again, for another reply."),
    ("branch [NAME]", "List the branches of the story, or start or return to one."),
    ("log [N]", "List the last turns."),
)

Control = Callable[[Runner, re.Match[str], Take], Awaitable[Turn | None]]


async def dispatch(runner: Runner, line: str, take: Take) -> Turn:
    if len(line) > LONGEST_COMMAND:
        raise InputError(f"a command may have {LONGEST_COMMAND:,} characters, and this has {len(line):,}")
    line = line.encode(errors="replace").decode().strip()
    for pattern, control in _CONTROLS:
        if found := pattern.fullmatch(line):
            with runner.journal.explained():
                turn = await control(runner, found, take)
            if turn:
                return turn
    return await run_as_player(runner, line, lambda stage: act(stage, line), take)


async def run_as_player(runner: Runner, command: str, script: Script, take: Take) -> Turn:
    async def seated(stage: Stage) -> bool:
        seat_player(stage, runner.files)
        return await script(stage)

    return await runner.run(command, seated, take)


def _told(turn: Turn, take: Take) -> Turn:
    for passage in turn.passages if take.listener else ():
        assert take.listener
        take.listener(passage)
    return turn


async def _rewind(runner: Runner, found: re.Match[str], take: Take) -> Turn:
    if take.after is not None:
        return _told(answer(found[0], "This story is not the one that the files show.", ok=False), take)
    runner.refresh()
    verb, argument = found["verb"].lower(), found["argument"] or ""
    if verb.startswith("branch"):
        return _told(rewinding.branch(runner.journal, found[0], argument), take)
    move, usual = (rewinding.undo, 1) if verb == "undo" else (rewinding.log, 10)
    return _told(move(runner.journal, found[0], int(argument or usual)), take)


async def _retry(runner: Runner, found: re.Match[str], take: Take) -> Turn:
    runner.refresh()
    last = queries.entry(runner.journal, runner.journal.head)
    if last is None or take.after is not None or last.details.get("outside"):
        return _told(answer(found[0], "There is no turn to play again.", ok=False), take)
    # The event is read as it was the first time. Only the reply is new.
    kept = {key: said for key, said in last.details["answers"].items() if not key.startswith("reply")}
    try:
        runner.journal.check_route(last.parent)
        turn = await dispatch(
            runner, last.command, replace(take, player=last.player, instead_of=last, answers=kept)
        )
    except ConflictError as conflict:
        return _told(rewinding.not_done(found[0], conflict), take)
    return replace(turn, command=found[0])


async def _why(runner: Runner, found: re.Match[str], take: Take) -> Turn | None:
    view = runner.draft(take.after)
    if not candidates(view, found["who"]) and not _is_one_name(found):
        return None
    try:
        character = find(view, found["who"])
    except InputError as error:
        return _told(answer(found[0], _as_sentence(error), ok=False), take)
    line, rules = runner.journal.storyline(take.after), runner.services.settings.mind_rules
    return _told(answer(found[0], why(view, character, runner.journal, line, rules)), take)


async def _pin(runner: Runner, found: re.Match[str], take: Take) -> Turn | None:
    if not candidates(runner.draft(take.after), found["who"]) and not _is_one_name(found):
        return None

    async def pin(stage: Stage) -> bool:
        try:
            character = find(stage.draft, found["who"])
        except InputError as error:
            stage.narrate(_as_sentence(error))
            return False
        witnessed = queries.percepts(runner.journal, stage.storyline, character.id)
        text = found["text"] or next((seen.memory for seen in witnessed if seen.memory and seen.news), "")
        if text:
            remember(stage, character.id, [text], pin=True)
        stage.narrate(f"{character.name} will not forget: {text}" if text else "They have seen nothing yet.")
        return bool(text)

    return await run_as_player(runner, found[0], pin, take)


async def _scene(runner: Runner, found: re.Match[str], take: Take) -> Turn:
    from foible.play.scenes import beat

    if found["lines"] is None:
        return await run_as_player(runner, "scene", beat, take)
    if not 1 <= int(found["lines"]) <= LONGEST_SCENE:
        return _told(answer(found[0], f"A scene has 1 to {LONGEST_SCENE} lines.", ok=False), take)
    beats: list[Turn] = []
    with metered() as usage:
        while len(beats) < int(found["lines"]) and (not beats or beats[-1].ok):
            after = beats[-1].id if beats and take.after is not None else take.after
            beats.append(await run_as_player(runner, "scene", beat, replace(take, after=after)))
    return Turn(
        found[0],
        beats[0].ok,
        sum((turn.passages for turn in beats), ()),
        sum((turn.changes for turn in beats), ()),
        sum((turn.feelings for turn in beats), ()),
        next((turn.id for turn in reversed(beats) if turn.id), None),
        usage,
        sum((turn.prompts for turn in beats), ()),
    )


async def _help(runner: Runner, found: re.Match[str], take: Take) -> Turn:
    from foible.review.commands import HELP as CODE_HELP
    from foible.world.completion import HELP as WORLD_HELP

    commands = (*WORLD_HELP, *HELP, *(CODE_HELP if runner.services.settings.repos else ()))
    width = max(len(usage) for usage, _ in commands) + 2
    rows = [f"{usage:<{width}}{meaning}" for usage, meaning in commands]
    rows.append("Anything else that you type is said aloud.")
    return _told(answer(found[0], "\n".join(rows)), take)


def _is_one_name(found: re.Match[str]) -> bool:
    """`why zed` is a mistyped command, where `Why not?` and `why me` are speech."""
    return bool(re.fullmatch(r"(?!(?:not|me|so|now|then|bother|him|her|it|that)$)[\w-]+", found["who"]))


def _as_sentence(error: Exception) -> str:
    text = str(error)
    return text[0].upper() + text[1:] + ("" if text.endswith("?") else ".")


_CONTROLS: list[tuple[re.Pattern[str], Control]] = [
    (re.compile(pattern, re.IGNORECASE | re.DOTALL), control)
    for pattern, control in (
        (r"(?P<verb>undo|log)(?:\s+(?P<argument>\d{1,9}))?", _rewind),
        (r"(?P<verb>branch(?:es)?)(?:\s+(?P<argument>[\w./-]{1,80}))?", _rewind),
        (r"retry", _retry),
        (r"why\s+(?P<who>[^?!,]{1,100})", _why),
        (r"pin\s+(?P<who>[^:?!,]{1,100}?)(?:\s*:\s*(?P<text>.+))?", _pin),
        (r"scene(?:\s+(?P<lines>\d{1,9}))?", _scene),
        (r"help|\?", _help),
    )
]
