"""The command line. Each command is a module with `configure` and `run`."""
