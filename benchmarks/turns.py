"""What a spoken turn costs in requests, tokens and CPU, with a scripted model."""

import itertools
import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.figure import Figure, count_tokens
from foible import open_world
from foible.llm.model import Request
from foible.play.prompting import HOSTED_BUDGET
from tests.support.harbour import make_harbour
from tests.support.scripted_model import ScriptedModel

_OPENINGS = ("Tell me about", "I was thinking of", "What do you make of", "Nobody trusts", "I am sorry about")
_TOPICS = (
    "the guild",
    "the north channel",
    "your grey boat",
    "the winter storms",
    "Tom",
    "the new lighthouse",
)
_NEWS = ("You are the best pilot I know.", "You are a useless coward.", "The guild may strike you off.")
_REPLY = "The tide turns at nine, and I would not put a dog out before then. Ask me again in the morning."


def _lines() -> Iterable[str]:
    chance = random.Random(1)
    for turn in itertools.count(1):
        small_talk = f"{chance.choice(_OPENINGS)} {chance.choice(_TOPICS)}, now that it is day {turn}."
        yield "talk to mara: " + (small_talk if turn % 7 else chance.choice(_NEWS))


def _text(request: Request) -> str:
    return "".join(f"<{role}>\n{text}\n" for role, text in _messages(request))


def _messages(request: Request) -> list[tuple[str, str]]:
    return [("system", request.system), *((message.role, message.text) for message in request.messages)]


def _outside_the_prefix(before: str, after: str) -> str:
    return after[len(os.path.commonprefix((before, after))) :]  # noqa: RUF071


def _talk(folder: Path) -> Iterable[Figure]:
    model = ScriptedModel(_REPLY, extracts=None)
    with open_world(make_harbour(folder), model=model, appraiser="local") as world:
        turns, times = [], []
        for line in itertools.islice(_lines(), 2000):
            start = time.process_time()
            turn = world.do_sync(line)
            times.append(time.process_time() - start)
            turns.append(turn if len(turns) <= 200 else None)
            model.requests.clear()
    prompts = [_text(turn.prompts[0]) for turn in turns[:201]]
    new = list(itertools.starmap(_outside_the_prefix, itertools.pairwise(prompts)))
    requests = statistics.median(turn.usage.requests for turn in turns[:200])
    yield Figure("requests for a spoken turn", requests, at_most=1, peer="Concordia", peer_value=4)
    yield Figure("first prompt", count_tokens(prompts[0]), "tokens", 400, peer="Concordia", peer_value=736)
    yield Figure("new tokens a turn, 200 turns", statistics.mean(map(count_tokens, new)), "tokens", 150)
    yield Figure("prompt at turn 2,000", count_tokens(_text(turn.prompts[0])), "tokens", HOSTED_BUDGET)
    yield Figure("CPU of a spoken turn, turns 1-200", statistics.median(times[:200]) * 1000, "ms")
    yield Figure("CPU of a spoken turn, turns 1,801-2,000", statistics.median(times[-200:]) * 1000, "ms")


def _crowd(folder: Path) -> Iterable[Figure]:
    crowd = {
        f"characters/c{n}/CHARACTER.yml": f"character:\n  name: Sailor {n}\n  location: tavern/\n"
        f"  want: To own boat {n}\n  flaw: {('Timid', 'Proud', 'Rash')[n % 3]}\n"
        for n in range(1000)
    }
    model = ScriptedModel(_REPLY)
    with open_world(make_harbour(folder, **crowd), model=model, appraiser="local") as world:
        start = time.perf_counter()
        turn = world.do_sync("event Armed men kick the door in and the roof catches fire.")
        seconds = time.perf_counter() - start
    yield Figure("minds moved by one event", len(turn.feelings), at_least=1000)
    yield Figure("that event, saved", seconds, "s", at_most=2)
    yield Figure("requests for its bystanders", turn.usage.requests, at_most=0)


def figures() -> Iterable[Figure]:
    for measure in (_talk, _crowd):
        with tempfile.TemporaryDirectory() as folder:
            yield from measure(Path(folder))
