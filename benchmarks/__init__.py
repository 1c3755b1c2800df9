"""Speed, token and accuracy figures. Run `python -m benchmarks`."""
