"""Downloads from the Hugging Face hub, going on from wherever the last try stopped."""

import hashlib
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import httpx2
from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status, http_stream_backoff  # type: ignore[attr-defined]

from foible.errors import InputError, ModelError
from foible.llm.faults import one_line

_PREFERRED = ("q4_0", "q4_k_m", "q5_k_m", "q8_0")
_NO_WHOLE_MODEL = re.compile(r"mmproj|-\d{5}-of-\d{5}")
_SHA256 = re.compile("[0-9a-f]{64}")
_PATIENCE = 60
_TRIES_WITHOUT_PROGRESS = 3


@dataclass(frozen=True)
class HubFile:
    url: str
    name: str
    size: int
    version: str
    """The SHA-256 of a large file's content."""


@contextmanager
def reaching_for(repository: str) -> Iterator[None]:
    """Turns the hub's failures into one line."""
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status in (401, 403, 404):
            raise InputError(
                f"the hub has no model {repository}, or it needs HF_TOKEN to be set (HTTP {status})"
            ) from error
        raise ModelError(f"the hub failed to send {repository} (HTTP {status}); try again") from error
    except (httpx2.HTTPError, OfflineModeIsEnabled, ImportError) as error:
        # A SOCKS proxy needs a package of its own, hence the ImportError.
        cause = f"{repository} could not be downloaded ({str(error) or type(error).__name__})"
        raise ModelError(f"{one_line(cause, None)}; run again to go on, or name another model") from error


def list_files(repository: str) -> list[str]:
    return [file.rfilename for file in HfApi().model_info(repository, timeout=_PATIENCE).siblings or ()]


def choose_gguf(names: Iterable[str], wanted: str) -> str | None:
    """The one that reads prompts fastest on a CPU, among those whose name holds `wanted`."""

    def rank(name: str) -> tuple[int, int]:
        place = next((at for at, kind in enumerate(_PREFERRED) if kind in name.lower()), len(_PREFERRED))
        return place, len(name)

    whole = (name for name in names if name.endswith(".gguf") and not _NO_WHOLE_MODEL.search(name))
    return min((name for name in whole if wanted.lower() in name.lower()), key=rank, default=None)


def describe(repository: str, name: str) -> HubFile:
    url = hf_hub_url(repository, name)
    found = get_hf_file_metadata(url, timeout=_PATIENCE)
    return HubFile(url, PurePosixPath(name).name, found.size or 0, found.etag or "")


def partial_path(file: HubFile, folder: Path) -> Path:
    """Named by version, so that a file which changed at the hub is not joined to its old beginning."""
    return folder / f"{hashlib.sha256(f'{file.name} {file.version}'.encode()).hexdigest()[:16]}.part"


def download(file: HubFile, folder: Path, progress: Callable[[int], None]) -> Path:
    """The file is whole and checked by the time it has its own name."""
    whole, partial = folder / file.name, partial_path(file, folder)
    if whole.is_file() and whole.stat().st_size == file.size:
        return whole
    with partial.open("a+b") as kept:
        failures = 0
        while (before := kept.tell()) < file.size:
            try:
                _fetch_rest(file, kept, progress)
            except httpx2.TransportError:
                if failures >= _TRIES_WITHOUT_PROGRESS:
                    raise
            failures = 0 if kept.tell() > before else failures + 1
            if failures > _TRIES_WITHOUT_PROGRESS:
                break
        intact = kept.tell() == file.size and _has_its_digest(file, kept)
    if not intact:
        partial.unlink()
        raise ModelError(f"{file.name} arrived damaged; run again to download it anew")
    return partial.replace(whole)


def _fetch_rest(file: HubFile, kept: io.BufferedRandom, progress: Callable[[int], None]) -> None:
    # `hf_hub_download` starts from nothing after an interruption.
    headers = build_hf_headers() | ({"Range": f"bytes={kept.tell()}-"} if kept.tell() else {})
    with http_stream_backoff("GET", file.url, headers=headers, timeout=_PATIENCE, max_retries=0) as response:
        hf_raise_for_status(response)
        if response.status_code != 206:
            kept.seek(0)
            kept.truncate()
        for received in response.iter_bytes():
            kept.write(received)
            progress(kept.tell())


def _has_its_digest(file: HubFile, kept: io.BufferedRandom) -> bool:
    kept.seek(0)
    return (
        not _SHA256.fullmatch(file.version) or hashlib.file_digest(kept, "sha256").hexdigest() == file.version
    )
