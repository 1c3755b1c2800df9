"""crowd-enVENT: events labelled by the people they happened to."""

import csv
from pathlib import Path

from foible.appraisal.local_scores import EMOTION, EMOTIONS, INTENSITY
from foible.mind.reading import Emotion
from training.examples import APPRAISALS, Example

# Writers were asked for memorable events and rate most of them 4 or 5. Above 0.8 is kept for catastrophe.
_INTENSITY = {"1": 0.0, "2": 0.14, "3": 0.34, "4": 0.55, "5": 0.76}


def rows(data: Path, split: str) -> list[dict[str, str]]:
    with (data / "crowd-envent" / f"{split}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def rows_to_choose_on(data: Path) -> list[dict[str, str]]:
    return rows(data, "dev")[0::2]


def rows_to_report(data: Path) -> list[dict[str, str]]:
    """No weight, threshold or other choice may depend on these."""
    return rows(data, "dev")[1::2]


def emotion_of(row: dict[str, str]) -> Emotion:
    return Emotion(row["emotion"].replace("no-emotion", "neutral"))


def example_of(row: dict[str, str]) -> Example:
    example = Example(row["hidden_emo_text"])
    example.targets[EMOTION] = [emotion is emotion_of(row) for emotion in EMOTIONS]
    example.targets[INTENSITY] = _INTENSITY[row["intensity"]]
    ratings = list(row.values())[APPRAISALS.start - APPRAISALS.stop :]
    example.targets[APPRAISALS] = [(float(rating) - 1) / 4 for rating in ratings]
    return example


def macro_f1(rows: list[dict[str, str]], read: list[Emotion]) -> float:
    """Over the emotions that the writers used. An answer of love or jealousy is simply wrong."""
    felt = [emotion_of(row) for row in rows]
    scores = []
    for emotion in set(felt):
        hits = sum(ours is theirs is emotion for ours, theirs in zip(read, felt, strict=True))
        scores.append(2 * hits / (read.count(emotion) + felt.count(emotion)))
    return sum(scores) / len(scores)
