import shutil
from importlib.resources import files

import pytest
import yaml

from foible.files.store import WorldFiles
from foible.mind.rules import MindRules
from foible.world.actions import attempt, parse_action
from foible.world.commands import perform

INN = {
    "ADVENTURE.yml": "player: {character: characters/jon/}",
    "pub/ROOM.yml": """
room:
  name: The Pub
  description: A low room.
  exits:
    east: {to: ../lane/, aliases: [street]}
    down: {to: ../cellar/, locked: true, lock: {key: brass_key}}
    panel: {to: ../den/, hidden: true}
    west: {to: ../demolished/}
""",
    "lane/ROOM.yml": "room: {name: Wet Lane, exits: {west: {to: ../pub/}, north: {to: ../quay/}}}",
    "quay/ROOM.yml": "room: {name: Old Quay, exits: {south: {to: ../lane/}}}",
    "cellar/ROOM.yml": "room: {name: Cellar, exits: {up: {to: ../pub/}}}",
    "den/ROOM.yml": "room: {name: Den, exits: {out: {to: ../pub/}}}",
    "pub/lamp.yml": "object: {name: Brass Lamp, portable: true, weight: 2, details: Dented on one side.}",
    "pub/key.yml": "object: {name: brass key, portable: true}",
    "pub/guide.yml": "object: {name: career guide, portable: true, bulk: 11}",
    "pub/anvil.yml": "object: {name: anvil, portable: true, weight: 50}",
    "pub/bar.yml": "object: {name: oak bar, portable: false}",
    "pub/pie.yml": "object: {name: pork pie, portable: true}",
    "pub/cookie-jar.yml": "object: {id: cookie-jar, dispenser: true, instance_template: ../stock/cookie.yml}",
    "pub/rack.yml": "object: {name: rack, type: [dispenser], prototype: ../stock/catalog.yml}",
    "stock/cookie.yml": "object: {name: cookie, description: Ginger., weight: 1, satisfies: {hunger: 5}}",
    "stock/catalog.yml": "object: {name: ACME Catalog, description: Anvils by post., weight: 60}",
    "pub/kitten.yml": "character: {name: Myrcene, roles: [kitten], portable: true, weight: 1}",
    "characters/jon/CHARACTER.yml": """
character:
  name: Jon Reed
  location: pub/
  gold: 20
  inventory: []
  inventory_capacity: {max_weight: 45, max_bulk: 10}
  needs: {hunger: 8, energy: 5}
""",
    "characters/mara/CHARACTER.yml": """
character:
  name: Mara Voss  # THOUGHT
  location: pub/
  roles: [pilot]
  look: Oilskin coat and a grey hat
  act: Counts under her breath
  want: WANT
  flaw: FLAW
  backstory: BACKSTORY
  where: By the window
  metric: {hp: 30}
  gold: 12
  inventory: [compass]
  needs: {hunger: 8}
  memories: [MEMORY]
  relationships:
    jon: {score: 45, feeling: FEELING}
    self: {fears: SECRET}
""",
    "characters/zoe/CHARACTER.yml": "character: {name: Zoë Voss, location: pub/}",
    "characters/don/CHARACTER.yml": "character: {name: Don, location: quay/}",
    "characters/don/CARD.yml": """
card:
  advertisements:
    SUMMON: {description: Bring the pie menus}
    TELL-FORTUNE: {description: Reads your palm}
""",
}


class Game:
    """A world in a real folder. Each line is played by the rules and written to the files."""

    def __init__(self, root):
        self.root = root
        self.files = WorldFiles.open(root)
        self.player = self.files.player

    @property
    def view(self):
        return self.files.draft()

    def __getitem__(self, id):
        return self.view.character(id)

    def weigh(self, line, player=None, seed=0):
        return perform(self.view, player or self.player, line, seed=seed, rules=MindRules())

    def apply(self, changes):
        draft = self.files.draft()
        draft.apply(changes)
        self.touched = sorted(edit.path for edit in draft.edits())
        self.files.write(draft.edits())

    def do(self, *lines, player=None, seed=0):
        for line in lines:
            outcome = self.weigh(line, player, seed)
            assert outcome is not None, f"{line}: taken for speech"
            assert outcome.ok, f"{line}: {outcome.text}"
            self.apply(outcome.changes)
        return outcome

    def refusal(self, line, player=None):
        outcome = self.weigh(line, player)
        assert outcome is not None, f"{line}: taken for speech"
        assert (outcome.ok, outcome.changes, outcome.happenings) == (False, (), ())
        return outcome.text

    def act(self, actor, line):
        outcome = attempt(self.view, actor, parse_action(line))
        self.apply(outcome.changes)
        return outcome

    def carried(self, id):
        return [item.name for item in self[id].inventory]

    def data(self, path):
        [body] = yaml.safe_load((self.root / path).read_text(encoding="utf-8")).values()
        return body

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")
        self.files.close()
        self.files = WorldFiles.open(self.root)

    def edit(self, id, **fields):
        """Set fields in a character's file, as its author would."""
        path = self[id].file
        self.write(path, yaml.safe_dump({"character": self.data(path) | fields}, allow_unicode=True))


@pytest.fixture
def start(tmp_path_factory):
    """Opens a copy of a folder, or else the small test world."""
    games = []

    def start(source=None):
        root = tmp_path_factory.mktemp("world")
        if source:
            shutil.copytree(source, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for path, text in {} if source else INN.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text.lstrip().rstrip("\n") + "\n", encoding="utf-8")
        games.append(Game(root))
        return games[-1]

    yield start
    for game in games:
        game.files.close()


@pytest.fixture
def game(start):
    return start()


@pytest.fixture
def demo(start):
    return start(files("foible") / "demo")
