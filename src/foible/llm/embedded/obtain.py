"""Makes a model's GGUF file on the first run, and leaves nothing else behind."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from foible.errors import InputError, ModelError
from foible.llm.embedded import hub
from foible.llm.embedded.convert import DESCRIPTIONS, check_convertible, convert
from foible.llm.embedded.progress import Progress, size_in_words
from foible.llm.embedded.source import Source
from foible.llm.model import Status

_ROOM_TO_CONVERT_IN = 1.6


def obtain(source: Source, progress: Progress) -> None:
    """The file appears in one step, so one that exists is whole. Other processes wait their turn."""
    work = source.gguf.with_suffix(".work")
    source.gguf.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(source.gguf.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        waiting = f"Waiting for another foible, which is getting {source.name}."
        progress.announce(waiting)
        progress.update(Status("downloading", waiting))
        lock.acquire()
    try:
        if not source.gguf.is_file():
            work.mkdir(exist_ok=True)
            _publish(_make(source, work, progress), source.gguf)
        shutil.rmtree(work, ignore_errors=True)
    except InputError:
        if not any(work.glob("*.part")):
            shutil.rmtree(work, ignore_errors=True)
        raise
    finally:
        lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _make(source: Source, work: Path, progress: Progress) -> Path:
    if source.folder:
        check_convertible(source.folder, source.name)
        progress.announce(f"Converting {source.name}, once. It is kept in {source.gguf.parent}.")
        return _convert(source, source.folder, work, progress)
    with hub.reaching_for(source.repository):
        names = hub.list_files(source.repository)
        if chosen := hub.choose_gguf(names, source.file):
            return _download(source, [chosen], work, progress)[0]
        weights = [name for name in names if name.endswith(".safetensors") and "/" not in name]
        if source.file or not weights:
            raise InputError(f"{source.name} names no GGUF in one file, and no safetensors to convert")
        for name in set(DESCRIPTIONS).intersection(names):
            hub.download(hub.describe(source.repository, name), work, lambda _: None)
        check_convertible(work, source.name)
        _download(source, weights, work, progress)
    return _convert(source, work, work, progress)


def _download(source: Source, names: list[str], work: Path, progress: Progress) -> list[Path]:
    files = [hub.describe(source.repository, name) for name in names]
    total = sum(file.size for file in files)
    converts = not names[0].endswith(".gguf")
    needed = int(total * (_ROOM_TO_CONVERT_IN if converts else 1))
    if shutil.disk_usage(work).free + sum(path.stat().st_size for path in work.iterdir()) < needed:
        raise ModelError(f"{source.name} needs {size_in_words(needed)} of free disk in {work.parent}")
    message = f"Downloading {source.name} ({size_in_words(total)}) from the Hugging Face hub, once."
    outcome = "It is converted to a smaller file, which alone is kept" if converts else "It is kept"
    progress.announce(f"{message}\n{outcome} in {work.parent}. If stopped, the download goes on next time.")
    paths: list[Path] = []
    earlier = 0

    def show(done: int) -> None:
        progress.update(Status("downloading", message, earlier + done, total))

    for file in files:
        paths.append(hub.download(file, work, show))
        earlier += file.size
    return paths


def _convert(source: Source, folder: Path, work: Path, progress: Progress) -> Path:
    def show(done: int, total: int) -> None:
        progress.update(Status("converting", f"Converting {source.name}.", done, total))

    convert(folder, work / "converted", show)
    return work / "converted"


def _publish(made: Path, target: Path) -> None:
    with made.open("r+b") as file:
        os.fsync(file.fileno())
    made.replace(target)
