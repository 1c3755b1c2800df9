import os
import subprocess

import pytest

SCHEMA = '''\
from .context import ExtendedContext
from ..shared import LIMIT, tools
import json


class Schema:
    """A context, an action and a result."""

    @staticmethod
    def createSyntheticItemIfNeeded(result):
        if result.reliable:
            return None
        return ExtendedContext(result)

    def describe(self):
        return json.dumps(self.__dict__)
'''
INGEST = "".join(
    f"def task_{n}(queue):\n    job = queue.claim_task({n})\n    return job\n\n" for n in range(100)
)


@pytest.fixture(autouse=True)
def no_git_settings(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


@pytest.fixture
def write():
    def write(root, files):
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def repo(tmp_path, write):
    return write(
        tmp_path / "central",
        {
            ".gitignore": "build/\n*.log\n",
            "apps/brain/__init__.py": "",
            "apps/brain/Schema.py": SCHEMA,
            "apps/brain/context.py": "import os\n\n\nclass ExtendedContext:\n    pass\n",
            "apps/shared/__init__.py": "LIMIT = 3\n",
            "apps/shared/tools.py": "SYNTHETIC = True\n",
            "tools/ingest.py": INGEST,
            "build/made.py": "synthetic = 'SECRET-ignored'\n",
            "run.log": "synthetic SECRET-ignored\n",
            ".env": "SYNTHETIC=SECRET-env\n",
            "logo.png": b"\x89PNG\0synthetic SECRET-binary",
            "deploy.txt": "synthetic\n-----BEGIN OPENSSH PRIVATE KEY-----\nSECRET-key\n",
        },
    )


@pytest.fixture
def git(repo):
    def git(*words):
        command = ["git", "-C", repo, "-c", "user.name=Test", "-c", "user.email=test@example.com", *words]
        return subprocess.run(command, check=True, capture_output=True).stdout

    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "First")
    return git
