"""The turn that a player's command makes."""

from dataclasses import replace

from foible.mind.fading import anchored
from foible.mind.seed import mind_of
from foible.play.greeting import greet_back, greet_first
from foible.play.stage import Stage
from foible.play.witnessing import enact, mind_changed, witness
from foible.review.commands import Desk, claims, perform_party
from foible.world.addressing import addressed
from foible.world.changes import TimePassed
from foible.world.commands import perform
from foible.world.outcome import Happening, Outcome, refuse
from foible.world.presence import present, room_of
from foible.world.values import Character


async def act(stage: Stage, line: str) -> bool:
    outcome = await _outcome(stage, line)
    if not outcome.ok:
        stage.narrate(outcome.text)
        return False
    await play_outcome(stage, outcome)
    return True


async def play_outcome(stage: Stage, outcome: Outcome) -> None:
    if any(isinstance(change, TimePassed) for change in outcome.changes):
        _let_moods_fade(stage)
    told = [_aimed(stage, happening) for happening in outcome.happenings if happening.kind != "deed"]
    deeds = tuple(happening for happening in outcome.happenings if happening.kind == "deed")
    for speech in (happening for happening in told if happening.kind == "speech" and happening.target):
        await greet_first(stage, speech)
    await enact(stage, replace(outcome, happenings=deeds))
    for greeting in (deed for deed in deeds if deed.invites_reply and deed.target):
        await greet_back(stage, greeting.target)
    for happening in told:
        stage.pass_a_minute()
        await (witness(stage, happening) if happening.kind == "narration" else _converse(stage, happening))


async def _outcome(stage: Stage, line: str) -> Outcome:
    if claims(line):
        desk = Desk(stage.services.settings, lambda: stage.model) if stage.offline else stage.services.desk
        if party := await perform_party(stage.draft, stage.player, line, desk):
            return party
    rules = stage.services.settings.mind_rules
    return (
        perform(stage.draft, stage.player, line, seed=stage.seed, rules=rules)
        or perform(stage.draft, stage.player, f"say {line}", seed=stage.seed, rules=rules)
        or refuse("Type something to do or to say; `help` lists the commands.")
    )


def _hearers(stage: Stage, speech: Happening) -> list[Character]:
    return [stage.character(id) for id in speech.witnesses if id != speech.actor]


def _aimed(stage: Stage, speech: Happening) -> Happening:
    """Words said to the room are meant for whoever they name, or for the only one there."""
    if speech.kind == "narration" or speech.target:
        return speech
    hearers = _hearers(stage, speech)
    meant = hearers[0] if len(hearers) == 1 else addressed(speech.text, hearers)
    return replace(speech, target=meant.id) if meant else speech


async def _converse(stage: Stage, speech: Happening) -> None:
    """Whoever is addressed answers; failing that, whoever is most moved, or else whoever spoke last."""
    from foible.play.occasion import Occasion
    from foible.play.scenes import last_speakers
    from foible.play.speaking import reply

    hearers = _hearers(stage, speech)
    strengths = await witness(stage, speech)
    if not hearers:
        return
    recent = [] if speech.target else last_speakers(stage)
    answerer = speech.target or max(
        (one.id for one in hearers if not one.portable or len(hearers) == 1),
        key=lambda id: (
            round(strengths.get(id, 0.0), 1),
            -recent.index(id) if id in recent else -len(recent),
        ),
        default=hearers[0].id,
    )
    occasion = Occasion(stage.character(speech.actor), speech.text)
    await reply(stage, answerer, occasion, whisper=speech.kind == "whisper")


def _let_moods_fade(stage: Stage) -> None:
    """An author's mood holds until the story reaches it. Waiting beside someone reaches them."""
    rules = stage.services.settings.mind_rules
    for one in present(stage.draft, room_of(stage.draft, stage.character(stage.player))):
        mind = mind_of(one, rules)
        if one.id != stage.player and (started := anchored(mind, stage.draft.now, rules)) != mind:
            stage.apply([mind_changed(stage, one, started, "time passes")])
