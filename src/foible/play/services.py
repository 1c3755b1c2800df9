"""The models and indexes of an open world. Each is loaded when a turn first needs it."""

from functools import cached_property
from typing import TYPE_CHECKING

from foible.config import Settings
from foible.history.journal import Journal
from foible.llm.connect import open_model
from foible.llm.model import Model

if TYPE_CHECKING:
    from foible.appraisal.choose import Appraiser
    from foible.appraisal.local import LocalAppraiser
    from foible.play.recollection import Memories
    from foible.review.commands import Desk


class Services:
    def __init__(self, settings: Settings, journal: Journal, model: Model | None) -> None:
        self.settings = settings
        self.journal = journal
        self._given_model = model

    @cached_property
    def model(self) -> Model:
        return self._given_model or open_model(self.settings)

    @cached_property
    def appraiser(self) -> "Appraiser":
        from foible.appraisal.choose import open_appraiser

        return open_appraiser(self.settings, self.model)

    @cached_property
    def local_appraiser(self) -> "LocalAppraiser":
        from foible.appraisal.local import LocalAppraiser

        return LocalAppraiser()

    @cached_property
    def memories(self) -> "Memories":
        from foible.play.recollection import Memories

        return Memories(self.journal)

    @cached_property
    def desk(self) -> "Desk":
        from foible.review.commands import Desk

        return Desk(self.settings, lambda: self.model)
