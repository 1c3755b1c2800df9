"""Characters at places in code, and the reviews that they give as a party."""
