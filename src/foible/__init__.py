"""Characters with minds, living in files."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from foible.card import CharacterCard as CharacterCard
    from foible.card import CharacterCardDiff as CharacterCardDiff
    from foible.card import dump_card as dump_card
    from foible.compose.characters import CharacterCompose as CharacterCompose
    from foible.config import Settings as Settings
    from foible.config import character_config as character_config
    from foible.config import load_settings as load_settings
    from foible.engine import MindEngine as MindEngine
    from foible.errors import ConflictError as ConflictError
    from foible.errors import FoibleError as FoibleError
    from foible.errors import InputError as InputError
    from foible.errors import ModelError as ModelError
    from foible.mind.state import MentalState as MentalState
    from foible.play.turn import Turn as Turn
    from foible.play.world import World as World
    from foible.play.world import open_world as open_world

# Each name is imported when it is first used, so that a program pays only for what it needs.
_HOMES = {
    "card": ("CharacterCard", "CharacterCardDiff", "dump_card"),
    "compose.characters": ("CharacterCompose",),
    "config": ("Settings", "character_config", "load_settings"),
    "engine": ("MindEngine",),
    "errors": ("ConflictError", "FoibleError", "InputError", "ModelError"),
    "mind.state": ("MentalState",),
    "play.turn": ("Turn",),
    "play.world": ("World", "open_world"),
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"foible.{module}"), name)
    raise AttributeError(f"module 'foible' has no attribute {name!r}")
