"""From a typed line to an outcome."""

import re
from collections.abc import Callable
from dataclasses import replace

from foible.mind.rules import MindRules
from foible.world import cards, carrying, giving, living, looking, talking, travel
from foible.world.ephemeral import keep_what_matters
from foible.world.names import fold
from foible.world.outcome import NotUnderstood, Outcome, Refusal, refuse
from foible.world.phrases import could_be_speech, is_plainly_speech, unquoted
from foible.world.scene import Scene
from foible.world.view import WorldView

Rule = Callable[[Scene, str], Outcome | None]

_LONGEST_COMMAND = 300
"""Only the commands that carry words can be longer."""


def _alone(rule: Callable[[Scene], Outcome]) -> Rule:
    """`i` is the inventory, and `I am sorry` is not."""
    return lambda scene, words: None if words else rule(scene)


def _open(scene: Scene, words: str) -> Outcome:
    """A door is opened by going through it, and anything else by looking inside."""
    if travel.exit_named(scene, words):
        return travel.go(scene, words)
    return travel.unlock(scene, words) if fold(words) == "door" else looking.examine(scene, words)


def _table(rules: dict[str, Rule]) -> dict[str, Rule]:
    return {verb: rule for verbs, rule in rules.items() for verb in verbs.split("|")}


_WITH_WORDS = _table(
    {
        "talk to|talk with|talk|speak to|speak with|chat with|tell": talking.talk_to,
        "say": talking.say,
        "whisper to|whisper": talking.whisper,
        "event": talking.event,
        "ask": talking.ask,
        "annotate|write on": carrying.annotate,
        "mark": carrying.mark,
    }
)
"""What follows the verb is passed on just as it was typed."""

_CALLED_OUT = _table(
    {
        "hello|hi|greet": talking.hello,
        "goodbye|good bye|good-bye|bye|farewell|dismiss": talking.goodbye,
        "where is|where's|where’s|where are|whereis|find": travel.where_is,
    }
)
"""These are commands even with a comma, or a question or exclamation mark."""

_PLAIN = _table(
    {
        "look|l|look at|l at|look in|look inside|look around": looking.look,
        "examine|x|inspect|read": looking.examine,
        "inventory|inv|i": _alone(looking.inventory),
        "go|walk|enter|climb|go through": travel.go,
        "go to|walk to|go into|go back to|goto": travel.go_to,
        "unlock": travel.unlock,
        "open": _open,
        "take|get|grab|pick up|carry": carrying.take,
        "tear off|tear": carrying.tear_off,
        "drop|put down|set down": carrying.drop,
        "reset": carrying.reset,
        "give|hand|pay": giving.give,
        "comfort|console|hug|pet": talking.comfort,
        "summon": cards.summon,
        "wait|z": living.wait,
        "rest": living.rest,
        "sleep": living.sleep,
        "eat": living.eat,
        "drink": living.drink,
        "feed": living.feed,
        "play with": living.play_with,
        "freshen up|wash": _alone(living.freshen_up),
    }
)

_RULES = _WITH_WORDS | _CALLED_OUT | _PLAIN
_ANY_VERB = "|".join(re.escape(verb).replace(r"\ ", r"\s+") for verb in sorted(_RULES, key=len, reverse=True))
_VERB = re.compile(rf"({_ANY_VERB})(?=$|[\s,.!?:：])", re.IGNORECASE | re.ASCII)
_PARTICLE_LAST = re.compile(r"(pick|put|set|tear) (.+) (up|down|off)(\.?)", re.IGNORECASE)
_FIGURES_OF_SPEECH = re.compile(r"Say (something|that again|no more|what)\W*$|[Mm]ark my words")


def perform(view: WorldView, player: str, line: str, *, seed: int, rules: MindRules) -> Outcome | None:
    """What the rules make of a line. None when it is no command, and so is speech."""
    actor = view.character(player)
    if actor is None:
        return refuse(f"There is no character “{player}” to play.")
    scene = Scene(view, actor, seed, rules)
    try:
        outcome = _read(scene, line.strip())
    except Refusal as refusal:
        return refuse(str(refusal))
    return outcome and replace(outcome, changes=tuple(keep_what_matters(view, outcome.changes)))


def _read(scene: Scene, line: str) -> Outcome | None:
    short = len(line) <= _LONGEST_COMMAND
    if short and (parts := _PARTICLE_LAST.fullmatch(line)):
        line = f"{parts[1]} {parts[3]} {parts[2]}{parts[4]}"
    opening = _VERB.match(line.replace("\u3000", " ").replace("\xa0", " "))
    if opening is None:
        return _without_a_verb(scene, line) if short else None
    verb, rest = " ".join(opening[1].lower().split()), line[opening.end() :].strip()
    if verb in _WITH_WORDS:
        if line.startswith((",", "!", "?"), opening.end()) or _FIGURES_OF_SPEECH.match(line):
            return None
        words = line[opening.end() :].lstrip(":：").strip()
    elif not short or (verb in _PLAIN and (rest.startswith(",") or is_plainly_speech(line, rest))):
        return None
    else:
        words = unquoted(" ".join(rest.split()).lstrip(",: ").rstrip(".!?。！？ "))
    try:
        return _RULES[verb](scene, words) or _without_a_verb(scene, line)
    except NotUnderstood:
        if short and (outcome := _without_a_verb(scene, line)):
            return outcome
        if could_be_speech(line, rest):
            return None
        raise


def _without_a_verb(scene: Scene, line: str) -> Outcome | None:
    """An exit's name, or something that a card advertises."""
    if is_plainly_speech(line, line) or unquoted(line) != line:
        return None
    if travel.is_way(scene, line):
        return travel.go(scene, line)
    return cards.play_advertised(scene, line)
