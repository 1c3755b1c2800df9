"""How fast the rules of a mind run, and what a mind costs in a prompt."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from benchmarks.figure import Figure, cpu_ms
from foible.card import CharacterCard
from foible.config import Settings
from foible.dialogue.alignment import build_system_prompt, lasting, present
from foible.engine import MindEngine
from foible.llm.tokens import estimate_tokens
from foible.mind.data import from_data, to_data
from foible.mind.impact import Identity, compute_impact
from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.rules import DEFAULT_RULES
from foible.mind.seed import seed_mind
from foible.mind.state import QualitativeSuffering
from foible.mind.update import apply_impact, feel
from tests.support.scripted_server import ScriptedServer

WORDS = {
    "roles": ["harbour pilot"],
    "act": "Counts under her breath when stressed; never sits with her back to a door",
    "want": "To win back the trust of the harbour guild",
    "flaw": "Assumes every small mistake will end in a wreck",
    "condition": "Tired after a night shift",
    "mood": "wary",
}
MARA = Identity("Mara", WORDS["want"], WORDS["flaw"])
HARD = SituationProfile(adversity=0.8, negativity=0.9, sociality=0.5)
EVENTS = {
    "an ordinary event": (Reading(Emotion.ANGER, 50, HARD), "Jon calls you a poor pilot."),
    "a strong event": (Reading(Emotion.FEAR, 85, HARD, MaslowLevel.SAFETY), "A man draws a knife on you."),
    "a new trauma": (
        Reading(Emotion.SADNESS, 95, HARD, MaslowLevel.SAFETY, loss=True),
        "Your brother drowned.",
    ),
}


def _microseconds(name: str, work, **targets) -> Figure:
    return Figure(name, 1000 * cpu_ms(work, calls=500), "µs", **targets)


def _rules() -> Iterable[Figure]:
    seed = seed_mind(**WORDS, age=41)
    mind, _ = feel(seed, Reading(Emotion.JOY, 45), "The guild sends a kind letter.", 0)
    for label, (reading, event) in EVENTS.items():
        impact = compute_impact(mind, reading, event, DEFAULT_RULES, MARA)
        yield _microseconds(
            f"apply the impact of {label}",
            lambda impact=impact: apply_impact(mind, impact, 5, DEFAULT_RULES),
            at_most=25,
            peer="fabricatio",
            peer_value=50,
        )
    reading, event = EVENTS["an ordinary event"]
    fresh = count()
    wounds = tuple(QualitativeSuffering(f"The loss of keepsake number {n} in the war") for n in range(100))
    for label, state in (("", mind), (", with 100 wounds", replace(mind, sufferings=wounds))):
        yield _microseconds(
            f"feel an event never seen before{label}",
            lambda state=state: feel(state, reading, f"{event} {next(fresh)}", 5, **MARA._asdict()),
        )
    yield _microseconds(
        "seed a mind from new words", lambda: seed_mind(**WORDS | {"act": f"{WORDS['act']} {next(fresh)}"})
    )
    hurt, _ = feel(mind, *EVENTS["a new trauma"], 5)
    data, settings = to_data(hurt, seed), Settings()
    yield _microseconds("write a wounded mind as data", lambda: to_data(hurt, seed))
    yield _microseconds("read it back", lambda: from_data(data, seed))
    yield _microseconds("render it for a turn", lambda: present(hurt, "Mara", event, settings))
    yield _microseconds(
        "render it as a system prompt",
        lambda: build_system_prompt(hurt, "Mara", settings),
        peer="fabricatio",
        peer_value=305,
    )
    yield Figure(
        "its lasting part in a turn's prompt",
        estimate_tokens(lasting(hurt, "Mara", settings)),
        "tokens",
        at_most=40,
    )


async def _requests() -> list[Figure]:
    card = CharacterCard(
        name="Mara Voss", activated_role="harbour pilot", look="Grey braid", where="The Lantern", **WORDS
    )
    analysis = {"emotion": "anger", "emotion_intensity": 50, "situation": HARD._asdict(), "loss": False}
    with ScriptedServer([None, analysis, "Say that again."]) as server:
        engine = await MindEngine.from_card(card, settings=Settings(base_url=server.url, model="scripted"))
        seeding = server.requests[:]
        await engine.process_event(EVENTS["an ordinary event"][1])
        answering = server.requests[len(seeding) :]

    def tokens(requests) -> int:
        schemas = (json.dumps(sent.schema, separators=(",", ":")) for sent in requests if sent.schema)
        return sum(map(estimate_tokens, [*(sent.prompt for sent in requests), *schemas]))

    peer = {"peer": "fabricatio"}
    return [
        Figure("seed a mind: requests", len(seeding), at_most=1, **peer, peer_value=6),
        Figure(
            "seed a mind: prompt, with schema",
            tokens(seeding),
            "tokens",
            at_most=759,
            **peer,
            peer_value=1519,
        ),
        Figure("an event and a reply: requests", len(answering), at_most=2, **peer, peer_value=6),
        Figure(
            "an event and a reply: prompts, with schema",
            tokens(answering),
            "tokens",
            at_most=1822,
            **peer,
            peer_value=3645,
        ),
    ]


def figures() -> Iterable[Figure]:
    yield from _rules()
    yield from asyncio.run(_requests())
