"""Two appraisers behind one interface."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import TYPE_CHECKING, Protocol

from foible.config import Settings
from foible.llm.connect import is_embedded
from foible.llm.model import Model
from foible.mind.reading import Reading, Stimulus

if TYPE_CHECKING:
    from foible.appraisal.local import LocalAppraiser


class Appraiser(Protocol):
    async def appraise(self, stimulus: Stimulus) -> Reading: ...


class LocalFirst:
    """The local appraiser, and the language model for text in a language that it does not know."""

    def __init__(self, settings: Settings, model: Model) -> None:
        self._settings, self._model = settings, model

    @cached_property
    def _local(self) -> "LocalAppraiser":
        from foible.appraisal.local import LocalAppraiser

        return LocalAppraiser()

    async def appraise(self, stimulus: Stimulus) -> Reading:
        if not stimulus.text.strip():
            return Reading()
        if self._local.covers(stimulus.text):
            return await asyncio.get_running_loop().run_in_executor(
                _reader(os.getpid()), self._local.read, stimulus
            )
        return await _by_model(self._settings, self._model).appraise(stimulus)


def _by_model(settings: Settings, model: Model) -> Appraiser:
    from foible.appraisal.llm import LlmAppraiser

    return LlmAppraiser(settings, model)


def open_appraiser(settings: Settings, model: Model) -> Appraiser:
    """The one that the settings name, or else local with the embedded model and llm with any other."""
    kind = settings.appraiser or ("local" if is_embedded(settings) else "llm")
    return LocalFirst(settings, model) if kind == "local" else _by_model(settings, model)


@cache
def _reader(process: int) -> ThreadPoolExecutor:
    """The encoder runs without Python's lock, so other turns go on meanwhile.

    Each process has its own, since a fork inherits a pool and not its thread.
    """
    return ThreadPoolExecutor(1, "foible-appraiser")
