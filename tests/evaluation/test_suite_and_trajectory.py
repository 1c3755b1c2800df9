import asyncio
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.planted_anomalies import FAULTS, found_where_planted
from foible.config import Settings
from foible.evaluation.evaluate import run_scenarios
from foible.evaluation.playing import play
from foible.evaluation.report import Report
from foible.evaluation.scenarios import SUITE, load_scenarios
from foible.evaluation.trajectory import anomalies_in
from foible.mind.reading import Emotion
from foible.mind.rules import DEFAULT_RULES
from foible.mind.typical import typical_of_feeling

LEAST_SHARE_THAT_HOLDS = 0.78
"""Guards what is reached today, which is short of the pass mark: see docs/figures.md."""


@pytest.fixture(scope="module")
def runs():
    return {run.scenario.title: run for run in asyncio.run(run_scenarios(load_scenarios(), Settings()))}


def test_the_suite_holds_as_well_as_it_did_and_has_no_anomaly(runs):
    report = Report(tuple(runs.values()))
    assert report.passed > LEAST_SHARE_THAT_HOLDS * report.total
    assert report.anomalies == []


@pytest.mark.parametrize("title", ["Hamlet", "Lin Daiyu", "林黛玉", "Julien Sorel"])
def test_each_book_has_twenty_events_with_a_place_and_an_expectation(runs, title):
    events = runs[title].scenario.events
    assert len(events) >= 20
    assert all(event.at and event.expectations for event in events)


def test_the_three_part_ways_over_the_same_events(runs):
    arcs = runs["The same events for all three"].arcs
    paths = {tuple((each.after.emotion, each.after.cognitive_bias) for each in arc.moments) for arc in arcs}
    assert len(paths) == 3


def test_no_event_of_the_suite_is_in_the_appraisers_training_lines():
    lines = (Path(__file__).parents[2] / "training" / "fiction").glob("*.txt")
    taught = "\n".join(file.read_text(encoding="utf-8") for file in lines).casefold()
    events = [event.text for scenario in load_scenarios() for event in scenario.events if event.text]
    assert [text for text in events if text.casefold() in taught] == []


def test_with_no_judge_no_language_model_is_loaded():
    program = "import sys; from foible.cli.app import main; main(['eval']); print(*sys.modules)"
    output = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "Trajectory passed" in output
    assert not {"xllamacpp", "pydantic_ai", "huggingface_hub"} & set(output.split())


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_anomaly_is_found_where_it_is(runs, fault):
    found = list(found_where_planted(runs["Hamlet"].arcs + runs["Lin Daiyu"].arcs, fault))
    assert len(found) >= 5 and all(found)


class Chance:
    def __init__(self, seed):
        self.random = random.Random(seed)

    async def appraise(self, _):
        return typical_of_feeling(self.random.choice(list(Emotion)), self.random.uniform(0, 100))


async def test_the_rules_raise_no_alarm_over_a_long_life_of_chance():
    [story] = load_scenarios([SUITE / "literature" / "same-events.yml"])
    chance = Chance(0)
    waits = chance.random.choices([1, 5, 10, 60, 3000], k=300)
    events = tuple(replace(story.events[0], text="It happens.", minutes=minutes) for minutes in waits)
    for character in story.cast:
        arc = await play(replace(story, events=events), character, chance, DEFAULT_RULES)
        assert anomalies_in(arc) == []


def test_a_trait_that_runs_away_fails_the_run(known_readings, scenario, evaluate):
    status, report = evaluate(
        scenario("character: {name: Pip, age: 6}\nevents:\n" + "  - Your son has died.\n" * 20)
    )
    assert status == 1
    assert "neuroticism has drifted from 50" in report["trajectory"]["anomalies"][0]["message"]
