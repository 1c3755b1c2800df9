"""A player's party, where it has been, and the moves that keep it together."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import yaml

from foible.errors import InputError
from foible.review.code.location import Location, is_code
from foible.review.desk import Desk
from foible.review.reviewers import EXPERTS, as_visitor
from foible.world.changes import Change, CharacterDismissed, CharacterMade
from foible.world.items import move_character
from foible.world.outcome import Outcome
from foible.world.values import Character, Place

if TYPE_CHECKING:
    from foible.files.store import Draft

PARTY_FILE = ".foible/party.yml"
_LONGEST_TRAIL = 50


@dataclass
class Party:
    """Its place is its leader's, which is in the leader's own file."""

    members: list[str] = field(default_factory=list)
    trail: list[str] = field(default_factory=list)
    """The places in code that `back` returns to, the latest last."""
    room: str = ""
    """Where the leader left the rooms."""
    came_from: dict[str, str] = field(default_factory=dict)
    reviews: int = 0


class Outing:
    """One command's work on a party. Nothing is kept until `done`."""

    def __init__(self, draft: "Draft", leader: Character, desk: Desk) -> None:
        self.draft = draft
        self.leader = leader
        self.desk = desk
        self.place = leader.place.room
        self._moves: dict[str, list[Change]] = {}

    @cached_property
    def party(self) -> Party:
        party = self._parties.setdefault(self.leader.id, Party())
        party.members = [id for id in party.members if id in EXPERTS or self.draft.character(id)]
        return party

    @cached_property
    def _parties(self) -> dict[str, Party]:
        return _read(self.draft)

    @property
    def here(self) -> Location:
        if not is_code(self.place):
            raise InputError("you are not in code: first `go to @REPO/PATH`")
        return Location.parse(self.place)

    def travel(self, location: Location) -> None:
        """Moving within one file leaves no trail, so that `back` leaves the file."""
        if not is_code(self.place):
            self.party.room, self.party.trail = self.place, []
        elif (self.here.repo, self.here.path) != (location.repo, location.path):
            self.party.trail = [*self.party.trail, self.place][-_LONGEST_TRAIL:]
        self.move_all(str(location))

    def move_all(self, place: str) -> None:
        self.place = place
        for id in (self.leader.id, *self.party.members):
            self.move(id, place, "went with the party" if self.party.members else "went there")

    def move(self, id: str, place: str, cause: str) -> None:
        """A shipped expert arrives as a passer-by, and one whom the leader carries comes along anyway."""
        character = self.draft.character(id)
        self._moves.pop(id, None)
        if character is None:
            self._moves[id] = [CharacterMade(as_visitor(EXPERTS[id], Place(place)), cause)]
        elif place and character.place.holder != self.leader.id and character.place.room != place:
            self._moves[id] = move_character(self.draft, character, place, cause)

    def send_back(self, id: str, place: str) -> None:
        """A shipped expert who never came to matter leaves for good."""
        character = self.draft.character(id)
        if character and character.ephemeral and id in EXPERTS:
            self._moves[id] = [CharacterDismissed(id, "was dismissed")]
        elif character:
            self.move(id, place, "was dismissed")

    def ordinarily(self, line: str) -> Outcome | None:
        """What the rules of the rooms make of a line."""
        from foible.world.commands import perform

        settings = self.desk.settings
        return perform(self.draft, self.leader.id, line, seed=settings.seed or 0, rules=settings.mind_rules)

    def done(self, text: str) -> Outcome:
        parties = {id: asdict(party) for id, party in self._parties.items()}
        self.draft.put(PARTY_FILE, yaml.safe_dump(parties, allow_unicode=True, sort_keys=False).encode())
        return Outcome(True, text, tuple(change for move in self._moves.values() for change in move))


def _read(draft: "Draft") -> dict[str, Party]:
    try:
        # Every value is read as text, so that an id such as `no` or `007` stays itself.
        saved = yaml.load(draft.read(PARTY_FILE) or b"", getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {id: _party(**fields or {}) for id, fields in (saved or {}).items()}
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise InputError(
            f"{PARTY_FILE} cannot be read: mend it, or delete it to start with no party"
        ) from None


def _party(
    members: Any = "", trail: Any = "", room: Any = "", came_from: Any = "", reviews: Any = ""
) -> Party:
    party = Party([] + (members or []), [] + (trail or []), room, {**(came_from or {})}, int(reviews or 0))
    if not all(
        isinstance(each, str) for each in (room, *party.members, *party.trail, *party.came_from.values())
    ):
        raise TypeError("a name or a place is not text")
    return party
