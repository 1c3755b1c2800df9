import subprocess
import sys

import pytest

from foible import open_world
from foible.config import Settings
from foible.files.store import WorldFiles
from foible.review.commands import Desk, claims, perform_party
from tests.support.scripted_model import ScriptedModel

SCHEMA = "@central/apps/brain/Schema.py"
WORLD = {
    "ADVENTURE.yml": "player:\n  character: characters/jon/\n  location: office/\n",
    "office/ROOM.yml": "room:\n  name: Office\n  exits:\n    east: {to: ../yard/}\n",
    "yard/ROOM.yml": "room:\n  name: Yard\n  exits:\n    west: {to: ../office/}\n",
    "characters/jon/CHARACTER.yml": "character:\n  name: Jon\n  location: office/\n",
    "characters/schema-expert/CHARACTER.yml": (
        f'character:\n  name: schema-expert\n  location: "{SCHEMA}:12"\n'
    ),
    "characters/mara/CHARACTER.yml": """\
character:
  name: Mara Voss
  location: yard/
  roles: [database pilot]
  expertise: row locks
  act: Counts under her breath
  want: SECRET want
  flaw: SECRET flaw
  backstory: SECRET past  # SECRET thought
  memories: [SECRET memory]
  relationships:
    self: {fears: SECRET fear}
""",
}


class Game:
    """Opens the world afresh for each command, so that all that lasts has lasted a restart."""

    def __init__(self, world, repo):
        self.world = world
        self.model = ScriptedModel(
            {"findings": [{"reviewer": "mara", "line": 282, "text": "It is not locked."}]}
        )
        self.desk = Desk(Settings(repos={"central": repo}), lambda: self.model)

    async def attempt(self, line, keep=True):
        files = WorldFiles.open(self.world)
        draft = files.draft()
        outcome = await perform_party(draft, "jon", line, self.desk) if claims(line) else None
        if outcome and outcome.ok and keep:
            draft.apply(outcome.changes)
            files.write(draft.edits())
        files.close()
        return outcome

    async def do(self, *lines):
        for line in lines:
            outcome = await self.attempt(line)
            assert outcome and outcome.ok, (line, outcome)
        return outcome.text

    def place(self, id):
        files = WorldFiles.open(self.world)
        place = files.draft().character(id).place.room
        files.close()
        return place


@pytest.fixture
def game(tmp_path, repo, write):
    return Game(write(tmp_path / "world", WORLD), repo)


async def test_where_is_names_the_method(game):
    answer = await game.do("where is schema-expert?")
    assert answer.startswith(
        f"schema-expert is at {SCHEMA}:12\nexamining the createSyntheticItemIfNeeded method"
    )


async def test_where_is_still_answers_once_the_file_has_gone(game, repo):
    (repo / "apps/brain/Schema.py").unlink()
    assert "there is no apps/brain/Schema.py" in await game.do("WHERE IS Schema-Expert")


async def test_a_party_navigates_with_no_request(game):
    formed = await game.do("summon drescher-expert, devops-expert, security-auditor")
    assert formed == "Party formed: [drescher-expert, devops-expert, security-auditor]"
    assert "Schema.py" in await game.do("summon Mara", "go to @central/apps/brain/")
    assert "11 |         if result.reliable:" in await game.do("enter Schema.py", "look at lines 10-13")
    assert (await game.do('search for "synthetic"')).startswith(f"{SCHEMA}:10: def createSynthetic")
    assert "the ExtendedContext class" in await game.do("follow import ExtendedContext")
    assert game.place("mara") == "@central/apps/brain/context.py:4"
    await game.do("back", "party: gather here")
    assert game.place("jon") == game.place("mara") == f"{SCHEMA}:10-13"
    assert f"{SCHEMA}:10-13" in await game.do("where is devops-expert?")
    assert (await game.do("back")).startswith("@central/apps/brain/\n")
    assert "back in Office" in await game.do("back")
    assert game.place("jon") == game.place("mara") == "office/"
    assert not game.model.requests


async def test_a_party_reviews_and_focuses_on_what_is_public_alone(game):
    text = await game.do("summon mara and security-auditor", "party: review @central/tools/ingest.py")
    assert text.startswith('mara: "It is not locked."\n  @central/tools/ingest.py:282')
    assert "> 282 |     job = queue.claim_task(70)" in text and "security-auditor: Nothing to report." in text
    await game.do("party: focus on lines 280-350")
    whole, focused = game.model.prompts
    assert all(words in whole for words in ("database pilot", "row locks", "Counts under her breath"))
    assert "SECRET" not in whole
    assert "\n280|" in focused and "\n350|" in focused and "\n279|" not in focused and "\n351|" not in focused


async def test_a_turn_played_again_is_not_paid_for_again_but_a_new_review_is(game):
    line = "party: review @central/tools/ingest.py"
    await game.do("summon mara")
    lost = await game.attempt(line, keep=False)
    assert await game.do(line) == lost.text and len(game.model.requests) == 1
    await game.do(line)
    assert len(game.model.requests) == 2


async def test_a_stray_is_gathered_and_the_dismissed_go_back(game):
    await game.do("summon mara, schema-expert", "go to @central/tools")
    (game.world / "characters/mara/CHARACTER.yml").write_text(WORLD["characters/mara/CHARACTER.yml"])
    await game.do("party: gather here")
    assert game.place("mara") == "@central/tools/"
    assert await game.do("dismiss mara") == "Dismissed: mara\nParty: [schema-expert]"
    await game.do("dismiss party")
    assert (game.place("mara"), game.place("schema-expert")) == ("yard/", f"{SCHEMA}:12")


@pytest.mark.parametrize(
    ("line", "room"), [("leave code", "office/"), ("go to office", "office/"), ("go to Yard", "yard/")]
)
async def test_the_player_returns_to_the_rooms(game, line, room):
    await game.do(f"go to {SCHEMA}", "enter describe", "up", line)
    assert game.place("jon") == room


async def test_a_card_is_played_when_its_character_is_summoned(game, write):
    card = (
        "card:\n  for: ./CHARACTER.yml\n  advertisements:\n    SUMMON:\n      description: Read the tides\n"
    )
    write(game.world, {"characters/mara/CARD.yml": card})
    text = await game.do("summon mara")
    assert "Read the tides" in text and text.endswith("Party formed: [mara]")


@pytest.mark.parametrize("in_code", [False, True])
async def test_speech_and_ordinary_commands_are_left_alone(game, in_code):
    lines = ["Back off!", "Search for him yourself", "Party on!", "summon a courier", "dismiss the thought"]
    lines += ["where is mara?", "look at mara", "Follow me", "Enter at your peril", "Go away, you fool"]
    if in_code:
        await game.do("go to @central/")
    else:
        lines += ["back", "look", "go to yard", "enter yard", 'search for "gold"', "leave"]
    assert [line for line in lines if await game.attempt(line)] == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("go to @other/", "--repo other=FOLDER"),
        ("go to @central/../world/", "outside the repository"),
        ("go to @central/.env", "keys"),
        ("enter nothing.py", "there is no nothing.py"),
        ("look at lines 90-99", "ends at line 16"),
        ("follow import json", "not in this repository"),
        ("summon mara, nobody", "nobody: not a character"),
        ("dismiss maintainer", "not in the party"),
        ("party: review", "no party yet"),
        ("party: dance", "The party can"),
    ],
)
async def test_a_refusal_names_its_cause(game, line, message):
    await game.do(f"go to {SCHEMA}")
    outcome = await game.attempt(line)
    assert not outcome.ok and not outcome.changes and message in outcome.text


async def test_a_party_file_edited_by_hand(game, write):
    write(game.world, {".foible/party.yml": "\ufeffjon:\r\n  members: [maintainer, gone]\r\n  trail:\r\n"})
    assert (await game.do("party")).startswith("Party: [maintainer]")
    write(game.world, {".foible/party.yml": "jon: {members: 3}"})
    assert "party.yml cannot be read" in (await game.attempt("summon mara")).text
    assert await game.attempt("Where is my hat?") is None


def test_the_entry_to_every_turn_imports_nothing_heavy():
    code = "import sys, foible.review.commands; print({'yaml', 'pydantic', 'tree_sitter'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_shipped_expert_can_be_talked_to_until_it_is_dismissed(game):
    model = ScriptedModel("Bind your parameters.")
    with open_world(game.world, "jon", model=model, appraiser="local") as world:
        world.do_sync("summon security-auditor")
        assert "Bind your parameters." in world.do_sync("talk to security-auditor: Any advice?").text
        assert "injection" in model.prompts[-1]
        world.do_sync("dismiss security-auditor")
        assert world.view.character("security-auditor") is None
