"""Settings: what they are, where they come from, and whom they are trusted from."""

from foible.config.load import character_config, load_settings
from foible.config.settings import Settings

__all__ = ["Settings", "character_config", "load_settings"]
