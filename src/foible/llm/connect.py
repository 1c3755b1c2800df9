"""Chooses the model that the settings name."""

from typing import TYPE_CHECKING

from foible.llm.model import Model

if TYPE_CHECKING:
    from foible.config import Settings

LOCAL = "local:"


def is_embedded(settings: "Settings") -> bool:
    return not settings.base_url and (not settings.model or settings.model.startswith(LOCAL))


def open_model(settings: "Settings") -> Model:
    """Nothing is downloaded, loaded or contacted before the first request."""
    if settings.base_url:
        from foible.llm.served import ServedModel

        return ServedModel(settings)
    if is_embedded(settings):
        from foible.llm.embedded.model import EmbeddedModel

        return EmbeddedModel((settings.model or "").removeprefix(LOCAL), settings)
    from foible.llm.hosted import HostedModel

    return HostedModel(settings)
