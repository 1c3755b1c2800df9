"""What users install works away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.scripted_server import ScriptedServer

ROOT = Path(__file__).parents[1]


def test_a_built_wheel_has_all_that_it_needs(tmp_path):
    site = tmp_path / "site"
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", site, ROOT]
    subprocess.run([sys.executable, *install], check=True, capture_output=True)

    def shipped(folder):
        files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(folder) for path in files}

    assert shipped(site / "foible") == shipped(ROOT / "src/foible")

    with ScriptedServer() as server:
        environment = os.environ | server.environment | {"PYTHONPATH": str(site), "FOIBLE_APPRAISER": "local"}

        def run(*arguments, typed=""):
            how = {"cwd": tmp_path, "env": environment, "text": True, "capture_output": True, "check": True}
            return subprocess.run([sys.executable, *arguments], input=typed, **how).stdout

        assert run("-c", "import foible; print(foible.__file__)").startswith(str(site))
        assert 'Dorota Kubelka: "' in run("-m", "foible", "play", typed="The inn is lost.\n")
