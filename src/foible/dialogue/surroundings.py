"""What a character knows of its own situation, as one sentence for each subject.

A sentence enters the prompt when it differs from the last one on its subject, and stays there.
"""

from collections.abc import Sequence

from foible.dialogue.wording import clipped, first_sentence, listed, one_line, sentence, short_name
from foible.world.levels import level_of
from foible.world.presence import present, room_of
from foible.world.relationships import relationship
from foible.world.values import Character
from foible.world.view import WorldView
from foible.world.voice import felt_needs

NOTHING = " nothing."

_REGARD = {
    "Stranger": "{name} hardly knows {other}.",
    "Acquaintance": "{name} knows {other} a little.",
    "Familiar": "{name} knows {other} well.",
    "Friend": "{other} is {name}'s friend.",
    "Bonded": "{other} is very dear to {name}.",
    "Soulmate": "{other} is {name}'s soulmate.",
}


def own_state(character: Character, now: int, *, with_numbers: bool) -> dict[str, str]:
    """A small model recites any number that it is shown, so it gets none."""
    name = short_name(character.name)
    carried = [item.name for item in character.inventory]
    if character.gold:
        carried.insert(0, f"{character.gold} gold" if with_numbers else "some money")
    metrics = ", ".join(f"{metric} {value}" for metric, value in list(character.metric.items())[:20])
    return {
        "condition": character.condition and f"{name}'s condition: {_brief(character.condition)}",
        "carrying": f"{name} has" + (f" {listed(carried, 12)}." if carried else NOTHING),
        "metrics": f"Metrics: {metrics}." if metrics and with_numbers else "",
        "needs": felt_needs(character, now),
    }


def whereabouts(view: WorldView, character: Character, *, with_options: bool) -> dict[str, str]:
    """`with_options` adds what it could take and where it could go, for a model that picks its own deeds."""
    name, path = short_name(character.name), room_of(view, character)
    room = view.room(path)
    if room is None:
        return {"room": f"{name} is at {path}." if path.startswith("@") else _brief(character.where)}
    others = [short_name(other.name) for other in present(view, path) if other.id != character.id]
    facts = {
        "room": f"The place is {sentence(room.name)} {first_sentence(room.description)}".strip(),
        "where": character.where and f"Where {name} is: {_brief(character.where)}",
        "company": f"{name} is with {listed(others)}." if others else f"{name} is alone.",
    }
    if with_options:
        exits = [way.name for way in room.exits if way.to and not way.hidden]
        things = [thing.name for thing in view.things_in(path) if thing.portable and not thing.hidden]
        facts["exits"] = f"Exits: {listed(exits, 8)}." if exits else ""
        facts["things"] = "Within reach:" + (f" {listed(things, 8)}." if things else NOTHING)
    return facts


def regard(character: Character, others: Sequence[Character], *, tokens: int) -> dict[str, str]:
    """Who these people are to the character: its own view of them, and their public role."""
    facts = {}
    for other in others:
        bond = relationship(character, other)
        names = {"name": short_name(character.name), "other": short_name(other.name)}
        role = one_line(other.activated_role)
        view = clipped(" ".join(map(sentence, filter(None, (bond.feeling, *bond.notes)))), tokens)
        facts[f"regard for {other.id}"] = " ".join(
            filter(
                None,
                (
                    role and f"{one_line(other.name)} is the {role.removeprefix('the ')}.",
                    "" if view and bond.score <= 15 else _REGARD[level_of(bond.score).name].format(**names),
                    view and "{name}'s view of {other}: ".format(**names) + view,
                ),
            )
        )
    return facts


def _brief(text: str) -> str:
    return clipped(sentence(text), 50)
