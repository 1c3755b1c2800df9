"""A report as one HTML page, with no script and nothing to fetch."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path

from foible.evaluation.arcs import Arc, Moment
from foible.evaluation.plot import plot
from foible.evaluation.report import NO_JUDGE, Report, Run, verdict_text
from foible.mind.steps import explain, feeling_text
from foible.world.quantities import duration

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>foible evaluation</title>"""
_MARKS = {"passed": "✓", "failed": "✗", "skipped": "–"}
_WORTH_OPENING = 8
"""A scenario with fewer events starts folded, unless it has few companions."""


def _tag(name: str, text: str, style: str = "") -> str:
    return f'<{name} class="{style}">{escape(text)}</{name}>' if text else ""


def _layer(title: str, figure: str, note: str, ok: bool | None) -> str:
    status = "skipped" if ok is None else "passed" if ok else "failed"
    inside = _tag("h2", title) + _tag("p", figure, "figure") + _tag("p", note[:1].upper() + note[1:] + ".")
    return f'<section class="layer {status}">{inside}</section>'


def _layers(report: Report) -> Iterator[str]:
    yield _layer(
        "Theory consistency", f"{report.passed} / {report.total}", report.theory_text, report.theory_ok
    )
    for verdict in report.verdicts:
        figure = "No score" if verdict.score is None else f"{verdict.score:g} / 10"
        yield _layer("Reader perception", figure, verdict_text(verdict), verdict.ok)
    if not report.verdicts:
        yield _layer("Reader perception", "Not run", NO_JUDGE, None)
    found = len(report.anomalies)
    yield _layer(
        "Trajectory consistency", f"{found} found" if found else "Clear", report.trajectory_text, not found
    )


def _outcome(name: str, moment: Moment) -> str:
    state = moment.after
    chip = _tag("span", feeling_text(state.emotion, state.emotion_intensity), f"chip {state.emotion.value}")
    steps = [f"read as {explain(moment.reading)}", *map(str, moment.steps)]
    rules = "".join(_tag("p", step) for step in steps)
    why = f"<details><summary>{_tag('b', name)}{chip}</summary>{rules}</details>"
    return why + _tag("q", moment.reply or "")


def _rows(run: Run, anchor: str) -> Iterator[str]:
    several = len(run.arcs) > 1
    notes: dict[int, list[str]] = defaultdict(list)
    for check in run.checks:
        who = f"{check.expectation.who}: " if several and check.expectation.who else ""
        found = "" if check.status == "passed" else f" ({check.found})"
        note = f"{_MARKS[check.status]} {who}{check.expectation.wanted}{found}"
        notes[check.event].append(_tag("p", note, check.status))
    for name, anomaly in run.anomalies:
        notes[anomaly.event].append(_tag("p", f"✗ {name}, {anomaly.kind}: {anomaly.message}", "failed"))
    for number, moments in enumerate(zip(*(arc.moments for arc in run.arcs), strict=True), 1):
        first = moments[0]
        when = " · ".join(filter(None, (first.at, first.minutes > 1 and f"{duration(first.minutes)} later")))
        event = _tag("p", when, "when") + _tag("p", first.event or "Time passes.", "event")
        felt = "".join(
            _outcome(arc.character.name if several else "", moment)
            for arc, moment in zip(run.arcs, moments, strict=True)
        )
        yield (
            f'<li id="{anchor}-{number}"><span class="number">{number}</span><div>{event}</div>'
            f'<div class="felt">{felt}</div><div class="checks">{"".join(notes[number])}</div></li>'
        )


def _figure(run: Run, arc: Arc, anchor: str) -> str:
    name = arc.character.name
    faulty = {
        each.event for each in run.checks if each.status == "failed" and each.expectation.who in ("", name)
    }
    faulty |= {anomaly.event for who, anomaly in run.anomalies if who == name}
    first, last = arc.moments[0].previous.personality, arc.moments[-1].after.personality
    traits = " · ".join(
        f"{trait} {old:.0f}" + (f" → {new:.0f}" if round(new) != round(old) else "")
        for trait, old, new in zip(first._fields, first, last, strict=True)
    )
    caption = f"<figcaption>{_tag('b', name)} {escape(traits)}</figcaption>"
    return f'<figure>{caption}<div class="scroll">{plot(arc, anchor, faulty)}</div></figure>'


def _scenario(run: Run, anchor: str, few: bool) -> str:
    scenario = run.scenario
    tally = "skipped" if run.skipped else f"{run.count('passed')} / {run.count('passed', 'failed')}"
    heading = (
        _tag("h2", scenario.title)
        + _tag("span", scenario.source, "source")
        + _tag("span", tally, f"tally {run.status}")
    )
    body = _tag("p", run.skipped and f"Not played, since {run.skipped}.", "skipped") or (
        "".join(_figure(run, arc, anchor) for arc in run.arcs) + f"<ol>{''.join(_rows(run, anchor))}</ol>"
    )
    opened = " open" if few or len(scenario.events) >= _WORTH_OPENING else ""
    return f'<details class="scenario"{opened}><summary>{heading}</summary>{body}</details>'


def is_page(file: Path) -> bool:
    """Whether it is empty or an earlier report, and so may be written over."""
    with file.open(encoding="utf-8", errors="replace") as stream:
        return stream.read(len(_HEAD)) in ("", _HEAD)


def page_of(report: Report) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    few = len(report.runs) < _WORTH_OPENING
    return "\n".join(
        [
            _HEAD,
            f"<style>{style}</style><main>",
            '<header><p class="when">foible evaluation</p>',
            f"<h1>{'Passed' if report.ok else 'Not passed'}</h1></header>",
            f'<div class="layers">{"".join(_layers(report))}</div>',
            '<p class="key">In a plot, a ring marks a new wound, and ✗ an event where a check fails. '
            "A point leads to its event, and a feeling opens to show the rules behind it.</p>",
            *(_scenario(run, f"s{number}", few) for number, run in enumerate(report.runs, 1)),
            "</main></html>\n",
        ]
    )
