"""Each peer runs from an environment of its own, which is made the first time."""

import os
import subprocess
import sys

from platformdirs import user_cache_path

_RELEASES = {"concordia": "gdm-concordia==2.4.0", "evennia": "evennia==6.1.0"}


def python_of(peer: str) -> str:
    """Both need Python 3.12 or later. If this one is older, name another in PEER_PYTHON."""
    home = user_cache_path("foible") / "peers" / peer
    python = str(home / "bin" / "python")
    if not (home / "installed").exists():
        subprocess.run(
            [os.environ.get("PEER_PYTHON", sys.executable), "-m", "venv", "--clear", home], check=True
        )
        subprocess.run([python, "-m", "pip", "install", "--quiet", _RELEASES[peer]], check=True)
        (home / "installed").touch()
    return python
