from contextlib import AsyncExitStack

import pytest

from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel
from tests.support.serving import served


@pytest.fixture
def root(tmp_path):
    return make_harbour(tmp_path)


@pytest.fixture
async def serve(root):
    async with AsyncExitStack() as stack:

        def start(answers="Aye, so it is.", *, delay=0.0, **options):
            return stack.enter_async_context(served(root, ScriptedModel(answers, delay=delay), **options))

        yield start


@pytest.fixture
async def server(serve):
    return await serve()
