"""What an onlooker could see. Nothing here reads a want, a thought, a memory or a secret."""

from foible.mind.body import outward_signs
from foible.world.items import load, thing_of
from foible.world.levels import level_of
from foible.world.matching import matches, only
from foible.world.minds import mind_now
from foible.world.names import fold
from foible.world.needs import low_needs
from foible.world.outcome import Outcome, Refusal
from foible.world.relationships import relationship
from foible.world.scene import Scene
from foible.world.values import Character, Exit, Item, Room, Thing
from foible.world.view import WorldView
from foible.world.wording import brief_list, lines, opening, sentence, series, the

_VISIBLE_NEEDS = {
    "hunger": "hungry",
    "energy": "tired",
    "fun": "bored",
    "social": "lonely",
    "hygiene": "unwashed",
}
_NEED_WORDS = _VISIBLE_NEEDS | {"bladder": "in need of the privy", "comfort": "uncomfortable"}
_MANNER = {
    "Stranger": "as a stranger",
    "Acquaintance": "as an acquaintance",
    "Familiar": "as a familiar face",
    "Friend": "as a friend",
    "Bonded": "like family",
    "Soulmate": "as a soulmate",
}
_ONESELF = frozenset({"me", "myself", "self"})
_THE_ROOM = frozenset({"", "around", "here", "room"})


def _titled(character: Character) -> str:
    role = character.activated_role or next(iter(character.roles), "")
    return f"{character.name} ({role})" if role and fold(role) != fold(character.name) else character.name


def _exit_entry(view: WorldView, way: Exit) -> str:
    beyond = view.room(way.to) if way.to else None
    notes = [note for note in (beyond.name if beyond else "", "locked" if way.locked else "") if note]
    return f"{way.name} ({', '.join(notes)})" if notes else way.name


def describe_room(view: WorldView, room: Room, onlooker: Character) -> str:
    people = [_titled(one) for one in view.characters_in(room.path) if one.id != onlooker.id]
    things = [thing.name for thing in view.things_in(room.path) if not thing.hidden]
    exits = [_exit_entry(view, way) for way in room.exits if not way.hidden]
    return lines(
        room.name,
        room.description.strip(),
        f"Here: {brief_list(people)}." if people else "",
        f"You see: {brief_list(things)}." if things else "",
        f"Around you: {brief_list([one.name for one in room.features])}." if room.features else "",
        f"Exits: {', '.join(exits)}." if exits else "",
    )


def _describe_character(scene: Scene, character: Character, closely: bool) -> str:
    now = scene.view.now
    signs = outward_signs(mind_now(character, now, scene.rules), scene.rules)
    needs = [_VISIBLE_NEEDS[need] for need in low_needs(character, now) if need in _VISIBLE_NEEDS]
    holder = scene.view.character(character.place.holder) if character.place.holder else None
    cards = [advertisement.name for advertisement in character.advertisements]
    return lines(
        _titled(character),
        "A portrait of a real person, played by a program. It is not them." if character.real_person else "",
        sentence(character.look if closely else opening(character.look)),
        f"Carried by {holder.name}." if holder else sentence(character.where),
        sentence(character.condition),
        sentence(signs),
        f"Looks {series(needs)}." if needs else "",
        _closer_look(scene, character) if closely else f"Offers: {brief_list(cards)}." if cards else "",
    )


def _closer_look(scene: Scene, character: Character) -> str:
    manner = _MANNER[level_of(relationship(character, scene.actor).score).name]
    carried = [item.name for item in character.carried_openly]
    cards = [
        f"  {card.name}" + (f": {opening(card.description, 160)}" if card.description else "")
        for card in character.advertisements
    ]
    return lines(
        sentence(character.act),
        f"Known as {series(character.roles)}." if len(character.roles) > 1 else "",
        f"Carrying: {brief_list(carried)}." if carried else "",
        f"Treats you {manner}." if character.id != scene.actor.id else "",
        lines("Offers:", *cards) if cards else "",
    )


def _describe_object(seen: Thing | Item, source: Thing | None, closely: bool) -> str:
    """An inventory entry has marks of its own, over those in the file behind it."""
    marked = [seen, *([seen.carried_as] if isinstance(seen, Thing) and seen.carried_as else [])]
    if isinstance(seen, Item) and seen.thing and source:
        marked.append(source)
    condition = next((one.condition for one in marked if one.condition), "")
    origin = next((one.origin for one in marked if one.origin), "")
    notes = dict.fromkeys(note for one in marked for note in one.annotations)
    description = source.description if source else ""
    dispenser = seen.dispenser if isinstance(seen, Thing) and not seen.pointer else None
    extra = seen.extra if isinstance(seen, Item) else {}
    held = [one.name for one in source.contents] if source else []
    told = lines(
        sentence(description if closely else opening(description)),
        f"Condition: {condition}." if condition else "",
        f"You can {'tear off' if dispenser.gives == 'ref' else 'take'} {the(dispenser.name)}."
        if dispenser
        else "",
    )
    if closely:
        told = lines(
            told,
            source.details.strip() if source else "",
            f"It holds: {brief_list(held)}." if held else "",
            sentence(origin),
            *(f"Written on it: {note}" for note in notes),
            *(sentence(f"{key}: {value}") for key, value in extra.items() if isinstance(value, int | float)),
        )
    return lines(seen.name, told or "You see nothing special about it.")


def _look(scene: Scene, words: str, closely: bool) -> Outcome:
    view = scene.view
    if fold(words) in _THE_ROOM:
        if scene.room:
            return Outcome(True, describe_room(view, scene.room, scene.actor))
        return Outcome(
            True, f"You are {f'at {scene.path}' if scene.path else 'nowhere'}. Try `go to` a room."
        )
    if fold(words) in _ONESELF:
        return Outcome(True, _describe_character(scene, scene.actor, closely))
    in_sight: list[Character | Item | Thing | Exit] = [
        *scene.others,
        scene.actor,
        *(item for item in scene.actor.inventory if not item.character),
        *scene.things,
        *(way for way in (scene.room.exits if scene.room else ()) if not way.hidden),
    ]
    found = matches(view, words, in_sight)
    if not found:
        if scene.room and matches(view, words, [scene.room]):
            return _look(scene, "", closely)
        _explain_unseen(scene, words)
        if backdrop := scene.scenery(words):
            return Outcome(True, backdrop)
    # "Mara" means the woman before it means Mara's coat.
    people: list[Character | Item | Thing | Exit] = [one for one in found if isinstance(one, Character)]
    seen = only(people or found, f"You see no “{words}” here.")
    if isinstance(seen, Character):
        return Outcome(True, _describe_character(scene, seen, closely))
    if isinstance(seen, Exit):
        return Outcome(True, lines(_exit_entry(view, seen), sentence(seen.description), sentence(seen.guard)))
    return Outcome(
        True, _describe_object(seen, seen if isinstance(seen, Thing) else thing_of(view, seen), closely)
    )


def _explain_unseen(scene: Scene, words: str) -> None:
    for other in scene.others:
        if held := matches(scene.view, words, other.carried_openly, whole=True):
            raise Refusal(f"{other.name} has {the(held[0].name)}, and you cannot get a good look at it.")
    if len(scene.view.characters_named(words)) == 1:
        scene.person(words)


def look(scene: Scene, words: str) -> Outcome:
    return _look(scene, words, closely=False)


def examine(scene: Scene, words: str) -> Outcome:
    return _look(scene, words, closely=True)


def inventory(scene: Scene) -> Outcome:
    actor = scene.actor
    names = [item.name + (" (ref)" if item.kind == "ref" else "") for item in actor.inventory]
    limits = (actor.capacity.max_weight, actor.capacity.max_bulk)
    measures = [
        f"{word} {carried:g} of {limit:g}"
        for word, carried, limit in zip(("weight", "bulk"), load(scene.view, actor), limits, strict=True)
        if limit is not None
    ]
    needs = [_NEED_WORDS[need] for need in low_needs(actor, scene.view.now) if need in _NEED_WORDS]
    text = lines(
        f"You carry: {brief_list(names, most=len(names))}." if names else "You carry nothing.",
        sentence(", ".join([f"gold: {actor.gold}", *measures])),
        f"You are {series(needs)}." if needs else "",
    )
    return Outcome(True, text)
