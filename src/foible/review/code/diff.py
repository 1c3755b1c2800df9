"""Which lines a change touches, from git or from a patch."""

import codecs
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from foible.errors import InputError
from foible.review.code.git import git, without_filters
from foible.review.code.repository import Repository, screened
from foible.review.code.source import Source

_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_BINARY = re.compile(r"Binary files .* and (.*) differ")
_PLAIN_DIFF = (
    *("--no-ext-diff", "--no-textconv", "--ignore-submodules=all", "--no-color", "--no-renames"),
    *("--unified=0", "--relative", "--src-prefix=a/", "--dst-prefix=b/"),
)


@dataclass
class FileChange:
    path: str
    deleted: bool = False
    added: dict[int, str] = field(default_factory=dict)
    removed: dict[int, list[str]] = field(default_factory=dict)
    """By the line of the new text that they stood before."""


def git_changes(repository: Repository, revisions: str, paths: Sequence[str]) -> list[FileChange]:
    """`A..B` and `A...B` compare two commits, and one revision is compared with the files as they are."""
    if revisions.startswith("-"):
        raise InputError(f"{revisions} is not a revision")
    root = repository.root
    git(root, "rev-parse", "--git-dir")  # Outside a checkout, `git diff` would compare two paths instead.
    wanted = [path or "." for path in paths]
    patch = git(root, "diff", *_PLAIN_DIFF, revisions, "--", *wanted, options=without_filters(root))
    return parse_patch(patch)


def untracked(repository: Repository, paths: Sequence[str]) -> list[str]:
    wanted = [path or "." for path in paths]
    listed = git(repository.root, "ls-files", "--others", "--exclude-standard", "-z", "--", *wanted)
    return os.fsdecode(listed).split("\0")[:-1]


def changed_source(repository: Repository, path: str, revisions: str) -> Source:
    """The file as the change leaves it."""
    if ".." not in revisions:
        return repository.source(repository.find(path))
    repository.check(path)
    commit = re.split(r"\.{2,3}", revisions)[-1] or "HEAD"
    return Source(path, screened(path, git(repository.root, "cat-file", "blob", f"{commit}:./{path}")))


def parse_patch(patch: bytes) -> list[FileChange]:
    changes: list[FileChange] = []
    old_path, number, old_left, new_left = "", 0, 0, 0
    for line in patch.decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\n"):
        if old_left > 0 or new_left > 0:
            mark, text = line[:1], line[1:]
            if mark == "-":
                changes[-1].removed.setdefault(number, []).append(text)
                old_left -= 1
            elif mark == "+":
                changes[-1].added[number] = text.removeprefix("\ufeff")
                number, new_left = number + 1, new_left - 1
            elif mark != "\\":
                number, old_left, new_left = number + 1, old_left - 1, new_left - 1
        elif line.startswith("--- "):
            old_path = _path(line[4:])
        elif line.startswith("+++ "):
            path = _path(line[4:])
            changes.append(FileChange(path or old_path, deleted=not path))
        elif (binary := _BINARY.fullmatch(line)) and (path := _path(binary[1])):
            changes.append(FileChange(path))
        elif changes and (hunk := _HUNK.match(line)):
            old_left, new_left = int(hunk[1] or 1), int(hunk[3] or 1)
            number = int(hunk[2]) + (new_left == 0)
    return changes


def _path(written: str) -> str:
    written = written.partition("\t")[0]
    if written.startswith('"'):
        written = codecs.escape_decode(written[1:-1].encode())[0].decode(errors="replace")
    return "" if written == "/dev/null" else re.sub(r"^[abciwo]/", "", written)
