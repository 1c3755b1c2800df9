"""Gifts, payments and requests."""

import random
from dataclasses import replace

from foible.mind.reading import Emotion, Reading, SituationProfile
from foible.world.changes import Change, GoldChanged
from foible.world.items import hand_over
from foible.world.matching import matches, only
from foible.world.outcome import NotUnderstood, Outcome, Refusal
from foible.world.phrases import split_at
from foible.world.quantities import gold_in, whole_coins
from foible.world.relationships import (
    count_once,
    key_for_item,
    level_towards,
    relationship_key,
    treasures,
)
from foible.world.scene import Scene
from foible.world.values import Character, Item
from foible.world.wording import called

EVEN_CHANCE = 0.5
RELUCTANCE = 0.3
"""Taken from the chance of being handed something treasured."""

_PURSES = (
    (100, "a fortune", 45.0),
    (20, "a purse of gold", 35.0),
    (5, "some gold", 25.0),
    (1, "a coin", 15.0),
)
"""The least sum, what it is counted as, and how much it pleases."""

Gift = Item | int


def gift_name(gift: Gift) -> str:
    return called(gift) if isinstance(gift, Item) else f"{gift} gold"


def _worth(receiver: Character, gift: Gift) -> tuple[str, float]:
    if isinstance(gift, Item):
        return gift.name, 50.0 if treasures(receiver, gift) else 15.0 if gift.kind == "ref" else 30.0
    return next((name, pleasure) for least, name, pleasure in _PURSES if gift >= least)


def _transfer(scene: Scene, gift: Gift, giver: Character, receiver: Character, cause: str) -> list[Change]:
    if isinstance(gift, Item):
        return hand_over(scene.view, gift, giver, receiver, cause)
    return [
        GoldChanged(giver.id, giver.gold - gift, cause),
        GoldChanged(receiver.id, receiver.gold + gift, cause),
    ]


def _never_credit_its_return(giver: Character, receiver: Character, gift: Gift, cause: str) -> list[Change]:
    return count_once(giver, relationship_key(giver, receiver), _worth(giver, gift)[0], 0, cause)


def _gift_and_receiver(scene: Scene, words: str) -> tuple[str, Character]:
    """`the key to Mara`, or `Mara the key`."""
    if parts := split_at(words, "to", last=True):
        return parts[0], scene.person(parts[1])
    pieces = words.split()
    for length in range(min(4, len(pieces) - 1), 0, -1):
        name = " ".join(pieces[:length])
        if pieces[length - 1].casefold() != "the" and matches(scene.view, name, scene.others, whole=True):
            return " ".join(pieces[length:]), scene.person(name)
    raise NotUnderstood("Give what to whom? Try `give the key to ID` or `give 5 gold to ID`.")


def _sum_in(words: str) -> int | None:
    amount = gold_in(words) if not words.isdecimal() else gold_in(f"{words} gold")
    return None if amount is None else whole_coins(amount)


def give(scene: Scene, words: str, *, of_own_accord: bool = False) -> Outcome:
    """`of_own_accord` is for a character's own action: handing the same thing back then earns nothing."""
    actor = scene.actor
    what, receiver = _gift_and_receiver(scene, words)
    amount = None if matches(scene.view, what, actor.inventory, whole=True) else _sum_in(what)
    if amount is not None and amount > actor.gold:
        raise Refusal(f"You have only {actor.gold} gold.")
    gift: Gift = scene.held(what) if amount is None else amount
    did = f"gives {gift_name(gift)} to {receiver.name}"
    cause = f"{actor.name} {did}"
    changes = _transfer(scene, gift, actor, receiver, cause)

    kindness, pleasure = _worth(receiver, gift)
    strength = pleasure * level_towards(receiver, actor).effect
    thanks = count_once(
        receiver, relationship_key(receiver, actor), kindness, max(1, round(strength / 6)), cause
    )
    changes += thanks
    if thanks and isinstance(gift, Item) and (fondness := key_for_item(receiver, gift)):
        changes += count_once(receiver, fondness, "being given it", 5, cause)
    if of_own_accord:
        changes += _never_credit_its_return(actor, receiver, gift, cause)
    reading = (
        Reading(Emotion.JOY, strength, SituationProfile(positivity=0.7, sociality=0.7)) if thanks else None
    )
    manner = (
        "takes it without remark"
        if not thanks
        else "is delighted"
        if max(strength, pleasure) >= 45
        else "looks pleased"
    )
    text = f"You give {gift_name(gift)} to {receiver.name}, who {manner}."
    return Outcome(True, text, tuple(changes), (scene.deed(did, receiver, reading),))


def is_willing(holder: Character, asker: Character, gift: Gift, seed: int) -> bool:
    """A short purse gives the same no as an unwilling one, since what is in it is private."""
    if isinstance(gift, int) and gift > holder.gold:
        return False
    dear = isinstance(gift, Item) and treasures(holder, gift)
    chance = EVEN_CHANCE + level_towards(holder, asker).success - RELUCTANCE * dear
    return random.Random(f"{seed} {asker.id} {holder.id} {gift_name(gift)}").random() < chance


def ask_for(scene: Scene, holder: Character, what: str) -> Outcome:
    actor = scene.actor
    held = matches(scene.view, what, holder.inventory)
    amount = None if held else _sum_in(what)
    gift: Gift = only(held, f"{holder.name} is not carrying “{what}”.") if amount is None else amount
    name = gift_name(gift)
    asked = scene.deed(f"asks {holder.name} for {name}", holder)
    agreed = replace(asked, text=f"{asked.text[:-1]}, and {holder.name} hands it over.")
    changes = _transfer(scene, gift, holder, actor, agreed.text)
    if not is_willing(holder, actor, gift, scene.seed):
        refused = replace(asked, text=f"{asked.text[:-1]}, and {holder.name} says no.")
        return Outcome(True, f"You ask for {name}. {holder.name} says no.", (), (refused,))
    changes += _never_credit_its_return(holder, actor, gift, agreed.text)
    return Outcome(True, f"You ask for {name}. {holder.name} hands it over.", tuple(changes), (agreed,))
