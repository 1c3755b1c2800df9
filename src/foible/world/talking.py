"""Speech, narration, greetings and comfort. The rules say who hears; a model says what comes back."""

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.world import levels
from foible.world.changes import Change, CharacterDismissed
from foible.world.giving import ask_for
from foible.world.matching import matches
from foible.world.minds import mind_now
from foible.world.names import fold
from foible.world.needs import low_needs, meet
from foible.world.outcome import Happening, NotUnderstood, Outcome, Refusal
from foible.world.phrases import split_at, unquoted
from foible.world.relationships import (
    WARM_FEELINGS,
    count_once,
    level_towards,
    relationship,
    relationship_key,
    warm,
)
from foible.world.scene import Scene, anyone
from foible.world.values import Character

COMFORT = 35.0

_UNTROUBLED = WARM_FEELINGS | {Emotion.NEUTRAL, Emotion.SURPRISE, Emotion.BOREDOM}
_NOBODY_IN_PARTICULAR = frozenset({"", "there", "all", "everyone", "everybody"})
_WELCOMES = {
    levels.STRANGER: "looks you over and nods",
    levels.ACQUAINTANCE: "nods, having seen you before",
    levels.FAMILIAR: "looks up and makes room for you",
    levels.FRIEND: "greets you warmly, as a friend",
    levels.BONDED: "greets you warmly, and drops everything to do it",
    levels.SOULMATE: "turns before you have spoken, and greets you warmly",
}


def _listener_and_words(scene: Scene, words: str) -> tuple[Character, str]:
    """`Mara: WORDS`, `Mara about the wreck`, `Mara WORDS` or just `Mara`."""
    named = split_at(words, ":")
    if named and len(named[0].split()) <= 6 and matches(scene.view, named[0], scene.others):
        return scene.person(named[0]), named[1]
    pieces = words.split(maxsplit=6)
    for length in range(min(6, len(pieces)), 0, -1):
        name = " ".join(pieces[:length])
        if fold(pieces[length - 1]) != "the" and matches(scene.view, name, scene.others, whole=True):
            said = unquoted(" ".join(pieces[length:]))
            if said.casefold().startswith("about "):
                said = f"What can you tell me {said.rstrip('.?')}?"
            return scene.person(name), said
    try:
        return scene.person(named[0] if named else words), ""
    except NotUnderstood as missing:
        # With a colon it is surely a command, and the words were meant for nobody else.
        raise Refusal(*missing.args) if named else missing from None


def talk_to(scene: Scene, words: str) -> Outcome:
    listener, said = _listener_and_words(scene, words)
    if not said:
        return _greet(scene, listener)
    speech = Happening("speech", said, scene.witnesses, scene.actor.id, listener.id)
    return Outcome(True, f'You say to {listener.name}, "{said}"', happenings=(speech,))


def ask(scene: Scene, words: str) -> Outcome:
    """`Mara for the key` is a request. `Mara: what is it for?` and `Mara about the key` are talk."""
    whom, what = split_at(words, "for") or ("", "")
    is_a_name = len(whom.split()) <= 2 or matches(scene.view, whom, scene.others)
    if what and is_a_name and not split_at(whom, ":"):
        return ask_for(scene, scene.person(whom), what.rstrip(".!?"))
    return talk_to(scene, words)


def say(scene: Scene, words: str) -> Outcome:
    to = split_at(words[3:], ":") if words[:3].lower() == "to " else None
    if to and anyone(scene.view, to[0]):
        return talk_to(scene, words[3:])
    said = unquoted(words)
    if not said:
        raise Refusal("Say what? Put the words after `say`.")
    return Outcome(
        True, f'You say, "{said}"', happenings=(Happening("speech", said, scene.witnesses, scene.actor.id),)
    )


def whisper(scene: Scene, words: str) -> Outcome:
    try:
        listener, said = _listener_and_words(scene, words)
    except NotUnderstood as missing:
        # A whisper that goes wrong must never be taken for speech to the whole room.
        raise Refusal(f"{missing} Try `whisper to ID: WORDS`.") from None
    if not said:
        raise Refusal(f"Whisper what? Try `whisper to {listener.id}: WORDS`.")
    heard = Happening("whisper", said, (scene.actor.id, listener.id), scene.actor.id, listener.id)
    return Outcome(True, f'You whisper to {listener.name}, "{said}"', happenings=(heard,))


def event(scene: Scene, words: str) -> Outcome:
    text = unquoted(words)
    if not text:
        raise Refusal("What happens? Put it after `event`.")
    return Outcome(True, text, happenings=(Happening("narration", text, scene.witnesses),))


def _meant(scene: Scene, words: str) -> Character:
    """The one named, or else whoever here is fondest of the actor, pets last."""
    if fold(words) not in _NOBODY_IN_PARTICULAR:
        return scene.person(words)
    if not scene.others:
        raise Refusal("Nobody is here.")
    return max(scene.others, key=lambda one: (not one.portable, relationship(one, scene.actor).score))


def _keep_company(scene: Scene, character: Character, cause: str) -> list[Change]:
    lonely = "social" in low_needs(character, scene.view.now)
    return meet(character, {"social": 3}, scene.view.now, cause) if lonely else []


def hello(scene: Scene, words: str) -> Outcome:
    return _greet(scene, _meant(scene, words))


def _greet(scene: Scene, other: Character) -> Outcome:
    actor = scene.actor
    level = level_towards(other, actor)
    deed = scene.deed(f"greets {other.name}" + (", an old friend" if level.greets else ""), other, reply=True)
    changes = _keep_company(scene, other, deed.text) + _keep_company(scene, actor, deed.text)
    if not other.ephemeral:
        changes += count_once(other, relationship_key(other, actor), "greeting", 1, deed.text)
    return Outcome(True, f"{other.name} {_WELCOMES[level]}.", tuple(changes), (deed,))


def goodbye(scene: Scene, words: str) -> Outcome:
    passers_by = [one for one in scene.others if one.ephemeral]
    other = passers_by[-1] if passers_by and not words else _meant(scene, words)
    deed = scene.deed(f"says goodbye to {other.name}", other)
    if other.ephemeral:
        return Outcome(
            True, f"{other.name} leaves for good.", (CharacterDismissed(other.id, deed.text),), (deed,)
        )
    manner = "is sorry to see you go" if level_towards(other, scene.actor).greets else "nods goodbye"
    return Outcome(True, f"{other.name} {manner}.", happenings=(deed,))


def comfort(scene: Scene, words: str) -> Outcome:
    other, now = scene.person(words), scene.view.now
    effect = level_towards(other, scene.actor).effect
    troubled = mind_now(other, now, scene.rules).emotion not in _UNTROUBLED
    reading = Reading(
        Emotion.RELIEF if troubled else Emotion.TRUST,
        COMFORT * effect,
        SituationProfile(positivity=0.6, sociality=0.8),
        fulfills_need=MaslowLevel.BELONGING if troubled else None,
    )
    deed = scene.deed(f"comforts {other.name}", other, reading)
    changes = _keep_company(scene, other, deed.text)
    strength = min(100.0, reading.emotion_intensity * (2 if troubled else 1))
    changes += warm(other, relationship_key(other, scene.actor), strength, now, deed.text)
    if effect > 1:
        manner = "leans on you a while"
    else:
        manner = (
            "allows it, stiffly"
            if effect < 0.75
            else "breathes a little easier"
            if troubled
            else "is touched"
        )
    return Outcome(True, f"You comfort {other.name}, who {manner}.", tuple(changes), (deed,))
