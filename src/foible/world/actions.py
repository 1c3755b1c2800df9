"""What a character may propose to do along with its reply. The player's rules decide."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from foible.world import carrying, giving, living, travel
from foible.world.changes import DetailChanged, MetricChanged
from foible.world.ephemeral import keep_what_matters
from foible.world.names import fold
from foible.world.outcome import Outcome, Refusal, refuse
from foible.world.phrases import split_at, unquoted
from foible.world.quantities import gold_in
from foible.world.scene import Scene
from foible.world.view import WorldView

Kind = Literal["give", "take", "drop", "pay", "leave", "eat", "rest", "look", "condition", "metric"]

LONGEST_DETAIL = 300
METRIC_STEP = 10
"""A metric moves by at most this, or a quarter of its value if that is more."""

FORMS = (
    "give THING to NAME",
    "take THING",
    "pay 3 gold to NAME",
    "leave EXIT",
    "look: WORDS",
    "condition: WORDS",
    "metric NAME -5",
)
"""The lines to show a model. `drop THING`, `eat THING` and `rest` are read too."""


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    what: str = ""
    """The thing, the exit, the metric's name, or the new look or condition."""
    to: str = ""
    amount: float = 0
    """The gold paid, or the change in the metric."""
    phrase: str = field(default="", compare=False)
    """What follows the actor's name in a story, for an action from `offers`: "hands Jon the brass key"."""

    @property
    def line(self) -> str:
        """The plain line that `parse_action` reads back."""
        match self.kind:
            case "give":
                return f"give {self.what} to {self.to}"
            case "pay":
                return f"pay {self.amount:.15g} gold to {self.to}"
            case "look" | "condition":
                return f"{self.kind}: {self.what}"
            case "metric":
                return f"metric {self.what} {self.amount:+.15g}"
        return f"{self.kind} {self.what}".strip()


_VERBS: dict[str, Kind] = {
    "give": "give",
    "hand": "give",
    "pay": "pay",
    "take": "take",
    "pick": "take",
    "drop": "drop",
    "leave": "leave",
    "go": "leave",
    "eat": "eat",
    "drink": "eat",
    "rest": "rest",
}
_VERB = re.compile(
    r"(give|hand|pay|take|pick(?=s? up)|drop|leave|go|eat|drink|rest)(?:e?s)?\b(?: up\b)?", re.I
)
_DETAIL = re.compile(r"(look|condition) ?[:：=] ?(.+)", re.IGNORECASE)
_METRIC = re.compile(r"metric:? (.+?):? ?([-+−]) ?(\d{1,9}(?:\.\d{1,6})?)", re.IGNORECASE)


def parse_action(text: str) -> Action | None:
    """Read `give brass key to Jon`, `pay 3 gold to Jon`, `leave east`, `condition: limping` and the like."""
    line = " ".join(text.split()).strip("[]()*`- ").rstrip(".")
    if len(line) > 2 * LONGEST_DETAIL:
        return None
    if detail := _DETAIL.fullmatch(line):
        return Action("look" if detail[1].lower() == "look" else "condition", unquoted(detail[2]))
    if metric := _METRIC.fullmatch(line):
        return Action("metric", metric[1], amount=float(metric[3]) * (1 if metric[2] == "+" else -1))
    verb = _VERB.match(line)
    if verb is None:
        return None
    kind = _VERBS[verb[1].lower()]
    rest = line[verb.end(1) :].partition(" ")[2] if kind == "leave" else line[verb.end() :].strip(": ")
    if kind in ("give", "pay"):
        return _parse_gift(rest)
    if kind == "leave":
        return Action(kind, re.sub(r"(?i)^(?:by|through|via|for|to) ", "", rest))
    return Action(kind) if kind == "rest" else Action(kind, rest) if rest else None


def _parse_gift(words: str) -> Action | None:
    whom, _, what = words.partition(" ")
    what, whom = split_at(words, "to", last=True) or (what, whom)
    if not (what and whom):
        return None
    amount = gold_in(what)
    return Action("give", what, whom) if amount is None else Action("pay", to=whom, amount=amount)


def attempt(view: WorldView, actor: str, action: Action) -> Outcome:
    """The text tells, in the third person, what was done. A refusal changes nothing."""
    character = view.character(actor)
    if character is None:
        return refuse(f"There is no character “{actor}”.")
    try:
        outcome = _RULES[action.kind](Scene(view, character), action)
    except Refusal:
        return refuse(f"{character.name} cannot do that: {action.line}")
    changes = tuple(keep_what_matters(view, outcome.changes))
    return replace(outcome, text=outcome.happenings[0].text, changes=changes)


def _give(scene: Scene, action: Action) -> Outcome:
    return giving.give(scene, action.line.partition(" ")[2], of_own_accord=True)


def _change_detail(scene: Scene, action: Action) -> Outcome:
    detail: Literal["look", "condition"] = "look" if action.kind == "look" else "condition"
    text = " ".join(action.what.split())
    if not 0 < len(text) <= LONGEST_DETAIL or text == getattr(scene.actor, detail):
        raise Refusal
    deed = scene.deed(
        action.phrase or f"{'looks different' if detail == 'look' else 'is changed'}: {text.rstrip('.')}"
    )
    return Outcome(True, "", (DetailChanged(scene.actor.id, detail, text, deed.text),), (deed,))


def _change_metric(scene: Scene, action: Action) -> Outcome:
    """Only a metric that the character has, by a bounded step, and not from above zero to below it."""
    metrics, step = scene.actor.metric, action.amount
    name = next((name for name in metrics if fold(name) == fold(action.what)), None)
    if name is None or not math.isfinite(step):
        raise Refusal
    before = metrics[name]
    after = round(max(min(0, before), before + step) if before >= 0 else before + step, 6)
    if abs(step) > max(METRIC_STEP, abs(before) / 4) or after == before:
        raise Refusal
    value = int(after) if after == int(after) and isinstance(before, int) else after
    deed = scene.deed(action.phrase or f"{'gains' if step > 0 else 'loses'} {abs(after - before):g} {name}")
    return Outcome(True, "", (MetricChanged(scene.actor.id, name, value, deed.text),), (deed,))


_RULES: dict[Kind, Callable[[Scene, Action], Outcome]] = {
    "give": _give,
    "pay": _give,
    "take": lambda scene, action: carrying.take(scene, action.what),
    "drop": lambda scene, action: carrying.drop(scene, action.what),
    "leave": lambda scene, action: travel.leave(scene, action.what),
    "eat": lambda scene, action: living.eat(scene, action.what),
    "rest": lambda scene, action: living.doze(scene),
    "look": _change_detail,
    "condition": _change_detail,
    "metric": _change_metric,
}
