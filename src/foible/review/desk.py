"""What an open world keeps for its work on code."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foible.config import Settings
    from foible.llm.model import Model, Request
    from foible.review.code.repository import Repositories
    from foible.review.findings import Remark


class Desk:
    def __init__(self, settings: "Settings", model: "Callable[[], Model]") -> None:
        """`model` is called only for a review, so that finding one's way loads none."""
        self.settings = settings
        self.model = model
        self._last_review: tuple[str, int] | None = None
        self._answers: dict[Request, list[Remark]] = {}

    @cached_property
    def repositories(self) -> "Repositories":
        from foible.review.code.repository import Repositories

        return Repositories(self.settings.repos)

    def answers_of(self, player: str, review: int) -> "dict[Request, list[Remark]]":
        """A turn that is played again after a conflict gets the answers that it has already paid for."""
        if self._last_review != (player, review):
            self._last_review, self._answers = (player, review), {}
        return self._answers
