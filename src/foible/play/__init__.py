"""Runs turns: a command goes in, and a changed world comes out."""
