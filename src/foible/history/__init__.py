"""The journal: a tree of turns, from which crash recovery, undo and branches all follow."""
