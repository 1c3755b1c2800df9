"""A mind as immutable values, and the pure rules that change it."""
