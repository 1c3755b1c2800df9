"""How well and how fast the local appraiser reads. No line scored here was trained on.

The rule for idioms such as "dead last" was written after two held-out lines had made false traumas, so that
count is now a guard against regressions and no estimate for unseen text.
"""

import itertools
import json
import random
import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator

from benchmarks.figure import SHARED, Figure, cpu_ms
from foible.appraisal.local import LocalAppraiser
from foible.mind.reading import Emotion, Reading, Stimulus
from foible.mind.words import PAINFUL, PLEASANT
from training import envent
from training.fiction_lines import fiction_lines
from training.retelling import retold

_RETELLINGS = 4
_MILD = 35
_FIRST_EVENT = """
import time
from foible.mind.reading import Stimulus
start = time.process_time()
from foible.appraisal.local import LocalAppraiser
LocalAppraiser().read(Stimulus("Good evening."))
print((time.process_time() - start) * 1000)
"""


def figures() -> Iterable[Figure]:
    yield from _speed()
    yield from _fiction()
    if SHARED.is_dir():
        yield from _real_events()


def is_plausible(reading: Reading, label: Reading) -> bool:
    """The right side of pleasant and painful, about the right strength, and no wound or threat made up."""
    if reading.loss != label.loss or abs(reading.emotion_intensity - label.emotion_intensity) > 30:
        return False
    if label.emotion_intensity < _MILD and reading.threatens_need:
        return False
    both = {reading.emotion, label.emotion}
    if Emotion.NEUTRAL in both and max(reading.emotion_intensity, label.emotion_intensity) < _MILD:
        return True
    return len(both) == 1 or both <= PAINFUL or both <= PLEASANT


def held_out_fiction() -> list[tuple[str, Reading, Reading]]:
    """Each text, with its reading and its label."""
    chance = random.Random(0)
    told = [retold(line, chance) for line in fiction_lines() if line.held_out for _ in range(_RETELLINGS)]
    labels = {text.replace("@", "Odile"): label for text, label in told}
    appraiser = LocalAppraiser()
    # With no name given nobody is taken for a bystander, so the encoder alone must avoid a false wound.
    return [
        (text, appraiser.read(Stimulus(text, "Odile" if "Odile" in text else "")), label)
        for text, label in labels.items()
    ]


def _fiction() -> Iterator[Figure]:
    pairs = [(reading, label) for _, reading, label in held_out_fiction()]
    harmless = [reading for reading, label in pairs if label.emotion_intensity < _MILD]
    losses = [reading for reading, label in pairs if label.loss]
    lines = f"{len(pairs)} model-labelled fiction lines"
    yield Figure(f"{lines}: plausible", _percent(is_plausible(*pair) for pair in pairs), "%", at_least=85)
    yield Figure(
        f"{lines}: same emotion", _percent(one.emotion is other.emotion for one, other in pairs), "%"
    )
    yield Figure(
        f"{lines}: same needs",
        _percent(_needs(reading) == _needs(label) for reading, label in pairs),
        "%",
    )
    read, labelled = ([profile.situation for profile in side] for side in zip(*pairs, strict=True))
    dimensions = map(statistics.correlation, zip(*read, strict=True), zip(*labelled, strict=True))
    yield Figure(f"{lines}: DIAMONDS, mean r", statistics.mean(dimensions))
    yield Figure(
        f"false traumas on {len(harmless)} harmless lines (2 before a rule made for them)",
        sum(one.loss for one in harmless),
        at_most=0,
    )
    yield Figure("false threats on the same lines", sum(bool(one.threatens_need) for one in harmless))
    yield Figure(f"traumas on {len(losses)} real losses", _percent(one.loss for one in losses), "%")


def _real_events() -> Iterator[Figure]:
    rows = envent.rows_to_report(SHARED / "data")
    answers = subprocess.run(
        [sys.executable, "-c", "from foible.cli.app import main; main()", "appraise", "--json", "-"],
        input="\n".join(" ".join(row["hidden_emo_text"].split()) for row in rows),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    read = [json.loads(line) for line in answers.stdout.splitlines()]
    events = f"crowd-enVENT, {len(rows)} events"
    f1 = envent.macro_f1(rows, [Emotion(one["emotion"]) for one in read])
    r = statistics.correlation(
        [one["emotion_intensity"] for one in read], [int(row["intensity"]) for row in rows]
    )
    peer = "one human reader, on the test split"
    yield Figure(f"{events}: emotion macro-F1", f1, at_least=0.54, peer=peer, peer_value=0.492)
    yield Figure(f"{events}: intensity r", r, at_least=0.45, peer=peer, peer_value=0.33)


def _speed() -> Iterator[Figure]:
    appraiser = LocalAppraiser()
    appraiser.read(Stimulus("Good evening."))
    numbers = itertools.count()  # A new text each time, so that the cache cannot answer.

    def event() -> str:
        return f"The guild has turned down Mara's appeal, and she owes them {next(numbers)} crowns by Friday."

    def crowd() -> None:
        text = event()
        appraiser.read_many(Stimulus(text, name) for name in names)

    names = [f"Sailor{number} Smith" for number in range(1000)]
    one = cpu_ms(lambda: appraiser.read(Stimulus(event(), "Mara Voss")), calls=100)
    yield Figure("appraise one event of 15 words, one core", one, "ms", at_most=5)
    yield Figure("appraise one event for 1,000 witnesses", cpu_ms(crowd), "ms")
    long = cpu_ms(lambda: appraiser.read(Stimulus(" ".join(event() for _ in range(600)))), rounds=3)
    yield Figure("appraise an event of 9,000 words", long, "ms")
    loads = [float(subprocess.check_output([sys.executable, "-c", _FIRST_EVENT])) for _ in range(5)]
    yield Figure("load the appraiser and read a first event", statistics.median(loads), "ms")


def _needs(reading: Reading) -> tuple[object, object]:
    return reading.threatens_need, reading.fulfills_need


def _percent(answers: Iterable[bool]) -> float:
    return 100 * statistics.mean(map(float, answers))
