"""Reading a repository: its files, their definitions and imports, and its changes."""
