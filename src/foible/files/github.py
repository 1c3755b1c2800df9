"""Homes in other repositories. Each is cloned once into the user's cache, and never pushed."""

import os
import re
from pathlib import Path

from foible.errors import InputError
from foible.files import limits
from foible.files.paths import GITHUB

_REPOSITORY = re.compile(r"github:([A-Za-z0-9][\w-]{0,38}/\w[\w.-]{0,99}?)(?:\.git)?(?:/|$)", re.ASCII)


def repository_of(home: str) -> str:
    """`github:owner/repo`, from that or from a path in it."""
    found = _REPOSITORY.match(home)
    if not found:
        raise InputError(f"{home[:200]} names no repository. Write it as github:owner/repo/path.")
    return GITHUB + found[1]


def clone_folder(repository: str) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("foible") / "homes" / repository.removeprefix(GITHUB)


def clone(repository: str) -> None:
    """A clone that is already there holds the character's state, and is left as it is."""
    target = clone_folder(repository)
    if target.is_dir():
        return
    import subprocess
    import tempfile

    target.parent.mkdir(parents=True, exist_ok=True)
    url = f"https://github.com/{repository.removeprefix(GITHUB)}"
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        fetched = Path(scratch, "clone")
        try:
            subprocess.run(
                ["git", "clone", "--quiet", "--depth=1", "--config=core.symlinks=false", "--", url, fetched],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
                timeout=limits.CLONE_SECONDS,
                env={**os.environ, "GIT_TERMINAL_PROMPT": "0"},
            )
        except FileNotFoundError:
            raise InputError(f"Cloning {repository} needs git. Install it.") from None
        except subprocess.TimeoutExpired:
            raise InputError(f"Cloning {repository} took over {limits.CLONE_SECONDS} s. Try again.") from None
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise InputError(
                f"{repository} could not be cloned ({said}). Check its name and your network."
            ) from None
        if not target.is_dir():
            fetched.rename(target)
