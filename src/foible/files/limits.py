"""How much a world may ask of the reader. docs/world-format.md states each of these."""

FILE_BYTES = 4 * 2**20
"""Of one YAML file."""
RAW_FILE_BYTES = 64 * 2**20
"""Of any other file, such as a card's picture."""
NESTING = 64
VALUES = 250_000
"""In one file, with each alias counted as all that it stands for."""
EXPANDED_CHARACTERS = 4 * FILE_BYTES
PROTOTYPE_CHAIN = 32
PATH_CHARACTERS = 1024
FOLDER_DEPTH = 64
PROBLEMS_A_FILE = 100
CLONE_SECONDS = 120
