"""Playing what a character's CARD.yml advertises."""

from dataclasses import replace

from foible.world.ephemeral import call_passer_by
from foible.world.items import move_character
from foible.world.matching import matches, only
from foible.world.names import fold
from foible.world.outcome import Outcome, Refusal
from foible.world.scene import Scene, anyone
from foible.world.travel import lose_spot
from foible.world.values import Advertisement, Character
from foible.world.wording import lines, opening, sentence

SUMMON = "summon"


def summon(scene: Scene, words: str) -> Outcome:
    """Bring someone whose card offers SUMMON, from anywhere, or call over a passer-by."""
    if not words:
        raise Refusal("Summon whom? Name someone whose card offers it, or try `summon a courier`.")
    known = [] if words.casefold().startswith(("a ", "an ")) else anyone(scene.view, words)
    if not known:
        return call_passer_by(scene, words)
    called = only(known, "")
    card = next((card for card in called.advertisements if fold(card.name) == SUMMON), None)
    if card is None:
        raise Refusal(f"{called.name} has no card that offers you SUMMON. Try `where is {called.id}`.")
    if called.id in scene.witnesses:
        return _play(scene, called, card)
    deed = scene.deed(f"summons {called.name}, who comes", called, reply=True)
    changes = (
        *move_character(scene.view, called, scene.floor().path, deed.text),
        *lose_spot(called, deed.text),
    )
    text = lines(sentence(card.description), f"{called.name} answers the summons.")
    return Outcome(True, text, changes, (replace(deed, witnesses=(*deed.witnesses, called.id)),))


def _play(scene: Scene, owner: Character, card: Advertisement) -> Outcome:
    about = opening(card.description, 200).rstrip(".")
    deed = scene.deed(
        f"takes up {owner.name}'s offer, {fold(card.name)}" + (f": {about}" if about else ""),
        owner,
        reply=True,
    )
    return Outcome(
        True, lines(f"{owner.name} plays {card.name}.", sentence(card.description)), happenings=(deed,)
    )


def play_advertised(scene: Scene, line: str) -> Outcome | None:
    """`FORTUNE`, `fortune ID` or `play fortune`, where someone here advertises FORTUNE."""
    typed = fold(line)
    played = [
        (owner, card)
        for owner in (*scene.others, scene.actor)
        for card in owner.advertisements
        if fold(card.name) != SUMMON and _calls_for(scene, typed, owner, card)
    ]
    if not played:
        return None
    owner = only([owner for owner, _ in played], "")
    return _play(scene, owner, played[0][1])


def _calls_for(scene: Scene, typed: str, owner: Character, card: Advertisement) -> bool:
    name = fold(card.name)
    for words in (typed, typed.removeprefix("play ")):
        if name and f"{words} ".startswith(f"{name} "):
            whose = words[len(name) :].strip().removeprefix("with ").removeprefix("from ")
            return not whose or bool(matches(scene.view, whose, [owner], whole=True))
    return False
