"""Lets a happening reach those who witness it, and nobody else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from foible.dialogue.secrets import private_notes, secrets_of
from foible.dialogue.wording import one_line, short_name
from foible.history.records import Percept
from foible.mind.mood import mood_of, thought_of
from foible.mind.reading import Reading
from foible.mind.seed import mind_of
from foible.mind.state import MentalState
from foible.mind.update import feel
from foible.mind.wounds import new_wound, reword
from foible.play.appraising import appraise
from foible.play.remembering import keep
from foible.play.stage import Stage
from foible.play.turn import Feeling
from foible.world.changes import Change, MindChanged
from foible.world.outcome import Happening, Outcome
from foible.world.relationships import react, sensed_from_afar
from foible.world.values import Character

_VERBS = {"speech": ("says", "said"), "whisper": ("whispers", "whispered")}
PLAIN_WEIGHT = 0.3
"""Of passing talk and deeds. What is narrated, or moves someone, weighs more."""
_NARRATED_WEIGHT = 0.4


async def enact(stage: Stage, outcome: Outcome) -> None:
    """Make an outcome of the world's rules come true."""
    stage.apply(outcome.changes)
    stage.narrate(outcome.text)
    for happening in outcome.happenings:
        await witness(stage, happening)


async def witness(stage: Stage, happening: Happening, *, in_answer_to: str = "") -> dict[str, float]:
    """Each witness perceives it, is moved by it and may keep it. Returns how strongly each was moved."""
    witnesses = list(filter(None, map(stage.draft.character, happening.witnesses)))
    actor = stage.draft.character(happening.actor) if happening.actor else None
    felt, subject = await appraise(stage, happening, witnesses)
    memory, now = as_told(stage, happening, past=True), stage.draft.now
    changes: list[Change] = []
    strengths: dict[str, float] = {}
    for one in witnesses:
        if reading := felt.get(one.id):
            moved = await _move(stage, happening, one, reading, memory, is_subject=one.id == subject)
            changes += moved
            strengths[one.id] = reading.emotion_intensity / 100 if moved else 0.0
            if happening.kind in _VERBS and happening.target in ("", one.id):
                changes += react(one, actor, reading, now)
    _perceive(stage, happening, witnesses, memory, strengths)
    changes += _worth_keeping(stage, happening, witnesses, memory, strengths, in_answer_to)
    stage.apply(changes)
    if happening.kind != "deed":
        await _reach_soulmates(stage, (one for one in witnesses if strengths.get(one.id)), felt)
    return strengths


def mind_changed(stage: Stage, character: Character, mind: MentalState, cause: str) -> MindChanged:
    rules = stage.services.settings.mind_rules
    return MindChanged(character.id, mind, mood_of(mind, rules), thought_of(mind, rules), cause)


async def _move(
    stage: Stage,
    happening: Happening,
    character: Character,
    reading: Reading,
    event: str,
    *,
    is_subject: bool,
) -> list[Change]:
    now, rules = stage.draft.now, stage.services.settings.mind_rules
    before, who = (
        mind_of(character, rules),
        {"name": character.name, "want": character.want, "flaw": character.flaw},
    )
    mind, steps = feel(before, reading, happening.text, now, rules, **who)
    if not steps:
        return []
    if is_subject and new_wound(before, mind):
        mind = await _put_into_words(stage, character, mind, event)
    change = mind_changed(stage, character, mind, event)
    stage.feelings.append(
        Feeling(character.id, character.name, event, reading, steps, mind, change.mood, now)
    )
    stage.announce(stage.feelings[-1])
    return [change]


async def _put_into_words(stage: Stage, character: Character, mind: MentalState, event: str) -> MentalState:
    from foible.appraisal.requests import word_wound

    key, services = f"wound of {character.id}", stage.services
    if key not in stage.answers:
        worded = mind
        if not stage.offline:
            worded = await word_wound(services.model, services.settings, mind, character.name, event)
        wound = worded.sufferings[-1]
        stage.answers[key] = [wound.what_was_lost, wound.the_void, wound.how_it_changed_me]
    return reword(mind, *stage.answers[key])


def as_told(stage: Stage, happening: Happening, *, past: bool, to: str = "") -> str:
    """A happening as prose. The one spoken `to` needs no telling who was addressed."""
    if happening.kind not in _VERBS:
        return one_line(happening.text)
    speaker = short_name(stage.character(happening.actor).name)
    listener = stage.draft.character(happening.target) if happening.target not in ("", to) else None
    addressed = f" to {short_name(listener.name)}" if listener else ""
    return f'{speaker} {_VERBS[happening.kind][past]}{addressed}, "{one_line(happening.text)}"'


def _perceive(
    stage: Stage,
    happening: Happening,
    witnesses: Sequence[Character],
    memory: str,
    strengths: Mapping[str, float],
) -> None:
    now, overheard = stage.draft.now, as_told(stage, happening, past=False)
    has_replied = {exchange.character for exchange in stage.exchanges}
    for one in witnesses:
        if one.id in has_replied and one.id == happening.actor:
            news = ""
        else:
            news = (
                as_told(stage, happening, past=False, to=one.id) if one.id == happening.target else overheard
            )
        least = _NARRATED_WEIGHT if happening.kind == "narration" else PLAIN_WEIGHT
        weight = max(least, strengths.get(one.id, 0.0))
        stage.percepts.append(Percept(one.id, memory, news, weight, now))


def _worth_keeping(
    stage: Stage,
    happening: Happening,
    witnesses: Sequence[Character],
    memory: str,
    strengths: Mapping[str, float],
    asked: str,
) -> list[Change]:
    now, changes = stage.draft.now, []
    for one in witnesses:
        speaks = one.id == happening.actor
        takes_part = happening.kind in _VERBS and (speaks or one.id == happening.target)
        if one.id == stage.player or not (takes_part or strengths.get(one.id)):
            continue
        from foible.memory.salience import worth_keeping

        kept = worth_keeping(
            memory,
            at=now,
            intensity=strengths.get(one.id, 0.0),
            words=happening.text if takes_part else "",
            secrets={*private_notes(one), *secrets_of(one)} if speaks else (),
            asked=asked if speaks else "",
        )
        if kept:
            if kept.kind == "feeling" and happening.kind in _VERBS and not takes_part:
                kept = replace(kept, kind="hearsay")
            changes += keep(one, kept, f"worth keeping: {kept.kind}", now)
    return changes


async def _reach_soulmates(stage: Stage, moved: Iterable[Character], felt: Mapping[str, Reading]) -> None:
    for one in moved:
        for pang in sensed_from_afar(stage.draft, one, felt[one.id]):
            if pang.target == stage.player:
                stage.narrate(pang.text)
            await witness(stage, pang)
