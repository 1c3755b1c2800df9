"""Taking, tearing off, dropping, annotating, and putting everything back."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from foible.mind.reading import Emotion, Reading, SituationProfile
from foible.world.changes import (
    Change,
    ItemChanged,
    ItemGained,
    ItemLost,
    ThingMade,
    ThingRemoved,
)
from foible.world.ephemeral import numbered
from foible.world.items import check_room_for, is_own_file, item_for, move_character, relocate
from foible.world.levels import FRIEND
from foible.world.matching import folder, matches, only, stem
from foible.world.names import slug
from foible.world.outcome import NotUnderstood, Outcome, Refusal
from foible.world.phrases import split_at
from foible.world.relationships import relationship, relationship_key, shift, treasures
from foible.world.scene import Scene
from foible.world.values import Character, Dispenser, Item, Place, Thing
from foible.world.view import WorldView
from foible.world.wording import brief_list, called, sentence, the

LONGEST_NOTE = 500
MOST_COPIES = 10_000

_AFFRONT = Reading(Emotion.ANGER, 35, SituationProfile(adversity=0.4, negativity=0.5, sociality=0.5))
_RESERVED_FILES = frozenset({"room", "character", "characters", "card", "adventure"})


def can_take(candidate: Thing | Character) -> bool:
    if isinstance(candidate, Character):
        return candidate.portable and not candidate.place.holder
    return candidate.portable or candidate.pointer or candidate.dispenser is not None


def take(scene: Scene, words: str) -> Outcome:
    if not words:
        raise NotUnderstood("Take what? `look` shows what is here.")
    within_reach: list[Thing | Character] = [*scene.things, *scene.others]
    found = matches(scene.view, words, within_reach)
    if not found and (parts := split_at(words, "from", "out of", "off", "at")):
        words, source = parts
        dispensers = [thing for thing in scene.things if thing.dispenser]
        found = [*matches(scene.view, words, matches(scene.view, source, dispensers))]
        found = found or matches(scene.view, words, within_reach)
    if not found:
        _explain_out_of_reach(scene, words)
    return pick_up(
        scene, only([one for one in found if can_take(one)] or found, f"There is no “{words}” here.")
    )


def _explain_out_of_reach(scene: Scene, words: str) -> None:
    if held := matches(scene.view, words, scene.actor.inventory):
        raise NotUnderstood(f"You already have {called(held[0])}.")
    for other in scene.others:
        if held := matches(scene.view, words, other.carried_openly):
            raise NotUnderstood(f"{other.name} has {called(held[0])}. Try `ask {other.id} for {words}`.")
    if scene.scenery(words):
        raise NotUnderstood("That is part of the room, and can only be looked at.")


def pick_up(scene: Scene, wanted: Thing | Character) -> Outcome:
    view, actor = scene.view, scene.actor
    if isinstance(wanted, Thing) and wanted.dispenser and not wanted.pointer:
        return _dispense(scene, wanted, wanted.dispenser)
    item = item_for(wanted)
    if wanted.place.holder and (holder := view.character(wanted.place.holder)):
        raise Refusal(f"{holder.name} is already carrying {called(item)}.")
    if not can_take(wanted):
        raise Refusal(sentence(f"{called(item)} cannot be carried"))
    check_room_for(view, actor, item)
    did = f"picks up {called(item)}"
    cause = f"{actor.name} {did}"
    changes: list[Change] = [ItemGained(actor.id, item, cause)]
    if isinstance(wanted, Thing) and wanted.pointer:
        changes.append(ThingRemoved(wanted.path, cause))
    else:
        changes += relocate(view, item, Place(holder=actor.id), cause)
    text = f"You pick up {called(item)}."
    owner = next((one for one in scene.others if _minds_losing(one, item, actor)), None)
    if owner is None:
        return Outcome(True, text, tuple(changes), (scene.deed(did),))
    changes += shift(owner, relationship_key(owner, actor), -3, cause)
    deed = scene.deed(did, owner, _AFFRONT)
    return Outcome(True, f"{text} {owner.name} does not like that at all.", tuple(changes), (deed,))


def _minds_losing(witness: Character, item: Item, taker: Character) -> bool:
    """Only a friend may handle what someone treasures. Picking up a dear pet is no theft."""
    return (
        not item.character and treasures(witness, item) and relationship(witness, taker).score < FRIEND.lowest
    )


def tear_off(scene: Scene, words: str) -> Outcome:
    dispensers = [thing for thing in scene.things if thing.dispenser and not thing.pointer]
    if words:
        named = split_at(f"x {words}", "from", "at")
        dispensers = matches(scene.view, named[1] if named else words, dispensers)
    of_refs = [thing for thing in dispensers if thing.dispenser and thing.dispenser.gives == "ref"]
    return pick_up(scene, only(of_refs or dispensers, "There is nothing like that to tear off here."))


def _dispense(scene: Scene, source: Thing, dispenser: Dispenser) -> Outcome:
    view, actor = scene.view, scene.actor
    is_ref = dispenser.gives == "ref"
    what = f"{the(dispenser.name)} from {the(source.name)}"
    deed = scene.deed(f"{'tears off' if is_ref else 'takes'} {what}")
    made: list[Change] = []
    if is_ref:
        item = Item(
            dispenser.name, "ref", prototype=dispenser.prototype, origin=f"Torn from {the(source.name)}"
        )
        check_room_for(view, actor, item)
    else:
        model = view.thing(dispenser.prototype) if dispenser.prototype else None
        item = Item(dispenser.name, weight=model.weight if model else 0.0, bulk=model.bulk if model else 0.0)
        check_room_for(view, actor, item)
        instance = _instance(scene, dispenser)
        item = replace(item, thing=instance.path)
        made.append(ThingMade(instance, deed.text))
    text = f"You {'tear off' if is_ref else 'take'} {what}."
    return Outcome(True, text, (*made, ItemGained(actor.id, item, deed.text)), (deed,))


def _instance(scene: Scene, dispenser: Dispenser) -> Thing:
    """It lives in the taker's own folder. One who has no folder in this world keeps it in the room's."""
    actor = scene.actor
    own_folder = stem(actor.file).upper() == "CHARACTER" and folder(actor.file) == actor.home
    directory = folder(actor.file) if own_folder else _folder_of(scene.floor().path)
    paths = (f"{directory}{slug(dispenser.name)}-{number}.yml" for number in count(1))
    in_hand = Place(holder=actor.id)
    return Thing(
        _first_free(scene.view, paths),
        dispenser.name,
        place=in_hand,
        home=in_hand if own_folder else Place(scene.floor().path),
        prototype=dispenser.prototype,
    )


def _folder_of(room: str) -> str:
    """The room at a world's root is `./`, and the paths of its files have no such prefix."""
    return room.removeprefix("./")


def _first_free(view: WorldView, paths: Iterator[str]) -> str:
    for path in islice(paths, MOST_COPIES):
        if view.is_free(path):
            return path
    raise Refusal(f"No new file can be made for it: a folder takes at most {MOST_COPIES:,} of one name.")


def drop(scene: Scene, words: str) -> Outcome:
    view, actor = scene.view, scene.actor
    item = scene.held(words)
    here = Place(scene.floor().path)
    deed = scene.deed(f"puts down {called(item)}")
    if is_own_file(view, item):
        landed = relocate(view, item, here, deed.text)
    else:
        landed = [ThingMade(_pointer(scene, item, here), deed.text)]
    return Outcome(
        True, f"You put down {called(item)}.", (ItemLost(actor.id, item, deed.text), *landed), (deed,)
    )


def _pointer(scene: Scene, item: Item, here: Place) -> Thing:
    names = (name for name in numbered(slug(item.name)) if name not in _RESERVED_FILES)
    pointer = Thing(
        _first_free(scene.view, (f"{_folder_of(here.room)}{name}.yml" for name in names)),
        item.name,
        place=here,
        home=here,
        weight=item.weight,
        bulk=item.bulk,
        prototype=item.prototype,
        pointer=True,
        origin=item.origin,
        dropped_by=scene.actor.id,
        condition=item.condition,
        annotations=item.annotations,
    )
    if item_for(pointer) == item:
        return pointer
    return replace(pointer, carried_as=replace(item, origin="", condition="", annotations=()))


def _noted(scene: Scene, words: str, example: str) -> tuple[Item, str]:
    name, note = split_at(words, ":") or split_at(words, "with", "as") or (words, "")
    item = scene.held(name)
    if item.character:
        raise Refusal(f"{item.name} will not keep still for that.")
    if not 0 < len(note) <= LONGEST_NOTE:
        raise Refusal(f"Put up to {LONGEST_NOTE} characters after a colon: `{example.format(name)}`.")
    return item, note


def annotate(scene: Scene, words: str) -> Outcome:
    item, note = _noted(scene, words, "annotate {}: circled page two")
    deed = scene.deed(f"writes something on {called(item)}")
    change = ItemChanged(
        scene.actor.id, item, replace(item, annotations=(*item.annotations, note)), deed.text
    )
    return Outcome(True, f"You write on {called(item)}: {note}", (change,), (deed,))


def mark(scene: Scene, words: str) -> Outcome:
    item, condition = _noted(scene, words, "mark {}: dog-eared")
    deed = scene.deed(f"leaves {called(item)} {condition}")
    change = ItemChanged(scene.actor.id, item, replace(item, condition=condition), deed.text)
    return Outcome(True, sentence(f"{called(item)} is now {condition}"), (change,), (deed,))


def reset(scene: Scene, words: str) -> Outcome:
    """Snap things, and creatures that can be carried, back to their homes."""
    view = scene.view
    everyone = [character for id in view.character_ids() if (character := view.character(id))]
    strays: list[Thing | Character] = [
        *(thing for thing in view.strays() if thing.home.room or view.character(thing.home.holder)),
        *(one for one in everyone if one.id != scene.actor.id and _has_strayed(view, one)),
    ]
    if words and words.casefold() not in ("all", "everything", "objects", "things"):
        strays = [only(matches(view, words, strays), f"Nothing called “{words}” is away from home.")]
    if not strays:
        return Outcome(True, "Everything is at home already.")
    cause = "Things are reset to their homes"
    changes: list[Change] = []
    for stray in strays:
        if isinstance(stray, Character):
            changes += move_character(view, stray, stray.home_room, cause)
        else:
            changes += _send_home(view, stray, cause)
    return Outcome(True, f"Back home: {brief_list([stray.name for stray in strays])}.", tuple(changes))


def _has_strayed(view: WorldView, character: Character) -> bool:
    movable = character.portable or bool(character.place.holder)
    return movable and character.place.room != character.home_room and bool(view.room(character.home_room))


def _send_home(view: WorldView, thing: Thing, cause: str) -> list[Change]:
    holder = view.character(thing.place.holder) if thing.place.holder else None
    entries = [item for item in holder.inventory if item.thing == thing.path] if holder else []
    item = entries[0] if entries else item_for(thing)
    changes: list[Change] = [ItemLost(thing.place.holder, entry, cause) for entry in entries]
    if thing.home.holder:
        changes.append(ItemGained(thing.home.holder, item, cause))
    return changes + relocate(view, item, thing.home, cause)
