"""The model that foible downloads and runs by itself."""
