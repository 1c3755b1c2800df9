"""Random play by several players, with a model that does random deeds."""

import os
import random
import shutil
from collections import Counter
from hashlib import blake2b

from foible import open_world
from foible.play.commands import dispatch
from foible.play.demo import copy_demo
from foible.play.runner import Take
from foible.world.completion import possible_commands
from foible.world.invariants import total_gold, violations
from tests.support.scripted_model import ScriptedModel

DEMO_PLAYERS = ("wim", "wim", "mitzi", "ignaz")
ADVENTURE_PLAYERS = ("palm", "marieke", "donna-toadstool", "player", "bumblewick-fantastipants")
_WORDS = (
    "Good evening.",
    "You are a useless coward.",
    "You are the best friend I have.",
    "Your brother has drowned. They found his body this morning.",
    'I promise to pay you tomorrow: #1 on my list, "really".',
    "Please give me the key.",
    "雾港很冷。",
)
_EVENTS = ("The roof catches fire.", "Someone brings in a cake.", "Armed men kick the door in.", "It rains.")
_STORY = ("undo", "undo", "undo 3", "retry", "retry", "branch red", "branch green", "branch blue")
_ERA = 500
"""Branches get new names after so many turns, since a change of branch costs as much as they differ."""
_RARE = ("reset", "wait 2 days", "scene", "sleep", "undo 40")
_CROWD = 20
"""The world stops growing at about this size, since each check walks the whole of it."""
_CHANGING = ("take", "drop", "give", "ask", "go ", "tear", "eat", "talk", "whisper", "annotate", "goodbye")


def demo_copy(folder):
    copy_demo(folder / "inn")
    return folder / "inn"


def writable_copy(world, to):
    shutil.copytree(world, to, copy_function=shutil.copyfile)
    for folder, _, _ in os.walk(to):
        os.chmod(folder, 0o755)  # noqa: PTH101
    return to


def contents(root, folder=""):
    """Every file and folder that a turn may change. Visitors live beside the journal."""
    found = {}
    for entry in os.scandir(f"{root}/{folder}"):
        path = folder + entry.name
        if path == ".git" or (folder == ".foible/" and entry.name not in ("visitors", "party.yml")):
            continue
        if entry.is_dir():
            found |= contents(root, f"{path}/") | ({} if path == ".foible" else {path: None})
        else:
            with open(entry.path, "rb") as file:  # noqa: PTH123
                found[path] = file.read()
    return found


class Wanderer:
    """The same step in the same world always has the same result."""

    def __init__(self, root, players=DEMO_PLAYERS):
        self._players, self._reply = players, ""
        self._model = ScriptedModel(lambda _: self._reply, extracts=None)
        self.world = open_world(root, model=self._model, appraiser="local")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.world.close()

    def choose(self, chance):
        """A player, a line, a reply for whoever may answer, and a seed."""
        view = self.world.view
        cast = list(view.character_ids())
        player, anyone = chance.choice(self._players), chance.choice(cast)
        verbs = {}
        for line in possible_commands(view, player):
            verbs.setdefault(line.split()[0], []).append(line)
        crowded = sum(len(view.things_in(room)) for room in view.room_paths()) > _CROWD
        if crowded or len(view.character(player).inventory) > _CROWD / 4:
            verbs.pop("tear", None)
        changing = [lines for lines in verbs.values() if lines[0].startswith(_CHANGING)]
        lines = chance.choices(
            [
                chance.choice(changing or [_WORDS]),
                chance.choice(list(verbs.values())),
                _WORDS,
                [f"event {event}" for event in _EVENTS],
                _STORY,
                (*_RARE, f"why {anyone}", *["summon a courier"] * (len(cast) < _CROWD / 2)),
            ],
            (68, 10, 4, 4, 11, 3),
        )[0]
        line = chance.choice(lines)
        line += chance.choice(_WORDS) * line.endswith(": ")
        line += f"-{self.world.runner.journal.last // _ERA}" * line.startswith("branch")
        its_own = [one for one in possible_commands(view, anyone) if one.startswith(("give", "take", "drop"))]
        deeds = [f"pay 1 gold to {player}", "leave east", "condition: Soaked: to the skin", "metric nerve -1"]
        deed = f"[{chance.choice(chance.choice([deeds, its_own or deeds]))}]\n" * (chance.random() < 0.4)
        return player, line, deed + chance.choice(_WORDS), chance.getrandbits(30)

    async def play(self, step):
        player, line, self._reply, seed = step
        self._model.requests.clear()
        self._model.schemas.clear()
        return await dispatch(self.world.runner, line, Take(player, seed=seed))


async def wander(root, commands, seed, *, players=DEMO_PLAYERS, compare_every=1):
    """Check the world after each command, undo them all, and count what was done of each kind."""
    chance, done, first = random.Random(seed), Counter(), contents(root)
    with Wanderer(root, players) as wanderer:
        world, journal = wanderer.world, wanderer.world.runner.journal
        gold, broken, shown = total_gold(world.view), set(violations(world.view)), {0: _digest(root)}
        for count in range(1, commands + 1):
            step = wanderer.choose(chance)
            turn = await wanderer.play(step)
            done[step[1].split()[0] if turn.ok else "refused"] += 1
            assert "Not done" not in turn.text, (count, step, turn.text)
            assert set(violations(world.view)) <= broken, (count, step, violations(world.view))
            assert total_gold(world.view) == gold, (count, step)
            if count % compare_every == 0:
                digest = _digest(root)
                assert shown.setdefault(journal.head, digest) == digest, (count, step)
            if count % (200 * compare_every) == 0:
                with open_world(root) as reopened:
                    assert _everything(reopened.view) == _everything(world.view), (count, step)
        assert (await world.do(f"undo {commands}")).ok or journal.head == 0
    assert contents(root) == first
    return done


def _digest(root):
    return blake2b(repr(sorted(contents(root).items())).encode(), digest_size=16).digest()


def _everything(view):
    people = {id: view.character(id) for id in view.character_ids()}
    return view.now, people, {room: view.things_in(room) for room in view.room_paths()}
