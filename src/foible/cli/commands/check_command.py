"""`foible check WORLD`"""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from foible.cli.console import show, show_json
from foible.cli.options import add_json_option, settings_from
from foible.files.check import check_world
from foible.files.problems import Problem
from foible.history.journal import unfinished_edits

_ALIKE = 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD", help="the world's folder")
    parser.add_argument("--all", action="store_true", help="list every warning, and the notes too")
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    homes = settings_from(arguments, arguments.world).homes
    report = check_world(arguments.world, homes=homes, unfinished=unfinished_edits(arguments.world, homes))
    if arguments.json:
        show_json(asdict(report))
        return 0 if report.ok else 1
    listed = report.problems if arguments.all else _worth_reading(report.problems)
    for problem in listed:
        show(str(problem))
    found = Counter(problem.severity for problem in report.problems)
    counts = {"character": len(report.characters), "room": len(report.rooms)}
    counts |= {severity: found[severity] for severity in ("error", "warning", "note")}
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    left_out = len(report.problems) - len(listed)
    show(f"{summary}." + (f" --all lists the {left_out} not shown." if left_out else ""))
    return 0 if report.ok else 1


def _worth_reading(problems: list[Problem]) -> list[Problem]:
    """Every error, and the first few warnings that call for the same remedy."""
    seen = Counter[str]()
    listed = []
    for problem in problems:
        remedy = problem.message.rpartition(". ")[2]
        seen[remedy] += problem.severity == "warning"
        if problem.severity == "error" or (problem.severity == "warning" and seen[remedy] <= _ALIKE):
            listed.append(problem)
    return listed
