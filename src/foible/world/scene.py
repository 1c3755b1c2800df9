"""The world as it looks to whoever is acting."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from foible.mind.reading import Reading
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.world.matching import EVERYDAY_WORDS, matches, only
from foible.world.names import fold
from foible.world.outcome import Happening, NotUnderstood, Refusal
from foible.world.presence import present, room_of
from foible.world.values import Character, Item, Room, Thing
from foible.world.view import WorldView
from foible.world.wording import lines

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\n")


@dataclass(frozen=True)
class Scene:
    view: WorldView
    actor: Character
    seed: int = 0
    rules: MindRules = DEFAULT_RULES

    @cached_property
    def path(self) -> str:
        return room_of(self.view, self.actor)

    @cached_property
    def room(self) -> Room | None:
        """None in a code location, or where the files name a room that does not exist."""
        return self.view.room(self.path) if self.path else None

    @cached_property
    def others(self) -> list[Character]:
        return [one for one in present(self.view, self.path) if one.id != self.actor.id]

    @cached_property
    def things(self) -> Sequence[Thing]:
        return self.view.things_in(self.path) if self.path else ()

    @property
    def witnesses(self) -> tuple[str, ...]:
        return (self.actor.id, *(one.id for one in self.others))

    def deed(
        self,
        did: str,
        target: Character | None = None,
        reading: Reading | None = None,
        *,
        reply: bool = False,
    ) -> Happening:
        """What everyone here sees the actor do. `did` is the sentence after the actor's name."""
        text = f"{self.actor.name} {did}."
        return Happening(
            "deed", text, self.witnesses, self.actor.id, target.id if target else "", reading, reply
        )

    def person(self, words: str) -> Character:
        """The other character here whom the words name."""
        if not words:
            raise NotUnderstood("Whom do you mean? `look` shows who is here.")
        found = matches(self.view, words, self.others)
        if not found and fold(words) not in EVERYDAY_WORDS:
            known = self.view.characters_named(words)
            if len(known) == 1:
                raise NotUnderstood(
                    "That is you." if known[0].id == self.actor.id else f"{known[0].name} is not here."
                )
        return only(found, f"Nobody here is called “{words}”.")

    def held(self, words: str) -> Item:
        """The entry in the actor's inventory that the words name."""
        if not words:
            raise NotUnderstood("Which thing? `inventory` shows what you carry.")
        return only(matches(self.view, words, self.actor.inventory), f"You are not carrying “{words}”.")

    def scenery(self, words: str) -> str:
        """What is told of something with no file: by a list here, or else by the room's description."""
        wanted = fold(words)
        if self.room is None or not EVERYDAY_WORDS.isdisjoint(wanted.split()) or len(wanted) < 3:
            return ""
        listed = [*self.room.features, *(held for thing in self.things for held in thing.contents)]
        named = [one for one in listed if f" {wanted} " in f" {fold(one.name)} "]
        if feature := min(named, key=lambda one: len(one.name), default=None):
            return lines(feature.name, feature.description or "You see nothing special about it.")
        sentences = _SENTENCE_END.split(self.room.description)
        return next((" ".join(one.split()) for one in sentences if f" {wanted} " in f" {fold(one)} "), "")

    def floor(self) -> Room:
        if self.room is None:
            raise Refusal("You are not in a room. Try `go to` and a room's name.")
        return self.room


def anyone(view: WorldView, words: str) -> list[Character]:
    """The best fits for a name in the whole world."""
    known = view.characters_named(words) or view.characters_named(fold(words).partition(" ")[0])
    return matches(view, words, known)
