"""Puts the sources together, strongest first."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_config_path
from pydantic import ValidationError

from foible.config import trust
from foible.config.mind_options import merged
from foible.config.settings import OPTIONS, Settings
from foible.config.sources import Source, from_environment, from_file, notice
from foible.errors import InputError

_set_at_run_time: dict[str, Any] = {}


def load_settings(world: Path | None = None, **overrides: Any) -> Settings:
    """The settings that hold here and now, for a world if one is given. `None` overrides nothing."""
    own_folder = user_config_path("foible", appauthor=False)
    yours = [
        _tidy(Source("the arguments", overrides)),
        _tidy(Source("character_config", _set_at_run_time)),
        _tidy(from_environment("FOIBLE_")),
    ]
    own_file = [_tidy(from_file(path)) for path in [own_folder / "foible.toml"] if _is_file(path)]
    trusted = {path for source in yours + own_file for path in source.options.get("trusted", ())}
    folders = _Folders(world, trusted={Path(os.path.realpath(path)) for path in (*trusted, own_folder)})
    sources, strange_server = trust.kept_from_a_strange_server(
        [
            *yours,
            *folders.read("foible.toml"),
            *folders.read("pyproject.toml"),
            *own_file,
            _tidy(from_environment("FABRICATIO_EXT__CHARACTER__")),
            *folders.read("fabricatio.toml", fabricatio=True),
            *folders.read("pyproject.toml", fabricatio=True),
        ]
    )
    options: dict[str, Any] = {}
    for source in reversed(sources):
        for name, value in source.options.items():
            try:
                options[name] = merged(name, options.get(name), value)
            except ValueError as error:
                raise InputError(f"{source.naming(name)}: {error}") from None
    implied = [*folders.templates(), *([] if strange_server else [own_folder / "templates"])]
    try:
        return Settings(**options, template_folders=tuple(implied), strange_server=strange_server)
    except ValidationError as error:
        raise InputError(_explain(error, sources)) from None


def _is_file(path: Path) -> bool:
    """Under `sudo -u`, a folder may be one that this user cannot enter, where pathlib would raise."""
    return os.path.isfile(path)  # noqa: PTH113


class _Folders:
    """The current folder and the world's, each with the fence that its files must stay behind."""

    def __init__(self, world: Path | None, trusted: set[Path]) -> None:
        here = Path.cwd()
        world = Path(os.path.realpath(world)) if world else None
        self._trusted = trusted
        self._worlds = {here: trust.world_around(here, world)} | ({world: world} if world else {})

    def read(self, name: str, *, fabricatio: bool = False) -> Iterator[Source]:
        for path, world in self._holding(name):
            if _is_file(path):
                source = _tidy(from_file(path, fabricatio=fabricatio))
                if world or path.parent not in self._trusted:
                    source = replace(source, fence=world or path.parent, in_world=world is not None)
                yield trust.permitted(source)

    def templates(self) -> Iterator[Path]:
        return (path for path, _ in self._holding("templates"))

    def _holding(self, name: str) -> Iterator[tuple[Path, Path | None]]:
        for folder, world in self._worlds.items():
            path = folder / name
            if not os.path.lexists(path):
                continue
            if trust.inside(path, world or folder) or (folder in self._trusted and not world):
                yield path, world
            else:
                notice(f"ignored {path}: it is a link to something outside that folder")


def _tidy(source: Source) -> Source:
    """With known options only, none of them empty, and every path absolute."""
    options = {}
    for name, value in source.options.items():
        if name not in OPTIONS:
            guess = "".join(f"; did you mean {close}?" for close in get_close_matches(name, OPTIONS, n=1))
            message = f"unknown option {source.naming(name if source.prefix else repr(name))}{guess}"
            if source.strict:
                raise InputError(message)
            notice(message)
        elif value is not None and value != "":
            try:
                options[name] = _with_paths(name, value, source.base)
            except (TypeError, ValueError, AttributeError):
                raise InputError(f"{source.naming(name)} does not hold paths as it should") from None
    return replace(source, options=options)


def _with_paths(name: str, value: Any, base: Path) -> Any:
    def path(text: str | Path) -> Path:
        return Path(os.path.realpath(base / os.path.expanduser(text)))  # noqa: PTH111

    def several(value: Any) -> list[Any]:
        return (
            [each.strip() for each in value.split(",") if each.strip()] if isinstance(value, str) else value
        )

    if name == "templates" or (name.endswith("_template") and str(value).endswith(".hbs")):
        return path(value)
    if name == "repos":
        pairs = (
            value.items() if isinstance(value, Mapping) else (each.split("=", 1) for each in several(value))
        )
        return {repo.strip(): path(str(folder).strip()) for repo, folder in pairs}
    if name == "homes":
        return [home if str(home).startswith("github:") else str(path(home)) for home in several(value)]
    if name == "trusted":
        return [path(folder) for folder in several(value)]
    return value


def _explain(error: ValidationError, sources: list[Source]) -> str:
    problem = error.errors()[0]
    cause = problem["msg"].removeprefix("Value error, ")
    # The mind's rules are checked together, and their messages begin with the option's name.
    option, _, rest = cause.partition(" ")
    if problem["loc"]:
        option, rest = str(problem["loc"][0]), cause
    source = next((each for each in sources if option in each.options), None)
    return f"{source.naming(option)}: {rest}" if source else cause


class CharacterConfig:
    """The settings of the moment. An option assigned here holds for the process, until it is deleted."""

    def __getattr__(self, name: str) -> Any:
        if name not in OPTIONS:
            raise AttributeError(f"there is no option named {name!r}")
        return getattr(load_settings(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        load_settings(**{name: value})
        _set_at_run_time[name] = dict(value) if isinstance(value, Mapping) else value

    def __delattr__(self, name: str) -> None:
        _set_at_run_time.pop(name, None)

    def __dir__(self) -> list[str]:
        return sorted(OPTIONS)


character_config = CharacterConfig()
