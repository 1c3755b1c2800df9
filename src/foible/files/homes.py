"""Characters whose files are outside the world: named by a `home:`, or by a symbolic link."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from foible.errors import InputError
from foible.files import paths
from foible.files.folders import Folders
from foible.files.github import clone, clone_folder, repository_of
from foible.files.index import Index
from foible.files.problems import Problem, Severity
from foible.files.source import CHARACTER


@dataclass(slots=True)
class Homes:
    mounts: set[str] = field(default_factory=set)
    """The outside files and folders that are part of the world."""
    wanted: set[str] = field(default_factory=set)
    """What to add to `homes` so that the rest would be."""
    problems: list[Problem] = field(default_factory=list)


def find_homes(index: Index, folders: Folders, links: Mapping[str, str], *, fetch: bool) -> Homes:
    """With `fetch`, an allowed repository is cloned if it is not in the cache yet."""
    homes = Homes()
    named = [
        (path, home)
        for path in index.tagged("outside")
        if (entry := index.entry(path))
        for home in entry.outside
    ]
    named += [(link, target) for link, target in links.items() if paths.is_outside(target)]
    for file, home in sorted(named):
        if paths.is_outside(file):
            continue
        severity: Severity = "warning"
        try:
            trouble = _mount(homes, folders, home, fetch)
        except InputError as error:
            severity, trouble = "error", str(error)
        if trouble:
            if index.kind(file) == CHARACTER:
                trouble += " Until then this file stands in for it."
            source = index.source(file)
            line = (
                source.document.line(source.fields.path("home" if source.fields.base else "player"))
                if source
                else 1
            )
            homes.problems.append(Problem(file, line, severity, trouble))
    return homes


def _mount(homes: Homes, folders: Folders, home: str, fetch: bool) -> str:
    """Says why not, when it cannot."""
    in_repository = home.startswith(paths.GITHUB)
    directory = paths.folder(home).rstrip("/") if paths.is_yaml(home) else home
    if in_repository and repository_of(home) in folders.repositories:
        if fetch:
            clone(repository_of(home))
        elif not clone_folder(repository_of(home)).is_dir():
            return f"{repository_of(home)} has not been cloned yet. Play the world once to fetch it."
    elif not folders.allows(home):
        wanted = repository_of(home) if in_repository else os.path.realpath(Path(folders.root, directory))
        homes.wanted.add(wanted)
        cause = f"{home[:200]} is outside the world, so it is not read"
        return f"{cause}. If you trust it, add {wanted[:200]} to `homes`."
    if not Path(folders.locate(home)).exists():
        raise InputError(f"The home {home} does not exist. Correct its path.")
    homes.mounts.add(f"{directory}/" if paths.owns_folder(home) or not paths.is_yaml(home) else home)
    return ""
