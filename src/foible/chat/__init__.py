"""Chats that an outside client keeps: each is a line of turns that the files do not show."""
