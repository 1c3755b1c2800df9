"""A character's reply: one request, in which it may also act."""

from contextlib import aclosing
from dataclasses import replace

from foible.dialogue.replies import reply_parts
from foible.dialogue.wording import short_name
from foible.errors import NoValidAnswer
from foible.history.records import Percept
from foible.play.occasion import Occasion
from foible.play.prompting import Prompt
from foible.play.stage import Stage
from foible.play.turn import Passage
from foible.play.witnessing import witness
from foible.world.actions import Action, attempt, parse_action
from foible.world.offers import offers
from foible.world.outcome import Happening, Outcome, refuse
from foible.world.presence import present, room_of
from foible.world.values import Character

_DECLINES = "refuses"
_MOST_DEEDS = 3
_OTHERS_WATCHED = 40


async def reply(stage: Stage, speaker: str, occasion: Occasion, *, whisper: bool = False) -> None:
    character, listener = stage.character(speaker), occasion.listener
    choices: list[Action] = []
    if stage.model.steerable and listener and occasion.heard:
        choices, withheld = offers(stage.draft, speaker, listener.id, occasion.heard, seed=stage.seed)
        if withheld:
            occasion = replace(occasion, nudge=f"{short_name(character.name)} says no, and {withheld}.")
    alone_together = whisper or occasion.elsewhere
    room = [] if alone_together else present(stage.draft, room_of(stage.draft, character))
    audience = list({one.id: one for one in (character, *filter(None, [listener]), *room)}.values())
    in_private = all(one.portable for one in audience[2:])
    prompt = Prompt(stage, character, replace(occasion, in_private=in_private))
    performance = _Performance(stage, character, {choice.phrase: choice for choice in choices})

    key = f"reply of {speaker}"
    if key in stage.answers:
        for deed in stage.answers[key]["deeds"]:
            performance.do(deed)
        performance.say(stage.answers[key]["words"])
    else:
        await performance.stream(prompt, audience[1 : _OTHERS_WATCHED + 1])
        stage.answers[key] = {"deeds": performance.proposed, "words": performance.words}

    words = performance.finish()
    stage.exchanges.append(prompt.answered(words, "" if performance.refusal else performance.deed))
    if words:
        spoken = Happening(
            "whisper" if whisper else "speech",
            words,
            tuple(one.id for one in audience),
            speaker,
            listener.id if listener else "",
        )
        await witness(stage, spoken, in_answer_to=occasion.heard)
    for happening in performance.happenings:
        await witness(stage, replace(happening, witnesses=happening.witnesses or (speaker,)))
    if performance.refusal:
        stage.notes["refused"] = performance.refusal
        stage.percepts.append(Percept(speaker, "", performance.refusal, 1.0, stage.draft.now))


class _Performance:
    """Puts a reply before the world's rules as it arrives. Words that go with a refused deed are dropped."""

    def __init__(self, stage: Stage, character: Character, choices: dict[str, Action]) -> None:
        self._stage, self._character, self._choices = stage, character, choices
        self._exits: list[str] = []
        self.proposed: list[str] = []
        self.happenings: list[Happening] = []
        self.words = self.deed = self.refusal = ""

    async def stream(self, prompt: Prompt, others: list[Character]) -> None:
        request = prompt.request([*self._choices, _DECLINES] if self._choices else ())
        self._stage.prompts.append(request)
        names = {self._character.name, short_name(self._character.name)}
        foreign = {"You", "User", *(one.name for one in others), *(short_name(one.name) for one in others)}
        async with aclosing(reply_parts(self._stage.model, request, names, foreign - names)) as parts:
            async for part in parts:
                if part.deed:
                    self.do(part.deed)
                else:
                    self.say(part.words)
        if not (self.words or self.proposed or self._stage.model.steerable):
            raise NoValidAnswer(f"the model gave {self._character.name} nothing to say")

    def do(self, deed: str) -> None:
        if len(self.proposed) >= _MOST_DEEDS:
            self.refusal = f"{self._character.name} cannot do so much at once."
            return
        self.proposed.append(deed)
        if deed == _DECLINES:
            self.deed = deed
        elif not self.refusal:
            action = self._choices.get(deed) or parse_action(deed)
            unknown = refuse(f"{self._character.name} cannot {deed}.")
            self._settle(
                deed, action, attempt(self._stage.draft, self._character.id, action) if action else unknown
            )

    def say(self, words: str) -> None:
        self.words += words
        if words and not self.refusal:
            self._stage.announce(self._passage(words))

    def finish(self) -> str:
        """Close the reply, and return the words that stand."""
        stage, words = self._stage, "" if self.refusal else self.words
        if words:
            stage.passages.append(self._passage(words))
        elif self.refusal:
            stage.narrate(f"{self._character.name} starts to answer, and thinks better of it.")
        elif not self.happenings:
            stage.narrate(f"{self._character.name} says nothing.")
        for leaving in self._exits:
            stage.narrate(leaving)
        return words

    def _settle(self, deed: str, action: Action | None, outcome: Outcome) -> None:
        if not outcome.ok:
            self.refusal = outcome.text
            return
        self.deed = "] [".join(filter(None, (self.deed, deed)))
        self._stage.apply(outcome.changes)
        self.happenings += outcome.happenings
        if action and action.kind == "leave":
            self._exits.append(outcome.text)  # Told after the parting words.
        else:
            self._stage.narrate(outcome.text)

    def _passage(self, words: str) -> Passage:
        return Passage(words, self._character.id, self._character.name)
