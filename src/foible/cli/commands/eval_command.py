"""`foible eval [SUITE]`"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from foible.cli.console import printable, show, show_json, tell
from foible.cli.options import add_json_option, add_model_options, model_overrides
from foible.config import load_settings
from foible.errors import InputError
from foible.evaluation.evaluate import passages_of, run_scenarios
from foible.evaluation.judge import judge_passages, open_judge
from foible.evaluation.page import is_page, page_of
from foible.evaluation.passages import MOST_PASSAGES
from foible.evaluation.reader import FEWEST_PASSAGES
from foible.evaluation.report import NO_JUDGE, Report, Run, verdict_text
from foible.evaluation.scenarios import SUITE, load_scenarios
from foible.evaluation.sheet import blind_sheet, read_sheets
from foible.mind.text import shorten

_SUITE_PASSES_ABOVE = 90.0


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("suites", nargs="*", type=Path, metavar="SUITE", help="a scenario file or folder; else foible's own")
    add("--replies", action="store_true", help="have the model speak each character's replies")
    add("--judge", "--judge-model", metavar="MODEL", help="the model that rates the replies")
    add("--judge-base-url", metavar="URL", help="the judge's own OpenAI-compatible server")
    add("--sheet", type=Path, metavar="FILE", help="write a blind sheet of replies for people to rate")
    add("--ratings", type=Path, metavar="FILE", action="append", help="read a filled-in sheet; repeatable")
    add("--passages", type=int, default=16, metavar="N", help="how many passages are rated (16)")
    add("--pass-above", type=float, metavar="PERCENT", help="pass though some expectations fail")
    add("--html", type=Path, metavar="FILE", help="write the report as a page")
    add("--seed", type=int, help="fixes the model's sampling")
    add_model_options(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    _check_options(arguments)
    report = asyncio.run(_evaluate(arguments))
    if arguments.html:
        arguments.html.write_text(printable(page_of(report)), encoding="utf-8")
    if arguments.json:
        show_json(report.as_json())
    else:
        show("\n".join(_summary(report, every_failure=bool(arguments.suites))))
    return 0 if report.ok else 1


def _check_options(arguments: argparse.Namespace) -> None:
    """Before the run, which may be long and cost money."""
    if not FEWEST_PASSAGES <= arguments.passages <= MOST_PASSAGES:
        raise InputError(f"--passages must be from {FEWEST_PASSAGES} to {MOST_PASSAGES}.")
    if arguments.pass_above is not None and not 1 <= arguments.pass_above <= 100:
        raise InputError("--pass-above is a percentage, from 1 to 100.")
    if arguments.sheet and arguments.sheet.exists():
        raise InputError(f"{arguments.sheet} exists, and may hold someone's marks. Name a new file.")
    if arguments.html and arguments.html.is_file() and not is_page(arguments.html):
        raise InputError(f"{arguments.html} exists, and is not an earlier report. Name another file.")
    for file in filter(None, (arguments.sheet, arguments.html)):
        if file.is_dir():
            raise InputError(f"{file} is a folder. Name a file.")
        file.parent.mkdir(parents=True, exist_ok=True)


async def _evaluate(arguments: argparse.Namespace) -> Report:
    named = {"judge_model": arguments.judge, "judge_base_url": arguments.judge_base_url}
    settings = load_settings(
        **model_overrides(arguments), **{key: name for key, name in named.items() if name}
    )
    scenarios = load_scenarios(arguments.suites or [SUITE])
    verdicts = [read_sheets(arguments.ratings)] if arguments.ratings else []
    judge = open_judge(settings)
    replies = bool(arguments.replies or judge or arguments.sheet)

    def progress(done: Run) -> None:
        if replies or settings.appraiser == "llm":
            tell(f"Played {done.scenario.title}.")

    runs = await run_scenarios(scenarios, settings, replies=replies, on_done=progress)
    passages = passages_of(runs, arguments.passages, settings) if judge or arguments.sheet else []
    if arguments.sheet:
        if not passages:
            raise InputError("No scenario gives a passage: that takes an `act`, three events and two moods.")
        arguments.sheet.write_bytes(blind_sheet(passages))
        tell(f"Wrote {len(passages)} passages to {arguments.sheet}.")
    if judge:
        verdicts.insert(0, await judge_passages(judge, passages, settings))
    return Report(
        runs, tuple(verdicts), arguments.pass_above or (None if arguments.suites else _SUITE_PASSES_ABOVE)
    )


def _summary(report: Report, *, every_failure: bool) -> Iterator[str]:
    for each in report.runs:
        tally = "" if each.skipped else f"{each.count('passed')}/{each.count('passed', 'failed')}"
        yield f"{each.status:<8}{tally:>7}  {shorten(each.scenario.title, 80)}"
        yield from (f"    {line}" for line in _findings(each, every_failure))
    layers: list[tuple[str, str, bool | None]] = [("Theory", report.theory_text, report.theory_ok)]
    layers += [("Reader", verdict_text(verdict), verdict.ok) for verdict in report.verdicts]
    if not report.verdicts:
        layers.append(("Reader", NO_JUDGE, None))
    layers.append(("Trajectory", report.trajectory_text, not report.anomalies))
    yield ""
    for layer, text, ok in layers:
        yield f"{layer:<11}{'not run' if ok is None else 'passed' if ok else 'FAILED':<9}{text}"
    if not every_failure and report.count("failed"):
        yield "--html FILE and --json list each expectation that fails."


def _findings(done: Run, every_failure: bool) -> Iterator[str]:
    for check in done.checks:
        if check.status == "failed" and every_failure:
            wanted = check.expectation
            who = f"{wanted.who}: " if wanted.who else ""
            found = shorten(check.found, 200)
            yield f"{wanted.written.place}: {who}expected that {wanted.wanted}; found {found}"
    for name, anomaly in done.anomalies:
        place = done.scenario.events[anomaly.event - 1].written.place
        yield f"{place}: {name}: {anomaly.kind}: {anomaly.message}"
    for reason, count in Counter(check.found for check in done.checks if check.status == "skipped").items():
        yield f"{count} skipped, since {reason}"
    if done.skipped and not done.checks:
        yield f"skipped, since {done.skipped}"
