"""`foible review`: a party reviews files, folders or a change."""

import argparse
import asyncio
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from foible.cli.console import show, show_json, tell
from foible.cli.options import add_json_option, add_model_options, settings_from
from foible.errors import InputError
from foible.review.code.diff import git_changes, parse_patch, untracked
from foible.review.code.location import Location, Span, is_code, split_lines
from foible.review.code.repository import Repositories, Repository, top_of
from foible.review.display import as_text
from foible.review.findings import Review
from foible.review.material import MAX_CHARACTERS, Material
from foible.review.reports import as_json, as_markdown, as_sarif
from foible.review.reviewers import USUAL_PARTY, Reviewer, ids_of, reviewer, split_names

if TYPE_CHECKING:
    from foible.config import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH[:A-B]", help="files or folders; - reads a git diff")
    parser.add_argument("--party", metavar="ID,ID", action="append", help=f"default: {','.join(USUAL_PARTY)}")
    parser.add_argument("--world", type=Path, help="a world whose characters may be in the party")
    parser.add_argument(
        "--diff",
        nargs="?",
        const="HEAD",
        metavar="REV",
        help="only what changed since REV (HEAD), or in A..B",
    )
    parser.add_argument("--format", choices=["text", "markdown", "json", "sarif"], type=str.lower)
    add_json_option(parser)
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from foible.llm.connect import open_model
    from foible.review.reviewing import review

    settings = settings_from(arguments, arguments.world)
    party = _party(arguments, settings)
    material = _material(arguments.paths, arguments.diff, settings)
    result = asyncio.run(review(material, party, open_model(settings), settings))
    _print(result, arguments.format or ("json" if arguments.json else "text"))
    return 0 if result.complete else 1


def _party(arguments: argparse.Namespace, settings: "Settings") -> list[Reviewer]:
    names = split_names(",".join(arguments.party or USUAL_PARTY))
    if arguments.world is None:
        return [reviewer(id, None) for id in ids_of(names, None)]
    from foible.files.store import WorldFiles

    files = WorldFiles.open(arguments.world, homes=settings.homes)
    try:
        view = files.draft()
        return [reviewer(id, view) for id in ids_of(names, view)]
    finally:
        files.close()


def _material(typed: list[str], revisions: str | None, settings: "Settings") -> Material:
    if typed == ["-"]:
        return _piped_change()
    if not typed and revisions is None:
        raise InputError("name a file or folder to review, or give --diff")
    repository, places = _places(typed or ["."], settings)
    material = Material(repository)
    if revisions is None:
        for path, span in places:
            material.add_path(repository.find(path), span)
        return material
    if any(span for _, span in places):
        raise InputError("--diff chooses the lines itself: give a path without them")
    paths = [repository.find(path) for path, _ in places]
    material.add_changes(git_changes(repository, revisions, paths), revisions)
    for path in [] if ".." in revisions else untracked(repository, paths):
        material.leave_out(path, "it is not yet added to git")
    return material


def _piped_change() -> Material:
    patch = sys.stdin.buffer.read(MAX_CHARACTERS + 1)
    if len(patch) > MAX_CHARACTERS:
        raise InputError("the diff is larger than 8 MB: review a part of it at a time")
    changes = parse_patch(patch)
    if patch.strip() and not changes and b"diff --git" not in patch:
        raise InputError("standard input is not a diff as `git diff --no-color` prints it")
    material = Material(Repository(top_of(Path.cwd())))
    material.add_changes(changes)
    return material


def _places(typed: list[str], settings: "Settings") -> tuple[Repository, list[tuple[str, Span | None]]]:
    """The one repository that the paths are in, and each path from its root."""
    if all(is_code(each) and not Path(split_lines(each)[0]).exists() for each in typed):
        locations = [Location.parse(each) for each in typed]
        if len({each.repo for each in locations}) > 1:
            raise InputError("review one repository at a time")
        return Repositories(settings.repos)[locations[0].repo], [(each.path, each.span) for each in locations]
    # Links are left for the repository to follow, which refuses those that lead out of it.
    places = [(Path(os.path.abspath(path)), span) for path, span in map(split_lines, typed)]  # noqa: PTH100
    for path, _ in places:
        if not os.path.lexists(path):
            raise InputError(f"there is no {path}")
    common = Path(os.path.commonpath([path if path.is_dir() else path.parent for path, _ in places]))
    root = top_of(common)
    if root == common and not (root / ".git").exists() and common.is_relative_to(Path.cwd()):
        root = Path.cwd()
    return Repository(root), [(path.relative_to(root).as_posix(), span) for path, span in places]


def _print(result: Review, form: str) -> None:
    if form in ("text", "markdown"):
        show(as_text(result) if form == "text" else as_markdown(result))
        return
    show_json(as_json(result) if form == "json" else as_sarif(result))
    for note in result.notes:
        tell(note)
