"""The smallest real model, for tests marked `real_model`. It is downloaded once, and loaded once a run."""

from foible.config import Settings
from foible.llm.connect import open_model

TINY_MODEL = "local:HuggingFaceTB/SmolLM2-135M-Instruct"


def tiny_model():
    return open_model(Settings(model=TINY_MODEL))
