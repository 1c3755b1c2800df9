"""Builds prompts, and reads the replies."""
