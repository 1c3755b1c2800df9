"""Writes what matters into a character's own file, and keeps that file short."""

from collections.abc import Sequence

from foible.history.records import Percept
from foible.play.stage import Stage
from foible.world.changes import Change, Forgotten, Remembered
from foible.world.values import Character, Memory

NOTES_IN_FILE = 12
"""Unpinned notes go into the file while it holds fewer memories than this, and always into the journal."""


def keep(character: Character, memory: Memory, cause: str, now: int) -> list[Change]:
    from foible.memory.salience import to_forget

    twin = next((known for known in character.memories if known.text == memory.text), None)
    if twin and (memory.kind != "pinned" or twin.kind == "pinned"):
        return []
    others = [known for known in character.memories if known is not twin]
    dropped = [*filter(None, [twin]), *to_forget([*others, memory], now=now)]
    if memory in dropped:
        return []
    return [
        *(Forgotten(character.id, old, "the file keeps only what matters most") for old in dropped),
        Remembered(character.id, memory, cause),
    ]


def remember(stage: Stage, id: str, texts: Sequence[str], *, pin: bool) -> None:
    now, texts = stage.draft.now, [text.encode(errors="replace").decode() for text in texts]
    weight, kind = (1.0, "pinned") if pin else (0.5, "noted")
    stage.percepts += [Percept(id, text, "", weight, now) for text in texts]
    for text in texts:
        character = stage.character(id)
        if not pin and len(character.memories) >= NOTES_IN_FILE:
            break
        stage.apply(keep(character, Memory(text, weight, now, kind), f"it was {kind}", now))
