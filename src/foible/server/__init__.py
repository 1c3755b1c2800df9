"""A world over HTTP: REST for games, and each character as a chat model."""
