import pytest

from foible import open_world
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel


@pytest.fixture
def root(tmp_path):
    return make_harbour(tmp_path)


@pytest.fixture
def play(root):
    """Opens the harbour with a model that gives these answers."""
    opened = []

    def opener(answers="Aye.", *, appraiser="local", steerable=False, delay=0.0, extracts=None, **options):
        model = ScriptedModel(answers, extracts=extracts, steerable=steerable, delay=delay)
        opened.append(open_world(root, model=model, appraiser=appraiser, **options))
        return opened[-1]

    yield opener
    for world in opened:
        world.close()
