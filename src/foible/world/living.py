"""Passing time, and meeting needs: eating, resting, playing."""

import re
from collections.abc import Mapping

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.world.changes import Change, ItemLost, ThingMoved, ThingRemoved, TimePassed
from foible.world.items import is_own_file, thing_of
from foible.world.matching import matches, only, stem
from foible.world.names import fold, slug, word_set
from foible.world.needs import LOW, low_needs, meet
from foible.world.outcome import NotUnderstood, Outcome, Refusal
from foible.world.phrases import split_at
from foible.world.quantities import HOUR, duration, minutes_in
from foible.world.relationships import level_towards, relationship_key, warm
from foible.world.scene import Scene
from foible.world.values import Character, Item, Place, Thing
from foible.world.view import WorldView
from foible.world.wording import sentence, the

_FOODS = word_set("""
    ale apple bacon banana beer biscuit bread broth bun cake candy carrot cheese chocolate coffee cookie egg
    fish food fruit lunch meal meat milk muffin pastry pear pie pizza porridge ration rice sandwich sausage
    scone snack soup stew stroopwafel tea toast treat waffle wine
""")
"""What counts as a meal when its file has no `satisfies`."""
_MEAL = {"hunger": 4.0}
_RESTED_AN_HOUR = {"energy": 1.5, "comfort": 2.0, "bladder": 10.0}


def nourishment(view: WorldView, food: Item | Thing) -> Mapping[str, float]:
    """The needs that it meets. Empty for what cannot be eaten or drunk."""
    if isinstance(food, Item) and (food.character or food.kind == "ref"):
        return {}
    thing = food if isinstance(food, Thing) else thing_of(view, food)
    name = food.name
    if isinstance(food, Thing) and food.dispenser:
        thing = view.thing(food.dispenser.prototype) if food.dispenser.prototype else None
        name = food.dispenser.name
    if thing and thing.satisfies:
        return thing.satisfies
    noun = fold(name).rpartition(" ")[2]
    return _MEAL if noun in _FOODS or noun.removesuffix("s") in _FOODS else {}


def _use_up(scene: Scene, food: Item | Thing, cause: str) -> list[Change]:
    """A copy's file is removed. An author's file stays, with the thing nowhere until `reset`."""
    changes: list[Change] = [ItemLost(scene.actor.id, food, cause)] if isinstance(food, Item) else []
    if isinstance(food, Item):
        thing = thing_of(scene.view, food) if is_own_file(scene.view, food) else None
    else:
        thing = food if food.portable and not food.dispenser else None
    if thing is None:
        return changes
    is_copy = thing.pointer or re.fullmatch(rf"{re.escape(slug(thing.name))}-\d+", stem(thing.path))
    return [*changes, ThingRemoved(thing.path, cause) if is_copy else ThingMoved(thing.path, Place(), cause)]


def _meal(scene: Scene, words: str) -> tuple[Item | Thing, str]:
    view = scene.view
    at_hand: list[Item | Thing] = [*scene.actor.inventory, *scene.things]
    found = matches(view, words, at_hand) if words else [one for one in at_hand if nourishment(view, one)][:1]
    edible = [one for one in found if nourishment(view, one)]
    food = only(edible or found, f"There is no “{words}” here." if words else "There is nothing to eat here.")
    if not edible:
        raise Refusal(sentence(f"{the(food.name)} is not food or drink"))
    return food, the(food.dispenser.name if isinstance(food, Thing) and food.dispenser else food.name)


def _fed(scene: Scene, eater: Character, gains: Mapping[str, float]) -> Reading | None:
    """Only a meal that was needed reaches the mind."""
    if gains.keys().isdisjoint(low_needs(eater, scene.view.now, LOW)):
        return None
    return Reading(
        Emotion.RELIEF, 35, SituationProfile(positivity=0.6), fulfills_need=MaslowLevel.PHYSIOLOGICAL
    )


def eat(scene: Scene, words: str, verb: str = "eat") -> Outcome:
    actor = scene.actor
    food, name = _meal(scene, words)
    gains = nourishment(scene.view, food)
    deed = scene.deed(f"{verb}s {name}", actor, _fed(scene, actor, gains))
    changes = _use_up(scene, food, deed.text) + meet(actor, gains, scene.view.now, deed.text)
    return Outcome(True, f"You {verb} {name}.", tuple(changes), (deed,))


def drink(scene: Scene, words: str) -> Outcome:
    return eat(scene, words, "drink")


def feed(scene: Scene, words: str) -> Outcome:
    """`feed the bun to Mara`, `feed Mara with the bun`, or `feed Mara` with the first food at hand."""
    if parts := split_at(words, "to", last=True):
        what, whom = parts
    else:
        whom, what = split_at(words, "with", "the", "a", "some") or (words, "")
    eater, now = scene.person(whom), scene.view.now
    food, name = _meal(scene, what)
    gains = nourishment(scene.view, food)
    relief = _fed(scene, eater, gains)
    deed = scene.deed(f"feeds {name} to {eater.name}", eater, relief)
    changes = _use_up(scene, food, deed.text) + meet(eater, gains, now, deed.text)
    if relief:
        changes += warm(eater, relationship_key(eater, scene.actor), 60, now, deed.text)
    manner = "wolfs it down" if relief else "takes it politely"
    return Outcome(True, f"You feed {name} to {eater.name}, who {manner}.", tuple(changes), (deed,))


def wait(scene: Scene, words: str) -> Outcome:
    minutes = minutes_in(words) if words else 10
    passed = TimePassed(scene.view.now + minutes, f"{scene.actor.name} waits {duration(minutes)}")
    return Outcome(True, f"You wait {duration(minutes)}.", (passed,))


def _spend(scene: Scene, minutes: int, did: str, gains: Mapping[str, float], *company: Character) -> Outcome:
    """Time passes first, so that the needs run down before they are met."""
    later = scene.view.now + minutes
    deed = scene.deed(did.replace(" ", "s ", 1), company[0] if company else None)
    changes: list[Change] = [TimePassed(later, deed.text)]
    for one in (scene.actor, *company):
        changes += meet(one, gains, later, deed.text)
    return Outcome(True, f"You {did}.", tuple(changes), (deed,))


def _lie_down(scene: Scene, verb: str, minutes: int) -> Outcome:
    gains = {need: rate * minutes / HOUR for need, rate in _RESTED_AN_HOUR.items()}
    return _spend(scene, minutes, f"{verb} for {duration(minutes)}", gains)


def rest(scene: Scene, words: str) -> Outcome:
    return _lie_down(scene, "rest", minutes_in(words) if words else HOUR)


def sleep(scene: Scene, words: str) -> Outcome:
    return _lie_down(scene, "sleep", minutes_in(words) if words else 8 * HOUR)


def doze(scene: Scene) -> Outcome:
    """A character's own rest, which does not hold up the story."""
    deed = scene.deed("takes a short rest")
    gains = {need: rate * 3 for need, rate in _RESTED_AN_HOUR.items()}
    return Outcome(True, deed.text, tuple(meet(scene.actor, gains, scene.view.now, deed.text)), (deed,))


def freshen_up(scene: Scene) -> Outcome:
    return _spend(scene, 10, "slip away to freshen up", {"hygiene": 10, "bladder": 10})


def play_with(scene: Scene, words: str) -> Outcome:
    if not words:
        raise NotUnderstood("Play with whom? `look` shows who is here.")
    other = scene.person(words)
    enjoyed = 4 * level_towards(other, scene.actor).effect
    return _spend(
        scene, 20, f"play with {other.name} for a while", {"fun": enjoyed, "social": enjoyed}, other
    )
