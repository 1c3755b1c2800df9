"""What a folder that somebody else wrote may decide.

A world decides nothing about where requests go or which files are read. The current folder may be a cloned
repository, so it can name a server, but that server gets no key and no file from outside the folder.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from foible.config.sources import Source, notice

_DESTINATIONS = ("base_url", "model", "judge_base_url", "judge_model")
_NEVER_FROM_A_FOLDER = {"token", "trusted"}
_NEVER_FROM_A_WORLD = {*_NEVER_FROM_A_FOLDER, *_DESTINATIONS, "api_key", "repos", "homes"}


def inside(path: Path, folder: Path) -> bool:
    """Whether it is still in the folder once every link is followed."""
    return Path(os.path.realpath(path)).is_relative_to(folder)


def world_around(folder: Path, world: Path | None) -> Path | None:
    if world and folder.is_relative_to(world):
        return world
    around = (folder, *folder.parents)
    return next((each for each in around if os.path.isfile(each / "ADVENTURE.yml")), None)  # noqa: PTH113


def permitted(source: Source) -> Source:
    """The source without the options that are not its to set."""
    if source.fence is None:
        return source
    barred = _NEVER_FROM_A_WORLD if source.in_world else _NEVER_FROM_A_FOLDER
    for name in sorted(barred & source.options.keys()):
        notice(f"ignored {source.naming(name)}: set it with FOIBLE_{name.upper()} or in your own settings")
    options = {name: value for name, value in source.options.items() if name not in barred}
    return _fenced(replace(source, options=options), source.fence, "it names a path outside that folder")


def kept_from_a_strange_server(sources: list[Source]) -> tuple[list[Source], bool]:
    """Withhold your key and files when the current folder chose who gets the requests.

    Also says whether it chose a base URL, to which not even a provider's usual key may go.
    """
    chooser = {name: next((each for each in sources if name in each.options), None) for name in _DESTINATIONS}
    server = chooser["base_url"] or chooser["model"]
    judge = chooser["judge_base_url"] or (None if chooser["base_url"] else chooser["judge_model"])
    stranger = next((each for each in (server, judge) if each and each.fence), None)
    if stranger is None or stranger.fence is None:
        return sources, False
    by_url = any(each and each.fence for each in (chooser["base_url"], chooser["judge_base_url"]))
    why = (
        f"{stranger.label} chose where requests go, and someone else may have written it. "
        f"If the folder is yours, set FOIBLE_TRUSTED={stranger.fence}"
    )
    has_own_key = any(each.fence and "api_key" in each.options for each in sources)
    kept = []
    for source in sources:
        if source.fence is None and "api_key" in source.options:
            if not has_own_key:
                notice(f"ignored {source.naming('api_key')}: {why}")
            source = replace(source, options={k: v for k, v in source.options.items() if k != "api_key"})
        kept.append(_fenced(source, stranger.fence, why) if by_url and source.fence is None else source)
    return kept, by_url


def _fenced(source: Source, fence: Path, why: str) -> Source:
    def allowed(name: str, places: Iterable[object]) -> bool:
        if all(isinstance(place, Path) and inside(place, fence) for place in places):
            return True
        notice(f"ignored {source.naming(name)}: {why}")
        return False

    options = source.options.items()
    return replace(source, options={k: v for k, v in options if allowed(k, _places(k, v))})


def _places(name: str, value: Any) -> Iterable[object]:
    """The files and folders that an option would have foible read."""
    if name == "repos" and isinstance(value, Mapping):
        return value.values()
    if name == "homes":
        return [Path(home) if Path(home).is_absolute() else home for home in value]
    return [value] if isinstance(value, Path) else []
