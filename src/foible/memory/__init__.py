"""What a character can recall, and what it keeps in its own file."""
