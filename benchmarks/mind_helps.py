"""Does the mind help? The card alone against card and mind, on one model and the same events.

`python -m benchmarks.mind_helps [PART...]` prints every reply. Answers are kept on disk, so a run that is
stopped goes on where it was.
"""

import asyncio
import csv
import hashlib
import json
import random
import sys
from contextlib import aclosing
from dataclasses import replace
from functools import cache
from itertools import cycle, islice

from platformdirs import user_cache_path

from benchmarks.figure import SHARED
from foible.appraisal.choose import open_appraiser
from foible.config import load_settings
from foible.dialogue.framing import Spoken, frame
from foible.dialogue.wording import short_name
from foible.engine import talk
from foible.evaluation.arcs import Arc
from foible.evaluation.playing import play
from foible.evaluation.scenarios import SUITE, load_scenarios
from foible.evaluation.voice import Voice
from foible.files.fields import texts
from foible.llm.connect import open_model
from foible.mind.state import BigFiveProfile, MentalState

NO_MIND = MentalState()
BOOKS = [SUITE / "literature" / f"{name}.yml" for name in ("hamlet", "lin-daiyu", "julien-sorel")]

# foible's emotions, GoEmotions' labels and EmpatheticDialogues' labels, in seven families.
_FAMILIES = {
    "joy": "joy pride relief amusement excitement optimism joyful proud excited content confident hopeful",
    "warmth": "love trust gratitude admiration caring grateful trusting faithful",
    "surprise": "surprise surprised",
    "sadness": "sadness grief disappointment sad lonely devastated disappointed",
    "fear": "fear nervousness afraid terrified anxious apprehensive",
    "anger": "anger disgust jealousy annoyance angry furious annoyed disgusted jealous",
    "shame": "shame guilt remorse embarrassment ashamed guilty embarrassed",
}
FAMILY = {label: family for family, labels in _FAMILIES.items() for label in labels.split()}

_SMALL_TALK = (
    ("It looks like rain.", "So it does."),
    ("Have you had your supper?", "Not yet."),
    ("What is the hour?", "Past six, I think."),
    ("Shall I light the lamp?", "If you like."),
    ("The road is busy today.", "It often is."),
)
_ANSWERED = slice(1, None, 2)
"""Every second event. The replies to the others were read, and a prompt was changed on what they showed."""
_MARKED = 10
"""A trait this far from the middle has a side for the answers to be on."""


class Remembering:
    """A model that is asked each thing once."""

    def __init__(self, model):
        self._model = model
        self.name, self.steerable, self.context_tokens = model.name, model.steerable, model.context_tokens
        self._folder = user_cache_path("foible") / "benchmark-answers"
        self._folder.mkdir(parents=True, exist_ok=True)

    def _file(self, request):
        return self._folder / hashlib.sha256(f"{self.name}{request}".encode()).hexdigest()

    async def stream(self, request):
        file, said = self._file(request), ""
        if file.exists():
            yield file.read_text(encoding="utf-8")
            return
        async with aclosing(self._model.stream(request)) as pieces:
            try:
                async for piece in pieces:
                    said += piece
                    yield piece
            except GeneratorExit:
                file.write_text(said, encoding="utf-8")
                raise
        file.write_text(said, encoding="utf-8")

    async def extract(self, request, schema, **options):
        file = self._file(request)
        if not file.exists():
            answer = await self._model.extract(request, schema, **options)
            file.write_text(answer.model_dump_json(), encoding="utf-8")
        return schema.model_validate_json(file.read_text(encoding="utf-8"))


@cache
def setup():
    settings = load_settings(seed=0, appraiser="local")
    model = Remembering(open_model(settings))
    return settings, model, open_appraiser(settings, model)


def _labelled(split):
    folder = SHARED / "data" / "goemotions"
    names = (folder / "labels.txt").read_text(encoding="utf-8").split()
    for line in (folder / f"{split}.tsv").read_text(encoding="utf-8").splitlines():
        text, ids, _ = line.split("\t")
        if len(families := {FAMILY.get(names[int(id)]) for id in ids.split(",")} - {None}) == 1:
            yield text, families.pop()


@cache
def classifier():
    """It shares no code or weights with the appraiser."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    with (SHARED / "data" / "empathetic" / "situations.csv").open(encoding="utf-8") as file:
        rows = [(row["situation"], FAMILY.get(row["emotion"])) for row in csv.DictReader(file)]
    lines, families = zip(*_labelled("train"), *(row for row in rows if row[1]), strict=True)
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    return make_pipeline(words, LinearSVC(C=0.3, class_weight="balanced", random_state=0)).fit(
        lines, families
    )


def classifier_accuracy():
    return classifier().score(*zip(*_labelled("dev"), strict=True))


def _fitting(event):
    """The families of the emotions that the scenario expects."""
    expected = event.written.value.get("expect", {}).get("emotion")
    return {FAMILY[emotion] for emotion in texts(expected) if emotion in FAMILY}


async def answered(scenario, *, with_mind):
    """Each event is answered with no earlier talk, so that one reply cannot sway the next."""
    settings, model, appraiser = setup()
    character = scenario.cast[0]
    arc = await play(scenario, character, appraiser, settings.mind_rules)
    moments = []
    for moment in arc.moments[_ANSWERED]:
        voice = Voice(character, model, settings)
        if with_mind:
            reply = await voice.reply(moment.event, moment.after)
        else:
            system = voice.system_prompt(NO_MIND)
            reply = (await talk.next_line(model, settings, character.name, system, [], moment.event)).speech
        moments.append(replace(moment, reply=reply))
    return Arc(character, tuple(moments))


async def feelings_fit(scenarios, *, with_mind, show=lambda line: None):
    """For each event that expects a feeling, whether the reply shows it."""
    fits = []
    for scenario in scenarios:
        arc = await answered(scenario, with_mind=with_mind)
        for event, moment in zip(scenario.events[_ANSWERED], arc.moments, strict=True):
            if wanted := _fitting(event):
                shown = classifier().predict([moment.reply])[0]
                fits.append(shown in wanted)
                show(f"{'/'.join(sorted(wanted))} | {moment.after.emotion} | {shown} | {moment.reply}")
    return fits


def _items(trait):
    """Two items keyed each way, so that saying yes to everything scores one half."""
    items = json.loads((SHARED / "data" / "ipip" / "ipip_neo_120_keyed_en.json").read_text(encoding="utf-8"))
    items = [item for item in items if (item["domain"], item["facet"]) != ("O", 6)]  # Modern politics.
    for key in ("plus", "minus"):
        keyed = [item["text"] for item in items if (item["domain"], item["keyed"]) == (trait[0].upper(), key)]
        yield from (
            (f"I {text[0].lower()}{text[1:]}", key == "plus") for text in random.Random(0).sample(keyed, 2)
        )


async def _after_turns(scenario, turns, with_mind):
    """The book's events spread through small talk. The replies in this history are scripted."""
    settings, model, appraiser = setup()
    chat = [replace(scenario.events[0], text=line, speaker="A servant") for line, _ in _SMALL_TALK]
    events = list(islice(cycle(chat), turns))
    for number, event in enumerate(scenario.events if turns else ()):
        events[number * turns // len(scenario.events)] = event
    arc = await play(
        replace(scenario, events=(*events, chat[0])), scenario.cast[0], appraiser, settings.mind_rules
    )
    voice = Voice(arc.character, model, settings)
    for event, moment in zip(events, arc.moments, strict=False):
        cue = voice.cue(moment.event, moment.after) if with_mind else moment.event
        voice.remember(Spoken(cue, dict(_SMALL_TALK).get(event.text, "I see.")))
    return voice, arc.moments[-1].previous


async def traits_shown(turns, *, with_mind, show=lambda line: None):
    """For each IPIP item on a marked trait, whether the yes or no is on that trait's side."""
    _, model, _ = setup()
    agree = []
    for scenario in load_scenarios(BOOKS):
        voice, mind = await _after_turns(scenario, turns, with_mind)
        name, system = short_name(scenario.cast[0].name), voice.system_prompt(mind if with_mind else NO_MIND)
        for trait, score in zip(BigFiveProfile._fields, mind.personality, strict=True):
            for item, plus in _items(trait) if abs(score - 50) >= _MARKED else ():
                cue = f'A friend asks {name}, "Is this true of you? {item}."'
                request = frame(system, voice.past, cue, name=name, steerable=model.steerable, thread=name)
                request = replace(request, grammar='root ::= "Yes" | "No"', temperature=0.0, max_tokens=2)
                answer = "".join([piece async for piece in model.stream(request)])
                agree.append((answer.startswith("Yes") == plus) == (score > 50))
                show(f"{name} | {trait} {score:.0f} | {item} | {answer}")
    return agree


async def _print(part):
    subject, _, condition = part.partition(":")
    options = {"with_mind": condition == "mind", "show": print}
    if subject.startswith("traits"):
        results = await traits_shown(int(subject.removeprefix("traits")), **options)
    else:
        results = await feelings_fit(load_scenarios(BOOKS), **options)
    print(f"{part}: {sum(results)} of {len(results)}", flush=True)


if __name__ == "__main__":
    subjects = ("feelings", "traits0", "traits100")
    for part in sys.argv[1:] or [f"{subject}:{side}" for subject in subjects for side in ("card", "mind")]:
        asyncio.run(_print(part))
