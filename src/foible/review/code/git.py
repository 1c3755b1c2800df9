"""Asks git questions, in such a way that it runs nothing that the repository's config names."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from foible.errors import InputError

_SECONDS_ALLOWED = 60
_READ_ONLY = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "diff.autoRefreshIndex": "false",
}
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",  # A partial clone would fetch, through a command of its choice.
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
}


def git(root: Path, *words: str, options: Mapping[str, str] | None = None) -> bytes:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name in ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM")
    }
    environment |= _ENVIRONMENT
    # Unlike `-c`, this can name a key that holds an equals sign, and a git too old to obey it stops.
    overrides = []
    for index, (key, value) in enumerate((_READ_ONLY | dict(options or {})).items()):
        environment[f"GIT_OVERRIDE_{index}"] = value
        overrides.append(f"--config-env={key}=GIT_OVERRIDE_{index}")
    try:
        done = subprocess.run(
            ["git", "--no-pager", *overrides, "-C", root, *words],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS_ALLOWED,
        )
    except (FileNotFoundError, subprocess.TimeoutExpired) as error:
        raise InputError(f"git could not be run: {error}") from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise InputError(f"git {words[0]} failed: {complaint.removeprefix('fatal: ')}")
    return done.stdout


def without_filters(root: Path) -> dict[str, str]:
    """Options that turn off each filter, which git would run on a file before comparing it."""
    keys = os.fsdecode(git(root, "config", "--list", "--name-only", "-z")).split("\0")
    filters = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
    off = {"clean": "", "smudge": "", "process": "", "required": "false"}
    return {f"{name}.{part}": value for name in filters for part, value in off.items()}


def exclude_files(top: Path) -> list[Path]:
    """The user's ignore file and the checkout's own, which rank below every .gitignore."""
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git", "ignore")
    own = top / ".git" / "info" / "exclude"
    try:
        users = _path(top, "config", "--path", "--default", str(usual), "core.excludesFile")
        if (top / ".git").is_file():
            own = _path(top, "rev-parse", "--git-path", "info/exclude")
    except InputError:  # Reading code needs no git.
        users = usual
    return [users, own]


def _path(top: Path, *words: str) -> Path:
    return top / os.fsdecode(git(top, *words)).rstrip("\n")
