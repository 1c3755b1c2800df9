"""What a user can do in a chat besides talk: `!give 5 gold to mara`, `!state`, `!branch NAME`."""

import re

from foible.play.acting import play_outcome
from foible.play.explaining import portrait, why
from foible.play.stage import Stage
from foible.play.witnessing import enact
from foible.world.commands import perform
from foible.world.outcome import Outcome

ORDER = re.compile(r"!([a-z].{0,2000})", re.IGNORECASE)
_BRANCH = re.compile(r"branch ([\w./-]{1,80})", re.IGNORECASE)
_GIFT = re.compile(r"\*?(?:I )?((?:give|hand|pay) [^\n*]{1,200})\*?", re.IGNORECASE)
_HELP = (
    "`!state` shows the mind and belongings in this chat, and `!why` explains them. "
    "`!branch NAME` keeps this chat as a branch of the world's story. "
    "The world's own commands work too, such as `!give 5 gold to ID`, `!event TEXT` and `!wait 3 hours`."
)


async def obey(stage: Stage, id: str, line: str, *, again: bool) -> str:
    """The answer, in which no character speaks. `again` is for an order in the history."""
    line, journal, rules = line.strip(), stage.services.journal, stage.services.settings.mind_rules
    if line.lower() == "state":
        return _state(stage, id)
    if line.lower() == "why":
        return why(stage.draft, stage.character(id), journal, stage.storyline, rules)
    if branch := _BRANCH.fullmatch(line):
        return "" if again else _keep_as_branch(stage, branch[1])
    outcome = _perform(stage, line)
    if outcome is None or any(happening.kind in ("speech", "whisper") for happening in outcome.happenings):
        return _HELP
    if outcome.ok:
        await play_outcome(stage, outcome)
    return outcome.text


async def hand_over(stage: Stage, id: str, words: str) -> bool:
    """`I give Mara the lamp` is done rather than said, if the user has a lamp."""
    gift = _GIFT.fullmatch(words)
    outcome = _perform(stage, gift[1]) if gift else None
    if not (outcome and outcome.ok and any(deed.target == id for deed in outcome.happenings)):
        return False
    await enact(stage, Outcome(True, "", outcome.changes, outcome.happenings))
    return True


def _perform(stage: Stage, line: str) -> Outcome | None:
    return perform(stage.draft, stage.player, line, seed=stage.seed, rules=stage.services.settings.mind_rules)


def _state(stage: Stage, id: str) -> str:
    rules = stage.services.settings.mind_rules
    other, player = (portrait(stage.draft, stage.character(one), rules) for one in (id, stage.player))
    mind, bond = other["mind"], other["relationships"].get(stage.player)
    lines = [f"{other['name']}: {other['mood']} ({mind['emotion']} {mind['emotion_intensity']:.0f}/100)."]
    if bond:
        lines.append(f"Towards {player['name']}: {bond['level']} ({bond['score']}).")
    for one in (other, player):
        held = ", ".join([f"{one['gold']} gold", *(item["name"] for item in one["inventory"])])
        lines.append(f"{one['name']} has {held}.")
    return "\n".join(lines)


def _keep_as_branch(stage: Stage, name: str) -> str:
    journal = stage.services.journal
    if any(
        known.casefold() == name.casefold() and tip != stage.parent
        for known, tip in journal.branches().items()
    ):
        return f"There is a branch called {name} already. Choose another name."
    journal.name_branch(name, stage.parent)
    return f"Kept. Type `branch {name}` in the terminal or on the page, and the files will show this chat."
