"""One character of an open world."""

from itertools import islice
from typing import TYPE_CHECKING, Any

from foible.errors import InputError
from foible.history import queries
from foible.mind.state import MentalState
from foible.play.commands import LONGEST_COMMAND
from foible.play.explaining import portrait, why
from foible.play.people import find
from foible.play.remembering import remember
from foible.play.runner import Runner, Take, at_once
from foible.play.stage import Stage
from foible.world.minds import mind_now
from foible.world.values import Character

if TYPE_CHECKING:
    from foible.memory.index import Recollection


class LiveCharacter:
    """Always reads the world as it is now. It has every field of `state` too: `mara.name`, `mara.gold`."""

    def __init__(self, runner: Runner, id: str) -> None:
        self._runner = runner
        self.id = id

    def __repr__(self) -> str:
        return f"<character {self.id}>"

    def __getattr__(self, field: str) -> Any:
        if field not in Character.__dataclass_fields__:
            raise AttributeError(f"a character has no {field!r}")
        return getattr(self.state, field)

    @property
    def state(self) -> Character:
        return find(self._runner.draft(), self.id)

    @property
    def mind(self) -> MentalState:
        view = self._runner.draft()
        return mind_now(find(view, self.id), view.now, self._runner.services.settings.mind_rules)

    def as_json(self) -> dict[str, Any]:
        view = self._runner.draft()
        return portrait(view, find(view, self.id), self._runner.services.settings.mind_rules)

    def why(self) -> str:
        view, journal = self._runner.draft(), self._runner.journal
        with journal.explained():
            rules = self._runner.services.settings.mind_rules
            return why(view, find(view, self.id), journal, journal.storyline(), rules)

    def feelings(self, most: int | None = None) -> list[dict[str, Any]]:
        """Each event that has moved its mind, oldest first, with the turn, reading and steps."""
        journal = self._runner.journal
        journal.refresh()
        with journal.explained():
            rows = islice(queries.feelings(journal, journal.storyline(), self.id), most)
            return [{"turn": turn, **felt} for turn, felt in rows][::-1]

    def remember(self, *texts: str, pin: bool = False) -> None:
        """Add memories, as one turn. A pinned one stays in its file and its prompt for good."""
        if not all(text.strip() and len(text) <= LONGEST_COMMAND for text in texts):
            raise InputError(f"a memory must have 1 to {LONGEST_COMMAND:,} characters")

        async def script(stage: Stage) -> bool:
            remember(stage, find(stage.draft, self.id).id, texts, pin=pin)
            stage.notes["outside"] = True
            return True

        at_once(self._runner.run(f"{self.id} remembers", script, Take()))

    def recall(self, query: str, k: int = 10) -> "list[Recollection]":
        """The memories that best answer `query`, the best first."""
        view, journal = self._runner.draft(), self._runner.journal
        with journal.explained():
            memories = self._runner.services.memories
            return memories.recall(find(view, self.id), journal.storyline(), query, k, view.now)
