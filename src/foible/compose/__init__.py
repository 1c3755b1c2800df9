"""Makes characters: from a sentence, or from another program's card."""
