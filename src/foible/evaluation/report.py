"""What an evaluation found, and whether that is a pass."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from foible.evaluation.arcs import Arc, Moment
from foible.evaluation.playing import Check
from foible.evaluation.reader import TARGET, Verdict
from foible.evaluation.scenarios import Scenario
from foible.evaluation.trajectory import Anomaly
from foible.mind.steps import explain, need_name


@dataclass(frozen=True, slots=True)
class Run:
    """Of one scenario."""

    scenario: Scenario
    arcs: tuple[Arc, ...]
    checks: tuple[Check, ...]
    anomalies: tuple[tuple[str, Anomaly], ...] = ()
    """Each with its character's name."""
    skipped: str = ""
    """Why it was not played."""

    def count(self, *statuses: str) -> int:
        return sum(check.status in statuses for check in self.checks)

    @property
    def status(self) -> str:
        return "skipped" if self.skipped else "failed" if self.count("failed") or self.anomalies else "passed"


@dataclass(frozen=True, slots=True)
class Report:
    runs: tuple[Run, ...]
    verdicts: tuple[Verdict, ...] = ()
    pass_above: float | None = None
    """The percentage of expectations to exceed. With None, every one must hold."""

    def count(self, *statuses: str) -> int:
        return sum(run.count(*statuses) for run in self.runs)

    @property
    def passed(self) -> int:
        return self.count("passed")

    @property
    def total(self) -> int:
        """A skipped expectation is not counted."""
        return self.count("passed", "failed")

    @property
    def anomalies(self) -> list[tuple[Run, str, Anomaly]]:
        return [(run, name, anomaly) for run in self.runs for name, anomaly in run.anomalies]

    @property
    def theory_ok(self) -> bool:
        if not self.total:  # To skip everything is no pass.
            return not self.count("skipped") and any(run.arcs for run in self.runs)
        all_hold = self.passed == self.total
        return all_hold or (self.pass_above is not None and 100 * self.passed > self.pass_above * self.total)

    @property
    def ok(self) -> bool:
        return self.theory_ok and not self.anomalies and all(verdict.ok for verdict in self.verdicts)

    @property
    def theory_text(self) -> str:
        share = f" ({1000 * self.passed // self.total / 10:g}%)" if self.total else ""
        mark = "all must" if self.pass_above is None else f"the pass mark is above {self.pass_above:g}%"
        skipped = f"; {count} skipped" if (count := self.count("skipped")) else ""
        return f"{self.passed} of {self.total} expectations hold{share}; {mark}{skipped}"

    @property
    def trajectory_text(self) -> str:
        count, arcs = len(self.anomalies), sum(len(run.arcs) for run in self.runs)
        return f"{count or 'no'} {'anomaly' if count == 1 else 'anomalies'} in {arcs} arc{'s' * (arcs != 1)}"

    def as_json(self) -> dict[str, Any]:
        readers = [_verdict_json(verdict) for verdict in self.verdicts]
        no_reader = {"score": None, "judge": None, "reason": NO_JUDGE}
        return {
            "ok": self.ok,
            "theory": {
                "passed": self.passed,
                "total": self.total,
                "skipped": self.count("skipped"),
                "failures": [_failure_json(*pair) for pair in self.failures()],
            },
            "reader": (readers[0] if readers else no_reader) | {"others": readers[1:]},
            "trajectory": {
                "anomalies": [
                    {"scenario": run.scenario.title, "character": name, **anomaly._asdict()}
                    for run, name, anomaly in self.anomalies
                ]
            },
            "scenarios": [_run_json(run) for run in self.runs],
        }

    def failures(self) -> Iterator[tuple[Run, Check]]:
        return ((run, check) for run in self.runs for check in run.checks if check.status == "failed")


NO_JUDGE = "no judge is named"


def verdict_text(verdict: Verdict) -> str:
    if verdict.score is None or verdict.interval is None:
        return f"no score from {verdict.judge}: {verdict.reason}"
    low, high = verdict.interval
    return (
        f"{verdict.score:g} of 10 from {verdict.judge} (95%: {low:g} to {high:g}); the pass mark is above "
        f"{TARGET:g}; it told the real passage from {' and from '.join(map(str, verdict.controls))}"
    )


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "score": verdict.score,
        "judge": verdict.judge,
        "reason": verdict.reason,
        "interval": verdict.interval,
        "passages": verdict.passages,
        "controls": [control._asdict() | {"passed": control.passed} for control in verdict.controls],
    }


def _failure_json(run: Run, check: Check) -> dict[str, Any]:
    expectation = check.expectation
    return {
        "file": str(run.scenario.file),
        "line": expectation.written.line,
        "scenario": run.scenario.title,
        "character": expectation.who,
        "event": check.event,
        "expected": expectation.wanted,
        "found": check.found,
    }


def _moment_json(moment: Moment) -> dict[str, Any]:
    state = moment.after
    return {
        "at": moment.at,
        "event": moment.event,
        "reading": explain(moment.reading),
        "emotion": state.emotion.value,
        "emotion_intensity": state.emotion_intensity,
        "current_need": need_name(state.current_need),
        "cognitive_bias": str(state.cognitive_bias),
        "personality": state.personality._asdict(),
        "wounds": len(state.sufferings),
        "reply": moment.reply,
    }


def _run_json(run: Run) -> dict[str, Any]:
    return {
        "title": run.scenario.title,
        "file": str(run.scenario.file),
        "passed": run.count("passed"),
        "total": run.count("passed", "failed"),
        "skipped": list(dict.fromkeys(check.found for check in run.checks if check.status == "skipped")),
        "arcs": [
            {"character": arc.character.name, "moments": list(map(_moment_json, arc.moments))}
            for arc in run.arcs
        ],
    }
