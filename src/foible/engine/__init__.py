"""One character's mind, for a program that has no world."""

from foible.engine.engine import MindEngine

__all__ = ["MindEngine"]
