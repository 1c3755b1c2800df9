"""Copies the demo world."""

import shutil
import subprocess
from importlib.resources import as_file, files
from pathlib import Path

from foible.errors import InputError


def copy_demo(folder: Path, *, own_repository: bool = False) -> None:
    """Fill a new or empty folder. Outside a git repository it becomes one, so `git diff` shows each turn."""
    if folder.exists() and (not folder.is_dir() or any(path.name != ".git" for path in folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder, and nothing in it was touched")
    with as_file(files("foible") / "demo") as demo:
        skipped = shutil.ignore_patterns("__pycache__", "*.py", ".foible")
        shutil.copytree(demo, folder, ignore=skipped, copy_function=shutil.copyfile, dirs_exist_ok=True)
    if shutil.which("git") and (own_repository or not _git(folder, "rev-parse")):
        _git(folder, "init")
        _git(folder, "add", ".")
        author = ("-c", "user.name=foible", "-c", "user.email=foible@localhost", "-c", "commit.gpgsign=false")
        _git(folder, *author, "commit", "--no-verify", "-m", "The story begins")


def _git(folder: Path, *arguments: str) -> bool:
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False).returncode == 0
