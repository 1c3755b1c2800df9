"""Navigation in a repository of 5,000 files, and the embedded model's review of planted bugs.

`python -m benchmarks.review tuning` prints every finding on the files that prompts are tuned on.
"""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from benchmarks.figure import Figure
from foible.config import Settings
from foible.files.store import WorldFiles
from foible.llm.connect import open_model
from foible.review.code.repository import Repository
from foible.review.commands import Desk, perform_party
from foible.review.findings import Finding
from foible.review.material import Material
from foible.review.reviewers import EXPERTS, USUAL_PARTY
from foible.review.reviewing import review

WALK = {
    "go to a folder": "go to @big/package7/part3/",
    "enter a file": "enter module4.py",
    "look at lines": "look at lines 40-80",
    "search, many hits": 'search for "return"',
    "search, no hit": 'search for "nowhere_at_all"',
    "follow import": "follow import step_9",
    "back": "back",
}


def figures() -> Iterable[Figure]:
    yield from navigation()
    yield from planted_bugs()


def navigation() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        repo, world = _big_repository(Path(folder, "big")), _small_world(Path(folder, "world"))
        settings = Settings(repos={"big": repo})
        rounds = asyncio.run(_walks(world, Desk(settings, lambda: open_model(settings))))
        yield Figure("slowest command, the first time", max(rounds[0].values()), "ms", at_most=2000)
        for name in WALK:
            yield Figure(name, statistics.median(each[name] for each in rounds[1:]), "ms", at_most=200)
        for name, line in {"an ordinary command": "inventory", **WALK}.items():
            yield Figure(f"{name}, in a new process", _process_ms(world, repo, line), "ms", at_most=2000)


def planted_bugs(part: str = "reported", show=lambda line: None) -> Iterator[Figure]:
    cases = yaml.safe_load(Path(__file__).with_name("planted_bugs.yml").read_text())[part]
    start = time.perf_counter()
    found = asyncio.run(_review_each(cases))
    seconds = time.perf_counter() - start
    bugged = [name for name in cases if "fault" in cases[name]]
    sound = [name for name in cases if name not in bugged]
    located = {name: [each for each in found[name] if _on_the_fault(each, cases[name])] for name in bugged}
    explained = [n for n in bugged if any(re.search(cases[n]["words"], f.text, re.I) for f in located[n])]
    for name, findings in found.items():
        for each in findings:
            mark = "*" if each in located.get(name, ()) else " "
            show(f"{mark} {name}:{each.line} {each.reviewer}: {each.text}")
    of_the_bugs = f"of {len(bugged)}"
    yield Figure("planted bugs found: right line and cause", len(explained), of_the_bugs)
    yield Figure(
        "planted bugs with any finding on the right line", sum(map(bool, located.values())), of_the_bugs
    )
    elsewhere = sum(len(found[name]) - len(located[name]) for name in bugged)
    yield Figure("false alarms: findings on other lines", elsewhere, f"in {len(bugged)} files")
    yield Figure(
        "false alarms in sound files", sum(len(found[name]) for name in sound), f"in {len(sound)} files"
    )
    yield Figure("one small file, four reviewers", seconds / len(cases), "s")


def _process_ms(world: Path, repo: Path, line: str) -> float:
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "foible", "do", world, "--repo", f"big={repo}", line]
    subprocess.run(command, check=True, capture_output=True)
    return (sum(os.times()[2:4]) - before) * 1000


def _on_the_fault(finding: Finding, case: dict) -> bool:
    return any(text in finding.source.line(finding.line) for text in case["fault"])


async def _review_each(cases: dict) -> dict[str, tuple[Finding, ...]]:
    settings = Settings(seed=1)
    model = open_model(settings)
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, case in cases.items():
            Path(folder, name).write_text(case["code"])
            material = Material(Repository(Path(folder)))
            material.add_path(name)
            found[name] = (
                await review(material, [EXPERTS[id] for id in USUAL_PARTY], model, settings)
            ).findings
    return found


async def _walks(world: Path, desk: Desk) -> list[dict[str, float]]:
    files = WorldFiles.open(world)
    draft, rounds = files.draft(), []
    for _ in range(8):
        rounds.append({})
        for name, line in WALK.items():
            start = time.process_time()
            outcome = await perform_party(draft, "jon", line, desk)
            rounds[-1][name] = (time.process_time() - start) * 1000
            assert outcome and outcome.ok, outcome
            draft.apply(outcome.changes)
    files.close()
    return rounds


def _big_repository(root: Path) -> Path:
    """5,000 files of 6 KB in 500 folders, under a .gitignore of 200 lines."""
    function = (
        "def step_{0}(order, stock):\n    total = order.price * {0} + stock.reserve\n    return total\n\n\n"
    )
    body = "".join(function.format(number) for number in range(70))
    for number in range(5000):
        file = root / f"package{number // 100}/part{number // 10 % 10}/module{number % 10}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"from ..part0.module0 import step_9\n\n# {number}\n{body}")
    (root / ".gitignore").write_text("".join(f"*.out{n}\nbuild{n}/\n" for n in range(100)))
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


def _small_world(root: Path) -> Path:
    for path, text in {
        "ADVENTURE.yml": "player: {character: characters/jon/}",
        "office/ROOM.yml": "room: {name: Office}",
        "characters/jon/CHARACTER.yml": "character:\n  name: Jon\n  location: office/",
    }.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text + "\n")
    return root


if __name__ == "__main__":
    for figure in planted_bugs(sys.argv[1], print):
        print(f"{figure.name}: {figure.value:.3g} {figure.unit}")
