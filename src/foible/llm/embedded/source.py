"""What the text after `local:` names, and where its GGUF file is kept."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from foible.errors import InputError

DEFAULT_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_AT_THE_HUB = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:[/:](?P<file>[\w./-]+))?", re.ASCII)


@dataclass(frozen=True)
class Source:
    name: str
    gguf: Path
    """The file to run, which may have yet to be made."""
    folder: Path | None = None
    """Safetensors on this machine."""
    repository: str = ""
    file: str = ""
    """A part of the name of the GGUF file wanted from the repository."""


def find_source(text: str) -> Source:
    name = text.strip() or DEFAULT_REPOSITORY
    cache = user_cache_path("foible", appauthor=False) / "models"
    # Checked first, so that no file in the current folder can stand in for a model that you already use.
    if at_hub := _AT_THE_HUB.fullmatch(name):
        kept = cache / f"{re.sub('[/:]', '--', name).removesuffix('.gguf')}.gguf"
        hub = Source(name, kept, repository=at_hub["repository"], file=at_hub["file"] or "")
        if name == DEFAULT_REPOSITORY or kept.is_file():
            return hub
    path = Path(name).expanduser().absolute()
    if path.is_file():
        return Source(name, path)
    if weights := sorted(path.glob("*.safetensors")):
        versions = [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in weights]
        digest = hashlib.sha256(repr(versions).encode()).hexdigest()[:12]
        return Source(name, cache / f"{path.name}-{digest}.gguf", folder=path)
    if at_hub and not path.exists() and not hub.repository.endswith(".gguf"):
        return hub
    raise InputError(f"local:{name} is no GGUF file, folder of safetensors or hub repository (owner/name)")
