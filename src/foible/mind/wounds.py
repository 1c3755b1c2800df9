"""Suffering, which is lived through, and dread, which need not be."""

from collections.abc import Iterable
from dataclasses import replace

from foible.mind.likeness import Topic, gist, is_same_loss, resemblance, topic_of, without_speaker
from foible.mind.reading import Emotion
from foible.mind.state import Dread, MentalState, QualitativeSuffering
from foible.mind.steps import Step
from foible.mind.text import shorten

Concern = QualitativeSuffering | Dread

LONGEST_TELLING = 160
REMINDS = 0.5
"""An event at least this like a wound or a dread brings it to mind."""
_AUTHORS_DREAD = 60.0
_MOST_STORIES = 5

_GRIEF = ("Nothing fills its place.", "I hold on too tightly to what is left.")
_SCARS = {
    Emotion.FEAR: ("Nowhere feels safe.", "I am always waiting for the next blow."),
    Emotion.ANGER: ("Nobody has answered for it.", "I am slow to trust and slower to forgive."),
    Emotion.GUILT: ("I cannot make it right.", "I no longer trust my own judgement."),
    Emotion.SHAME: ("I cannot hold my head up.", "I hide where I used to stand."),
}


def subject_of(concern: Concern) -> str:
    return concern.of if isinstance(concern, Dread) else f"{concern.event} {concern.what_was_lost}".strip()


def dread_of(concern: Concern) -> float:
    return concern.strength if isinstance(concern, Dread) else concern.anticipatory_dread


def brought_to_mind(state: MentalState, event: Topic, name: str = "") -> list[tuple[float, Concern]]:
    """The wounds and dreads that an event resembles, each with how closely, the most pressing first."""
    concerns: tuple[Concern, ...] = (*state.sufferings, *state.dreads)
    alike = [(resemblance(event, topic_of(subject_of(concern), name)), concern) for concern in concerns]
    return sorted(
        (pair for pair in alike if pair[0] >= REMINDS), key=lambda pair: -pair[0] * dread_of(pair[1])
    )


def _telling(event: str) -> str:
    return gist(without_speaker(event), LONGEST_TELLING) or "A loss."


def suffer(
    sufferings: tuple[QualitativeSuffering, ...], event: str, emotion: Emotion, intensity: float, name: str
) -> tuple[tuple[QualitativeSuffering, ...], Step]:
    """A loss leaves a wound. The same loss again deepens the old one."""
    loss = _telling(event)
    for index, old in enumerate(sufferings):
        if is_same_loss(old.event or old.what_was_lost, loss, name):
            dread = old.anticipatory_dread
            deeper = replace(old, anticipatory_dread=round(dread + (100 - dread) / 4, 1), times=old.times + 1)
            rule = f"the same loss again: {old.what_was_lost}"
            step = Step(rule, "dread", f"{dread:g}", f"{deeper.anticipatory_dread:g}")
            return (*sufferings[:index], deeper, *sufferings[index + 1 :]), step
    void, change = _SCARS.get(emotion, _GRIEF)
    wound = QualitativeSuffering(loss, void, change, round(intensity * 0.75))
    return (*sufferings, wound), Step("a real loss leaves a wound", "suffering", "none", loss)


def hear_of(dreads: tuple[Dread, ...], event: str, strength: float) -> tuple[tuple[Dread, ...], list[Step]]:
    """Another's loss leaves dread of the like. Only the few strongest stories stay."""
    story = Dread(_telling(event), round(strength), heard=True)
    heard = [dread for dread in dreads if dread.heard]
    if any(is_same_loss(dread.of, story.of) for dread in heard):
        return dreads, []
    if len(heard) >= _MOST_STORIES:
        faintest = min(heard, key=dread_of)
        dreads = tuple(dread for dread in dreads if dread is not faintest)
    return (*dreads, story), [Step("another's loss leaves dread", "dread", "none", story.of)]


def with_fears(state: MentalState, fears: Iterable[str]) -> MentalState:
    """The mind with the dreads that its author noted."""
    known = {dread.of for dread in state.dreads}
    noted = dict.fromkeys(" ".join(fear.split()) for fear in fears)
    new = tuple(Dread(fear, _AUTHORS_DREAD) for fear in noted if fear and fear not in known)
    return replace(state, dreads=(*state.dreads, *new)) if new else state


def new_wound(before: MentalState, after: MentalState) -> QualitativeSuffering | None:
    return after.sufferings[-1] if len(after.sufferings) > len(before.sufferings) else None


def untold(wound: QualitativeSuffering) -> QualitativeSuffering:
    """Without the event's own words, which are all that a wound has until it is reworded."""
    quotes = not wound.event and (wound.the_void, wound.how_it_changed_me) in (_GRIEF, *_SCARS.values())
    return replace(wound, event="", what_was_lost="Something dear." if quotes else wound.what_was_lost)


def reword(state: MentalState, what_was_lost: str, the_void: str, how_it_changed_me: str) -> MentalState:
    """The mind with better words on its newest wound. An empty text keeps the old words."""
    *older, wound = state.sufferings
    lost = shorten(what_was_lost, LONGEST_TELLING) or wound.what_was_lost
    worded = replace(
        wound,
        what_was_lost=lost,
        the_void=shorten(the_void, LONGEST_TELLING) or wound.the_void,
        how_it_changed_me=shorten(how_it_changed_me, LONGEST_TELLING) or wound.how_it_changed_me,
        event=wound.event or ("" if lost == wound.what_was_lost else wound.what_was_lost),
    )
    return replace(state, sufferings=(*older, worded))
