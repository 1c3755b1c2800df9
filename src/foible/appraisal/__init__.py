"""Reads an event from one character's side."""
