import os

import pytest

from foible import open_world
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel

collect_ignore_glob = [] if hasattr(os, "fork") else ["test_*.py"]


@pytest.fixture
def root(tmp_path):
    return make_harbour(tmp_path)


@pytest.fixture
def play(root):
    """Opens the harbour, or another folder, with a model that gives these answers."""
    opened = []

    def opener(answers="Aye.", *, folder=root, **options):
        model = ScriptedModel(answers, extracts=None)
        opened.append(open_world(folder, model=model, appraiser="local", **options))
        return opened[-1]

    yield opener
    for world in opened:
        world.close()
