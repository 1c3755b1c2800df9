import json

import pytest

from foible.cli.app import main
from foible.files.check import check_world

ADA = "characters/ada/CHARACTER.yml"
HEAD = "character:\n  name: Ada\n  location: quay/\n"


def test_a_sound_world_has_no_problems(world, capsys):
    assert main(["check", str(world.root), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"characters": ["jon", "mara"], "rooms": ["quay/", "tavern/"], "problems": []}


@pytest.mark.parametrize(
    ("path", "text", "line", "severity", "words"),
    [
        (ADA, HEAD + '  motto: "Onward" (wearily)\n', 4, "error", "quotes"),
        (ADA, HEAD + "  sims_traits:\n    nice: 3\n    neat: 14\n", 6, "error", "from 0 to 10"),
        (ADA, HEAD + "  mind_mirror: {social: {worldly: 8}}\n", 4, "warning", "from 0 to 7"),
        (ADA, HEAD + "  gold: 1,5\n", 4, "warning", "plain number"),
        (ADA, HEAD + "  mind:\n    since: 1\n    emotion: purple\n", 6, "warning", "emotion"),
        (ADA, HEAD + "  gold: 1\n  gold: 2\n", 5, "note", "duplicate key"),
        (ADA, HEAD + "  id: mara\n", 4, "warning", "duplicate"),
        (
            ADA,
            HEAD + "  sims_traits: {neat: 1, outgoing: 1, active: 1, playful: 1, nice: 1}\n",
            4,
            "note",
            "25",
        ),
        (ADA, HEAD + "  inventory:\n    - rope\n    - gone/oar.yml\n", 6, "warning", "no file"),
        (ADA, HEAD + "  inventory: [characters/ada/]\n", 4, "error", "contain itself"),
        (ADA, HEAD + "  home: ../../../elsewhere/ada/\n", 4, "warning", "outside the world"),
        (ADA, HEAD + "---\ngold: 2\n", 4, "warning", "second YAML document"),
        (ADA, "character:\n  name: Ada\n  location: cellar/\n", 3, "warning", "no room"),
        ("loft/ROOM.yml", "exits:\n  down: ../quay/\n  up: {to: ../roof/}\n", 3, "warning", "no room"),
        ("quay/oar.yml", "object:\n  name: Oar\n  prototype: ../../../oar.yml\n", 3, "warning", "outside"),
        ("quay/oar.yml", "object:\n  location: characters/jon/inventory\n", 2, "warning", "No inventory"),
        ("ADVENTURE.yml", "player:\n  character: characters/gone/\n", 2, "warning", "--as"),
        ("ADVENTURE.yml", "player:\n  character: characters/jon/\n  location: quay/\n", 3, "note", "mirror"),
    ],
)
def test_each_problem_has_its_file_line_and_cause(world, path, text, line, severity, words):
    (problem,) = check_world(world.add({path: text}).root).problems
    assert (problem.file, problem.line, problem.severity) == (path, line, severity)
    assert words in problem.message


def test_a_cycle_of_prototypes_is_an_error_and_still_plays(world):
    world.add(
        {"quay/a.yml": "object: {prototype: b.yml}", "quay/b.yml": "object: {name: B, prototype: a.yml}"}
    )
    assert [problem.severity for problem in check_world(world.root).problems] == ["error", "error"]
    assert [thing.name for thing in world.view.things_in("quay/")] == ["B", "B"]


def test_a_folder_that_is_no_world_is_bad_input(tmp_path):
    assert main(["check", str(tmp_path)]) == main(["check", str(tmp_path / "missing")]) == 2


def test_a_real_world_shows_its_errors_first_and_is_left_untouched(adventure, capsys):
    before = adventure.snapshot()
    assert main(["check", str(adventure.root)]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert [": error: Not valid YAML" in line for line in lines[:17]] == [True] * 16 + [False]
    assert "106 rooms, 16 errors" in lines[-1] and not any(": note: " in line for line in lines)
    assert adventure.snapshot() == before
