"""What a character is told before it speaks: only what is new since it last spoke."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from foible.dialogue import surroundings
from foible.dialogue.alignment import present
from foible.dialogue.framing import Manner
from foible.dialogue.secrets import confides_in, free_fields, open_to_question, secrets_of
from foible.dialogue.wording import clipped, one_line, sentence, short_name, within
from foible.history import queries
from foible.history.records import Exchange
from foible.llm.tokens import estimate_tokens
from foible.memory.topics import bearing_on
from foible.mind.state import MentalState
from foible.play.occasion import Occasion
from foible.play.stage import Stage
from foible.play.witnessing import PLAIN_WEIGHT
from foible.tavern.lore import triggered_lore
from foible.tavern.voice import instructions
from foible.templates import render
from foible.world.addressing import named
from foible.world.values import Character

_MOST_BINDING = 4
_MOST_NEWS = 200
_MOST_SOUGHT = 12
_SHORTEST_NEWS = 20
_FEELINGS = "feelings"
_POINTS_BACK = re.compile(
    r"\b(?:that|s?he|her|him|his|they|them|agree|heard?|right|true|too|(?:and|about) you)\b", re.IGNORECASE
)
_OF_ONESELF = re.compile(r"\b(?:my|I)\b", re.IGNORECASE)
_ASKS_OF_THE_PAST = re.compile(
    r"\b(?:remember|recall|remind me)\b"
    r"|\b(?:who|what|where|when|which|how)\b[^.?!]{0,80}"
    r"\b(?:did|was|were|said|told|happened|my|[ad][mo] I)\b",
    re.IGNORECASE,
)


class Cue(NamedTuple):
    text: str
    told: dict[str, str]
    """The facts that it states, by subject."""
    manner: Manner


@dataclass(frozen=True, slots=True)
class Briefing:
    stage: Stage
    character: Character
    mind: MentalState
    occasion: Occasion
    system: str
    budget: int
    last_spoke: int
    """The turn of its last reply."""

    def cue(self, window: Sequence[Exchange]) -> Cue:
        """What follows `window` in the prompt."""
        settings, name = self.stage.services.settings, short_name(self.character.name)
        known = {subject: fact for step in window for subject, fact in step.told.items()}
        news = self._news()
        in_sight = _text_of(window, news)
        facts = self._situation() | self._never_forgotten(in_sight) | self._brought_up(window, known)
        new = [(subject, fact) for subject, fact in facts.items() if _is_new(subject, fact, known)]
        told = dict(zip(dict(new), within((fact for _, fact in new), self.budget // 3), strict=False))
        feelings = present(self.mind, name, self.occasion.heard, settings)
        recalled = self._recalled(window, [*news, *told.values()])
        nudge, manner = self._steer(recalled)
        data = {
            "name": name,
            "facts": [fact for fact in told.values() if fact],
            "news": news,
            "recalled": recalled,
            "feelings": [*self._new_feelings(feelings, known, in_sight), *filter(None, [nudge])],
        }
        told[_FEELINGS] = "\n".join(feelings)
        return Cue(render("built-in/turn_cue", data, settings), told, manner)

    @property
    def _is_small(self) -> bool:
        return self.stage.model.steerable

    def _news(self) -> list[str]:
        """What it has witnessed since it last spoke. This turn's is never cut; the older can be recalled."""
        stage, id = self.stage, self.character.id
        earlier = queries.percepts(stage.services.journal, stage.storyline, id, self.last_spoke)
        room = self.budget // (12 if self._is_small else 5)
        idle_room, texts = room, []
        if self._is_small:
            # It takes a second to read a few lines, so it gets idle talk only if a line points back.
            points_back = not self.occasion.heard or _POINTS_BACK.search(self.occasion.heard)
            idle_room = self.budget // 50 if points_back else 0
        for seen in islice(filter(lambda seen: seen.news, earlier), _MOST_NEWS):
            if seen.weight > PLAIN_WEIGHT:
                texts.append(clipped(seen.news, room // 2))
            elif idle_room >= _SHORTEST_NEWS:
                texts.append(clipped(seen.news, min(idle_room, room // 2)))
                idle_room -= estimate_tokens(texts[-1])
        kept = list(within(texts, room))
        return [*kept[::-1], *(seen.news for seen in stage.percepts if seen.character == id and seen.news)]

    def _situation(self) -> dict[str, str]:
        view, character, occasion = self.stage.draft, self.character, self.occasion
        facts: dict[str, str] = {}
        if not occasion.elsewhere:
            facts |= surroundings.whereabouts(view, character, with_options=not self._is_small)
        facts |= surroundings.own_state(character, view.now, with_numbers=not self._is_small)
        known = [one for id in character.relationships if id != "self" and (one := view.character(id))]
        people = [*filter(None, [occasion.listener]), *named(occasion.heard, known)[:2]]
        return facts | surroundings.regard(character, people, tokens=self.budget // 50)

    def _never_forgotten(self, in_sight: str) -> dict[str, str]:
        """What is pinned, and the promises and lies that the conversation in the prompt no longer shows."""
        memories, name = self.character.memories[::-1], short_name(self.character.name)
        binding = [memory for memory in memories if memory.kind in ("promise", "lie")][:_MOST_BINDING]
        kept = chain(
            (memory for memory in memories if memory.kind == "pinned"),
            (memory for memory in binding if _gist(memory.text) not in in_sight),
        )
        texts = (f"{name} never forgets: {self._brief(memory.text)}" for memory in kept)
        return {text: text for text in within(texts, self.budget // 6)}

    def _brought_up(self, window: Sequence[Exchange], known: Mapping[str, str]) -> dict[str, str]:
        """The lore, and the parts of a long description, that the talk touches on."""
        character, heard, user = self.character, self.occasion.heard, self.occasion.user
        secrets = secrets_of(character) if self._is_small else []
        left_out = [
            text for text in free_fields(character) if text not in self.system and text not in secrets
        ]
        touched = bearing_on(heard, left_out) if heard and left_out else []
        recent, room = [*(step.speech for step in window[-1:]), heard], self.budget // 12
        read = self.stage.draft.read
        lore = triggered_lore(character, read, user, recent, known=known, budget=room, prose=self._is_small)
        return {
            **{text[:40]: self._brief(text) for text in touched},
            **{entry.key: one_line(entry.text) for entry in lore},
            **{text: text for text in self.occasion.asides},
            "directions": clipped(instructions(character, user)[1], room),
        }

    def _recalled(self, window: Sequence[Exchange], said: Sequence[str]) -> list[str]:
        stage, heard = self.stage, self.occasion.heard
        if not heard:
            return []
        # A small model finds an answer only beside the question, so it is reminded even of what it was told.
        must_answer = self._is_small and _ASKS_OF_THE_PAST.search(heard)
        in_sight = heard if must_answer else _text_of(window, said)
        most, now = 2 if self._is_small else 4, stage.draft.now
        # Asked about the speaker, it would repeat anyone's words as the answer. Only the speaker's will do.
        source = f"{short_name(self.occasion.user)} " if must_answer and _OF_ONESELF.search(heard) else ""
        sought = _MOST_SOUGHT if source else most
        found = stage.services.memories.recall(
            self.character, stage.storyline, heard, sought, now, strict=True
        )
        texts = [one.text for one in found if '"' not in one.text or one.text.startswith(source)][:most]
        return [self._brief(text) for text in texts if _gist(text) not in in_sight]

    def _new_feelings(
        self, feelings: Sequence[str], known: Mapping[str, str], in_sight: str
    ) -> Iterator[str]:
        told = known.get(_FEELINGS, "").splitlines()
        feeling, *others = feelings
        if feeling not in told:
            yield feeling
        elif self.mind.emotion_intensity > self.stage.services.settings.mind_rules.emotion_intensity_mid:
            yield sentence(feeling.partition(",")[0])  # Unless it is named each time, replies drift to calm.
        yield from (text for text in others if text not in told and text.split(": ")[-1] not in in_sight)

    def _steer(self, recalled: Sequence[str]) -> tuple[str, Manner]:
        """A small model must be told what kind of answer to give, and the rules decide that."""
        character, occasion, asker = self.character, self.occasion, self.occasion.listener
        if not (self._is_small and asker) or occasion.nudge:
            return occasion.nudge, "says"
        name, other = short_name(character.name), short_name(asker.name)
        secrets = open_to_question(character, occasion.heard)
        for secret in bearing_on(occasion.heard, secrets) if secrets else ():
            if confides_in(character, asker, in_private=occasion.in_private):
                return f"{name} trusts {other}, and confesses: {secret}", "confesses"
            return f"{name} is hiding something about this, and denies knowing anything.", "says"
        if recalled and _ASKS_OF_THE_PAST.search(occasion.heard):
            source = f"{other} said" if recalled[0].startswith(f"{other} ") else f"{name} remembers"
            return f"{name} tells {other} what {source}.", "recalls"
        return "", "says"

    def _brief(self, text: str) -> str:
        return clipped(sentence(text), self.budget // 30)


def _is_new(subject: str, fact: str, known: Mapping[str, str]) -> bool:
    """That someone has nothing is worth saying only once they have had something."""
    return fact != known.get(subject, "") and (subject in known or not fact.endswith(surroundings.NOTHING))


def _text_of(window: Sequence[Exchange], more: Sequence[str]) -> str:
    return " ".join(chain(more, *((step.cue, step.speech) for step in window)))


def _gist(memory: str) -> str:
    """The part of a memory that reads the same in a prompt: for speech, the words."""
    return one_line(memory.partition('"')[2].removesuffix('"') or memory)[:80]
