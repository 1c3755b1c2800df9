"""Plays a world's story again, in a copy of the world as it began."""

from foible.errors import ConflictError
from foible.history import queries
from foible.history.records import Entry
from foible.play.commands import dispatch
from foible.play.runner import Take
from foible.play.stage import Stage
from foible.play.world import World


async def replay(source: World, onto: World) -> None:
    """Every turn runs through the rules with its recorded seed and answers, so no model is asked."""
    for entry in source.history():
        if entry.details.get("outside"):
            await _copy(entry, source, onto)
            continue
        take = Take(entry.player, seed=entry.seed, answers=entry.details["answers"])
        turn = await dispatch(onto.runner, entry.command, take)
        if not turn.ok:
            raise ConflictError(f"turn {entry.id} ({entry.command}) was refused this time: {turn.text}")


async def _copy(entry: Entry, source: World, onto: World) -> None:
    """A turn that a program made has no command to play."""
    journal = source.runner.journal

    async def script(stage: Stage) -> bool:
        for edit in journal.edits_between(entry.parent, entry.id):
            stage.draft.put(edit.path, edit.after)
        stage.percepts += queries.percepts_of_turn(journal, entry.id)
        stage.notes["outside"] = True
        return True

    await onto.runner.run(entry.command, script, Take())
