"""Saved copies of a card or a mind, as JSON files named the way fabricatio names them."""

import json
import os
import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from foible.errors import InputError

FORMAT_VERSION = 1
MAX_CHECKPOINT_BYTES = 16 << 20

# Ours count the saves of one second. fabricatio's end in a hash, which says nothing of their order.
_NAME = re.compile(r"(?P<kind>\w+?)_(?P<time>\d{8}_\d{6})_(?:(?P<count>\d+)-)?[0-9a-f]+\.json")


def save(kind: str, data: Mapping[str, Any], path: str | Path) -> Path:
    """Write to a `.json` file, or else to a new file in a folder. Returns the file."""
    path = Path(path).expanduser()
    to_file = path.suffix.lower() == ".json" and not path.is_dir()
    (path.parent if to_file else path).mkdir(parents=True, exist_ok=True)
    file = path if to_file else path / _next_name(kind, path)
    text = json.dumps({"format_version": FORMAT_VERSION, **data}, ensure_ascii=False, indent=1)
    unfinished = file.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        unfinished.write_text(text + "\n", encoding="utf-8")
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
    return file


def load(kind: str, path: str | Path) -> dict[str, Any]:
    """What a file holds, or the latest checkpoint of this kind in a folder."""
    path = Path(path).expanduser()
    file = next(newest_first(kind, path), None) if path.is_dir() else path
    if file is None or not file.is_file():
        raise InputError(f"there is no {kind} checkpoint at {path}")
    if file.stat().st_size > MAX_CHECKPOINT_BYTES:
        raise InputError(f"{file} is larger than 16 MiB")
    try:
        data = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise InputError(f"{file} does not hold a {kind}")
    if str(version := data.pop("format_version", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise InputError(f"{file} has format version {version!r}, which needs a newer foible")
    return data


def newest_first(kind: str, folder: str | Path) -> Iterator[Path]:
    folder = Path(folder).expanduser()
    return (folder / name for *_, name in sorted(_saved(kind, folder), reverse=True))


def _saved(kind: str, folder: Path) -> Iterator[tuple[str, int, int, str]]:
    """(time, count, when written, name) for each checkpoint, so that a later one sorts higher."""
    for name in os.listdir(folder) if folder.is_dir() else ():  # noqa: PTH208
        if (found := _NAME.fullmatch(name)) and found["kind"] == kind:
            written = 0 if found["count"] else (folder / name).stat().st_mtime_ns
            yield found["time"], int(found["count"] or 0), written, name


def _next_name(kind: str, folder: Path) -> str:
    """A name that sorts after every other, even when the clock has been set back."""
    last_time, last_count, *_ = max(_saved(kind, folder), default=("", 0, 0, ""))
    now = time.strftime("%Y%m%d_%H%M%S")
    stamp, count = (now, 1) if now > last_time else (last_time, last_count + 1)
    return f"{kind}_{stamp}_{count:04}-{os.urandom(3).hex()}.json"
