"""The few actions that a line just heard puts in a character's mind."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from foible.world.actions import Action, attempt
from foible.world.addressing import position_in
from foible.world.carrying import can_take
from foible.world.giving import Gift, is_willing
from foible.world.living import nourishment
from foible.world.matching import EVERYDAY_WORDS, label_of, unspaced
from foible.world.names import fold
from foible.world.needs import low_needs
from foible.world.quantities import GOLD, gold_in
from foible.world.relationships import treasures
from foible.world.scene import Scene
from foible.world.travel import open_exits
from foible.world.values import Character, Item, Room, Thing
from foible.world.view import WorldView
from foible.world.wording import called, the

MOST_OFFERS = 3
SMALL_CHANGE = 3
"""What is paid when no sum is named."""

# Each is matched against folded text: lower case, with no punctuation.
# An order is not forbidden, and is not something that the speaker means to do.
_ORDER = r"(?<!dont )(?<!not )(?<!never )(?<!wont )(?<!\bi )(?<!\bill )(?<!let me )"
_REQUEST = re.compile(
    rf"{_ORDER}\b(?:(?:give|hand|pass|lend|loan|pay|spare|tip) (?:me|us|up|over|back|it|the|that|your)"
    r"|you (?:still )?owe|you (?:spare|pay)|(?:i|we) (?:need|want|borrow)|id like|thatll be"
    r"|(?:can|could|may|might) (?:i|we) (?:please )?(?:have|get|take|use)|let me have)\b|给我|借|还我"
)
_MONEY = re.compile(
    r"\b(?:(?:pay|lend|loan|owe|give|spare|hand|tip) (?:me|us|up|over)|you (?:still )?owe|you (?:spare|pay)"
    r"|(?:i|we) (?:need|want|borrow)|(?:can|could|may) i have|thatll be|that will be)\b"
)
_MONEY = re.compile(r"\b(?:gold|coins?|money|pay|owe|loan)\b")
_TAKE = re.compile(rf"{_ORDER}\b(?:take|pick|grab|fetch|get|hold|carry|help yourself)\b")
_EAT = re.compile(rf"{_ORDER}\b(?:eat|drink|have (?:a|some)|try|taste)\b")
_REST = re.compile(
    rf"{_ORDER}\b(?:(?:get some|should) (?:rest|sleep)|(?:lie|sit) down|go to (?:bed|sleep))\b"
)
_LEAVE = re.compile(
    rf"{_ORDER}\b(?:get out|get lost|go away|go home|clear off|begone|off you go|out of my sight"
    r"|leave (?:me|us|now|at once|this)|(?:you|please) (?:\w+ )?(?:leave|go)$)\b|^(?:leave|go|out|run)$"
)
_GO = re.compile(rf"{_ORDER}\b(?:go|run|hurry|wait|meet me|leave)\b")
_STRIKE = re.compile(
    r"\b(?:i|^) ?(?:\w+ly )?(?:punch|hit|slap|kick|stab|strike|shove|shoot)(?:e?s)? (?:you|him|her|them)"
)
_TEND = re.compile(
    r"\b(?:i|me|^) ?(?:bandage|heal|treat|tend|dress|patch)(?:e?s)? (?:you|your|him|his|her|their)\b"
)
_WEAR = re.compile(rf"{_ORDER}\b(take off|put on) (?:your|that|this|the) (\w+)")
_HEALTH = frozenset({"hp", "health", "hit points", "life"})


class Offers(NamedTuple):
    actions: list[Action]
    withheld: str = ""
    """What follows the actor's name when it was asked for something and will not: "keeps the ledger"."""


def offers(view: WorldView, actor: str, listener: str, heard: str, *, seed: int = 0) -> Offers:
    """Legal actions that bear on what `listener` just said to `actor`. For most lines there are none.

    A small model chooses among them almost at random, so a request is first put to the rule of `ask`,
    and nothing treasured is ever on offer.
    """
    character = view.character(actor)
    if character is None:
        return Offers([])
    scene, text = Scene(view, character), fold(heard)
    gifts: list[Action] = []
    kept: list[str] = []
    if asker := next((one for one in scene.others if one.id == listener), None):
        for gift in _asked_for(scene, heard, text):
            dear = isinstance(gift, Item) and treasures(character, gift)
            if not dear and is_willing(character, asker, gift, seed):
                gifts.append(_handing_over(gift, asker))
            else:
                kept.append(f"keeps {called(gift)}" if isinstance(gift, Item) else "will not pay")
    ideas = dict.fromkeys((*gifts, *_things(scene, text), *_goings(scene, text), *_bodily(scene, text)))
    legal = (action for action in ideas if attempt(view, actor, action).ok)
    return Offers(list(islice(legal, MOST_OFFERS)), "" if gifts else next(iter(kept), ""))


def _mentions(view: WorldView, text: str, named: Item | Thing | Character | Room) -> bool:
    """By a whole name, an alias, or the noun that the name ends in."""
    label = label_of(view, named)
    name = fold(named.name)
    noun = name[-2:] if unspaced(name) else name.partition(" of ")[0].rpartition(" ")[2]
    names = {*label.names, *label.aliases, noun} - EVERYDAY_WORDS - {""}
    return any(position_in(text, one) >= 0 for one in names)


def _asked_for(scene: Scene, heard: str, text: str) -> Iterator[Gift]:
    if not _REQUEST.search(text):
        return
    yield from (item for item in scene.actor.inventory if _mentions(scene.view, text, item))
    if _MONEY.search(text):
        named = GOLD.search(heard)
        amount = int(gold_in(named[0]) or 0) if named else SMALL_CHANGE
        if amount > 0:
            yield amount


def _handing_over(gift: Gift, asker: Character) -> Action:
    if isinstance(gift, Item):
        return Action("give", gift.name, asker.id, phrase=f"hands {asker.name} {called(gift)}")
    return Action("pay", to=asker.id, amount=gift, phrase=f"pays {asker.name} {gift} gold")


def _things(scene: Scene, text: str) -> Iterator[Action]:
    view = scene.view
    at_hand: list[Item | Thing] = [*scene.actor.inventory, *scene.things]
    if _EAT.search(text):
        hungry = "hunger" in low_needs(scene.actor, view.now) and "eat" in text.split()
        for food in at_hand:
            if nourishment(view, food) and (hungry or _mentions(view, text, food)):
                name = food.dispenser.name if isinstance(food, Thing) and food.dispenser else food.name
                yield Action("eat", food.name, phrase=f"eats {the(name)}")
    if _TAKE.search(text):
        for thing in scene.things:
            if can_take(thing) and _mentions(view, text, thing):
                name = thing.dispenser.name if thing.dispenser else thing.name
                yield Action("take", thing.name, phrase=f"takes {the(name)}")
        for other in scene.others:
            if can_take(other) and _mentions(view, text, other):
                yield Action("take", other.id, phrase=f"picks up {other.name}")


def _goings(scene: Scene, text: str) -> Iterator[Action]:
    sent, dismissed = _GO.search(text), _LEAVE.search(text)
    if not (sent or dismissed):
        return
    ways = [(way, room) for way in open_exits(scene) if (room := scene.view.room(way.to or ""))]
    named = [
        (way, room)
        for way, room in ways
        if _mentions(scene.view, text, room)
        or (sent and f" {text} ".startswith(f" {fold(way.name)} ", sent.end() + 1))
    ]
    for way, room in (named or (ways if dismissed else []))[:1]:
        yield Action("leave", way.name, phrase=f"leaves for {the(room.name)}")


def _bodily(scene: Scene, text: str) -> Iterator[Action]:
    actor = scene.actor
    health = next((name for name in actor.metric if fold(name) in _HEALTH), None)
    if _STRIKE.search(text):
        if health:
            yield Action("metric", health, amount=-5, phrase="is hurt by the blow")
        else:
            yield Action("condition", "Bruised from a blow", phrase="is bruised by the blow")
    if _TEND.search(text):
        if health:
            yield Action("metric", health, amount=5, phrase="feels better for the care")
        yield Action("condition", "Patched up and mending", phrase="is patched up")
    if _REST.search(text) and "energy" in actor.needs:
        yield Action("rest", phrase="takes a short rest")
    if worn := _WEAR.search(text):
        verb, garment = worn.groups()
        look = re.sub(rf"; now with(?:out)? the {garment}\b", "", actor.look.rstrip("."))
        if (
            verb == "put on"
            and position_in(fold(" ".join([actor.look, *(i.name for i in actor.inventory)])), garment) >= 0
        ):
            restored = look if position_in(fold(look), garment) >= 0 else f"{look}; now with the {garment}"
            yield Action("look", restored, phrase=f"puts on the {garment}")
        elif verb == "take off" and position_in(fold(actor.look), garment) >= 0:
            yield Action("look", f"{look}; now without the {garment}", phrase=f"takes off the {garment}")
