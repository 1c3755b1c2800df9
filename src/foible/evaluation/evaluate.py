"""Runs scenarios through the three layers."""

import asyncio
from collections.abc import Callable, Sequence

from foible.appraisal.choose import open_appraiser
from foible.appraisal.local import LocalAppraiser
from foible.config import Settings
from foible.evaluation.arcs import Arc
from foible.evaluation.passages import Passage, passages_from
from foible.evaluation.playing import check, play, with_replies
from foible.evaluation.report import Run
from foible.evaluation.scenarios import SUITE, Scenario, load_scenarios
from foible.evaluation.trajectory import anomalies_in
from foible.llm.connect import open_model
from foible.llm.model import Model
from foible.world.values import Character

NOT_ENGLISH = "the local appraiser reads only English: add --appraiser llm or --replies"


async def run_scenarios(
    scenarios: Sequence[Scenario],
    settings: Settings,
    *,
    replies: bool = False,
    model: Model | None = None,
    on_done: Callable[[Run], None] = lambda _: None,
) -> tuple[Run, ...]:
    """The first and third layers. No model is asked unless `replies` or the setting `appraiser` says so."""
    settings = settings.model_copy(update={"appraiser": settings.appraiser or "local"})
    model = model or open_model(settings)
    appraiser = open_appraiser(settings, model)
    may_ask = replies or settings.appraiser == "llm"
    at_once = asyncio.Semaphore(1 if model.steerable else settings.concurrency)

    async def arc_of(scenario: Scenario, character: Character) -> Arc:
        async with at_once:
            arc = await play(scenario, character, appraiser, settings.mind_rules)
            return await with_replies(arc, model, settings) if replies else arc

    async def run(scenario: Scenario) -> Run:
        if not may_ask and not all(LocalAppraiser().covers(event.text) for event in scenario.events):
            return Run(scenario, (), tuple(check(scenario, (), NOT_ENGLISH)), skipped=NOT_ENGLISH)
        arcs = tuple([await arc_of(scenario, character) for character in scenario.cast])
        anomalies = tuple((arc.character.name, anomaly) for arc in arcs for anomaly in anomalies_in(arc))
        done = Run(scenario, arcs, tuple(check(scenario, arcs)), anomalies)
        on_done(done)
        return done

    return tuple(await asyncio.gather(*map(run, scenarios)))


def passages_of(runs: Sequence[Run], most: int, settings: Settings) -> list[Passage]:
    """What the second layer is given to read."""
    strangers = load_scenarios([SUITE / "literature" / "same-events.yml"])[0].cast
    return passages_from([arc for run in runs for arc in run.arcs], strangers, most, settings.mind_rules)
