"""`foible check WORLD`"""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from foible.cli.console import show, show_json
from foible.cli.options import add_json_option, settings_from
from foible.files.check import check_world
from foible.history.journal import unfinished_edits


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="WORLD", help="the world's folder")
    parser.add_argument(
        "--notes", action="store_true", help="list the notes too, which change nothing in play"
    )
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> int:
    homes = settings_from(arguments, arguments.world).homes
    report = check_world(arguments.world, homes=homes, unfinished=unfinished_edits(arguments.world, homes))
    if arguments.json:
        show_json(asdict(report))
        return 0 if report.ok else 1
    for problem in report.problems:
        if arguments.notes or problem.severity != "note":
            show(str(problem))
    found = Counter(problem.severity for problem in report.problems)
    counts = {"character": len(report.characters), "room": len(report.rooms)}
    counts |= {severity: found[severity] for severity in ("error", "warning", "note")}
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    show(summary + (" (--notes lists them)." if found["note"] and not arguments.notes else "."))
    return 0 if report.ok else 1
