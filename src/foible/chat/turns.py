"""Plays the steps of one chat, each as a turn that the files do not show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from foible.chat.directions import Directions, sort_directions
from foible.chat.matching import Marks
from foible.chat.orders import ORDER, hand_over, obey
from foible.chat.transcript import Step, Transcript
from foible.chat.wording import NARRATION, Wording, what_moved, worded
from foible.dialogue.wording import one_line, short_name
from foible.history.records import Percept
from foible.llm.model import Model
from foible.play.commands import LONGEST_COMMAND
from foible.play.occasion import Occasion
from foible.play.people import seat_player, seat_traveller
from foible.play.runner import Take
from foible.play.speaking import reply
from foible.play.stage import Script, Stage
from foible.play.turn import Feeling, Passage, Turn
from foible.play.witnessing import as_told, witness
from foible.play.world import World
from foible.world.changes import CharacterMoved
from foible.world.ephemeral import numbered
from foible.world.outcome import Happening
from foible.world.presence import room_of
from foible.world.values import Place

_OLD_MEMORY_WEIGHT = 0.3
_REPLY_KEPT_IN_NOTES = 200


@dataclass(frozen=True, slots=True)
class Audience:
    """Hears a reply as it is made."""

    text: Callable[[str], None]
    reasoning: Callable[[str], None]


class Chat:
    def __init__(self, world: World, id: str, user: str) -> None:
        self._world, self._id = world, id
        self.marks = Marks(world.runner.journal, id, world.player or "", user)

    async def answer(
        self, transcript: Transcript, after: int, voice: Model, audience: Audience | None
    ) -> tuple[Turn, str]:
        """A new reply, and its text."""
        step, streamed, text = transcript.now, Wording(), ""

        def hear(news: Passage | Feeling) -> None:
            if audience and isinstance(news, Passage):
                audience.text(streamed.add(news))
            elif audience and isinstance(news, Feeling) and news.character == self._id:
                audience.reasoning(what_moved(news))

        async def script(stage: Stage) -> bool:
            nonlocal text
            stood = self.marks.notes(after).get("standing")
            directions = sort_directions(stage, stage.character(self._id), transcript.system, stood)
            told = await self._play(stage, step, directions, continues=transcript.continues)
            text = told or streamed.text or worded(stage.passages)
            self._mark(stage, step._replace(reply=text), directions.digests)
            return True

        turn = await self._run(step, script, Take(listener=hear, voice=voice, after=after))
        if audience and not streamed.text:
            audience.text(text)
        return turn, text

    async def record(self, step: Step, after: int, *, in_full: bool) -> int:
        """Play a step that the client holds and the journal does not. It makes no request."""
        deeds: list[str] = []
        words = step.reply[:LONGEST_COMMAND]
        for sentence in NARRATION.findall(words):
            if (behind := self.marks.deeds_told_as(sentence)) is not None:
                deeds += [deed for deed in behind if deed not in deeds]
                words = words.replace(f"*{sentence}*", "")

        async def script(stage: Stage) -> bool:
            if in_full:
                stage.answers[f"reply of {self._id}"] = {"deeds": deeds, "words": words.strip()}
                await self._play(stage, step, Directions(), again=True)
            elif not ORDER.fullmatch(step.heard):
                self._only_remember(stage, step.heard, words)
            self._mark(stage, step, self.marks.notes(after).get("standing"))
            return True

        turn = await self._run(step, script, Take(after=after, offline=True))
        assert turn.id
        return turn.id

    async def _run(self, step: Step, script: Script, take: Take) -> Turn:
        runner = self._world.runner

        async def seated(stage: Stage) -> bool:
            seat_player(stage, runner.files)
            if stage.player == self._id:
                seat_traveller(stage, Place(room_of(stage.draft, stage.character(self._id))))
            self._meet(stage)
            return await script(stage)

        command = f"chat with {self._id}" + (f": {step.heard[:LONGEST_COMMAND]}" if step.heard else "")
        answers = self.marks.earlier_answers(step, take.after or 0)
        return await runner.run(command, seated, replace(take, player=self._world.player, answers=answers))

    def _meet(self, stage: Stage) -> None:
        """Things and gold change hands only within a room, so the user goes to the character."""
        theirs, ours = (room_of(stage.draft, stage.character(id)) for id in (self._id, stage.player))
        room = theirs or ours or _make_a_room(stage)
        for id, now in ((self._id, theirs), (stage.player, ours)):
            if now != room:
                stage.apply([CharacterMoved(id, Place(room), "they meet to talk")])

    async def _play(
        self,
        stage: Stage,
        step: Step,
        directions: Directions,
        *,
        continues: bool = False,
        again: bool = False,
    ) -> str:
        """Returns the answer to an order. A reply is left on the stage."""
        id, heard = self._id, step.heard[:LONGEST_COMMAND]
        if order := ORDER.fullmatch(heard):
            listener, stage.listener = stage.listener, None
            told = await obey(stage, id, order[1], again=again)
            stage.listener = listener
            return told
        if heard:
            stage.pass_a_minute()
            if await hand_over(stage, id, heard):
                heard = ""
            else:
                await witness(stage, self._speech(heard, stage.player, id))
        if step.overheard:
            await witness(stage, Happening("narration", step.overheard[-LONGEST_COMMAND:], (id,)))
        name = short_name(stage.character(id).name)
        nudge = f"{name} goes on from the last word." if continues else f"{name} speaks."
        occasion = Occasion(
            stage.character(stage.player),
            heard,
            nudge="" if step.heard else nudge,
            directions="\n".join(directions.standing),
            asides=directions.passing,
            elsewhere=True,
        )
        await reply(stage, id, occasion)
        return ""

    def _only_remember(self, stage: Stage, heard: str, words: str) -> None:
        for speech in (
            self._speech(heard, stage.player, self._id),
            self._speech(words, self._id, stage.player),
        ):
            if speech.text:
                memory = as_told(stage, speech, past=True)
                stage.percepts.append(Percept(self._id, memory, "", _OLD_MEMORY_WEIGHT, stage.draft.now))

    @staticmethod
    def _speech(words: str, speaker: str, listener: str) -> Happening:
        return Happening("speech", words[:LONGEST_COMMAND], (speaker, listener), speaker, listener)

    def _mark(self, stage: Stage, step: Step, standing: Sequence[int] | None) -> None:
        done = stage.answers.get(f"reply of {self._id}", {}).get("deeds", [])
        deeds = [] if stage.notes.get("refused") else done
        told = [one_line(passage.text) for passage in stage.passages if deeds and not passage.speaker]
        chain, stage.marks = self.marks.leave(step, stage.parent, told)
        stage.notes["outside"] = True
        stage.notes["chat"] = self.marks.signed(
            chain=chain, deeds=deeds, standing=standing, reply=step.reply[:_REPLY_KEPT_IN_NOTES]
        )


def _make_a_room(stage: Stage) -> str:
    """For a world that has none."""
    folder = next(filter(stage.draft.is_free, numbered("chat")))
    stage.draft.put(f"{folder}/ROOM.yml", b"room:\n  name: A quiet corner\n")
    return f"{folder}/"
