import itertools

import pytest

from foible import open_world
from foible.chat.completion import complete
from foible.chat.transcript import Said
from foible.play.explaining import portrait
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel


class Client:
    """Keeps a history, and sends it as a chat program does."""

    def __init__(self, world, *messages, character="mara", system=(), user=""):
        self.world, self.character, self.user = world, character, user
        self.system = [Said("system", text) for text in system]
        self.messages = [Said(*message) for message in messages]

    async def ask(self, *more, latest=None, **how):
        """Send the history, or its latest messages, and keep nothing."""
        sent = [*self.system, *self.messages[-(latest or 0) :], *(Said(*one) for one in more)]
        self.last = await complete(self.world, self.character, sent, user=self.user, **how)
        return self.last

    async def say(self, *lines, **how):
        for line in lines:
            self.messages.append(Said("user", line))
            self.messages.append(Said("assistant", (await self.ask(**how)).text))
        return self.last.text

    async def swipe(self, **how):
        self.messages.pop()
        self.messages.append(Said("assistant", (await self.ask(**how)).text))

    def edit(self, at, text):
        self.messages[at] = self.messages[at]._replace(text=text)

    def state(self, id=None):
        view = self.world.runner.draft(self.last.turn)
        return portrait(view, view.character(id or self.character), self.world.settings.mind_rules)

    @property
    def prompt(self):
        return self.world.model.prompts[-1]


@pytest.fixture
def client():
    return Client


@pytest.fixture
def root(tmp_path):
    return make_harbour(tmp_path)


@pytest.fixture
def play(root):
    """Opens the harbour. Unless told what to say, its model never says the same thing twice."""
    opened, count = [], itertools.count(1)

    def opener(answers=lambda _: f"Reply number {next(count)}.", *, steerable=False, delay=0.0, **options):
        model = ScriptedModel(answers, extracts=None, steerable=steerable, delay=delay)
        opened.append(open_world(root, model=model, **{"appraiser": "local"} | options))
        return opened[-1]

    yield opener
    for world in opened:
        world.close()


@pytest.fixture
def world(play):
    return play()
