"""The three layers, and whether the mind helps. The embedded model takes a quarter of an hour, once."""

import asyncio
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from statistics import fmean

from benchmarks import mind_helps
from benchmarks.figure import SHARED, Figure
from benchmarks.planted_anomalies import FAULTS, found_where_planted
from foible.appraisal.requests import extract_style
from foible.config import Settings
from foible.evaluation.evaluate import run_scenarios
from foible.evaluation.intervals import interval
from foible.evaluation.judge import judge_passages
from foible.evaluation.passages import passages_from
from foible.evaluation.reader import TARGET
from foible.evaluation.report import Report
from foible.evaluation.scenarios import SUITE, load_scenarios

_PASSAGES = 6
_DAIYU_SPEAKS = re.compile(r"(?<![向問對指])黛玉(?:冷笑|忙笑|笑|忙|便|因|啐|歎|哭)?道：“([^“”]{2,200})”")


def _share(name, hits, **target):
    low, high = interval(hits)
    return Figure(
        f"{name} (n = {len(hits)}; 95%: {100 * low:.0f} to {100 * high:.0f})",
        100 * fmean(hits),
        "%",
        **target,
    )


def _held(name, runs, **target):
    report = Report(tuple(runs))
    return Figure(
        f"{name}: {report.passed} of {report.total}", 100 * report.passed / report.total, "%", **target
    )


async def without_a_model():
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "foible", "eval"], capture_output=True, check=False)
    yield Figure("foible eval, from a cold process", time.perf_counter() - start, "s", at_most=10)
    runs = await run_scenarios(load_scenarios(), Settings())
    yield _held("expectations that hold", runs, at_least=90)
    for part in ("theory", "literature"):
        yield _held(f"of those, from {part}", (run for run in runs if run.scenario.file.parent.name == part))
    yield Figure("anomalies in the suite", len(Report(runs).anomalies), at_most=0)
    arcs = [arc for run in runs for arc in run.arcs]
    found = [hit for fault in FAULTS for hit in found_where_planted(arcs, fault)]
    yield Figure(
        f"planted anomalies found, of {len(found)} of {len(FAULTS)} kinds",
        100 * fmean(found),
        "%",
        at_least=100,
    )


def _compared(name, card, mind):
    yield _share(f"{name}, card alone", card)
    yield _share(f"{name}, card and mind", mind)
    yield _share(f"{name}, gain from the mind", [b - a for a, b in zip(card, mind, strict=True)], at_least=0)


async def feelings():
    yield Figure("the classifier of replies, on GoEmotions dev", 100 * mind_helps.classifier_accuracy(), "%")
    books = load_scenarios(mind_helps.BOOKS)
    sides = [await mind_helps.feelings_fit(books, with_mind=side) for side in (False, True)]
    for figure in _compared("replies whose feeling fits", *sides):
        yield figure


async def traits():
    for turns in (0, 100):
        sides = [await mind_helps.traits_shown(turns, with_mind=side) for side in (False, True)]
        for figure in _compared(f"IPIP answers on the trait's side after {turns} turns", *sides):
            yield figure


async def judge():
    settings, model, _ = mind_helps.setup()
    arcs = [await mind_helps.answered(book, with_mind=True) for book in load_scenarios(mind_helps.BOOKS)]
    verdict = await judge_passages(model, passages_from(arcs, (), _PASSAGES, settings.mind_rules), settings)
    for control in verdict.controls:
        name = f"the embedded model as judge tells real passages from {control}"
        yield Figure(name, 100 * control.told / control.pairs, "%", at_least=75)
    if verdict.score is not None:
        yield Figure("reader perception, by the embedded model", verdict.score, "of 10", at_least=TARGET)


def daiyus_lines():
    novel = (SHARED / "data" / "literature" / "hongloumeng.txt").read_text(encoding="utf-8")
    return _DAIYU_SPEAKS.findall("".join(novel.split()))


async def chinese():
    settings, model, _ = mind_helps.setup()
    scenarios = load_scenarios([SUITE / "literature" / "lin-daiyu-chinese.yml"])
    runs = await run_scenarios(scenarios, settings.model_copy(update={"appraiser": "llm"}), model=model)
    yield _held("Lin Daiyu in Chinese, read by the embedded model", runs)
    style = await extract_style(model, settings, "林黛玉", lines := daiyus_lines())
    words = " ".join((*style.common_pronouns, *style.common_modals, *style.common_adjectives))
    yield Figure(f"her lines in the novel, whose style is: {style.preferences}; {words}", len(lines))


PARTS = {part.__name__: part for part in (without_a_model, feelings, traits, judge, chinese)}


def figures(parts: Iterable[str] = PARTS) -> Iterable[Figure]:
    async def gathered(part):
        return [figure async for figure in PARTS[part]()]

    for part in parts:
        yield from asyncio.run(gathered(part))


if __name__ == "__main__":
    from benchmarks.__main__ import row

    for measured in figures(sys.argv[1:] or PARTS):
        print(row(measured), flush=True)
