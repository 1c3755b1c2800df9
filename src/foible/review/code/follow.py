"""Follows an import to the line that defines what it names."""

import posixpath
import re
import sys
from collections.abc import Iterable, Iterator

from foible.errors import InputError
from foible.review.code.imports import EVERYTHING, SCRIPTS, Import, imports_of
from foible.review.code.location import folder_of
from foible.review.code.repository import Missing, Repository
from foible.review.code.source import Source
from foible.review.code.syntax import language_of

_SCRIPT_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts")
_PYTHON_ENDINGS = ("/__init__.py", ".py", ".pyi")
_MOST_FILES_VISITED = 200

Target = tuple[str, int | None]
"""A path, and a line if one is known."""


def follow_import(repository: Repository, source: Source, typed: str) -> Target:
    if language_of(source.path) not in ("python", *SCRIPTS):
        raise InputError("imports are followed in Python, JavaScript and TypeScript files")
    imports = imports_of(source)
    trail = _Trail(repository)
    wanted = _name_meant(imports, typed)
    if not wanted and (target := trail.through_stars(source.path, imports, typed)):
        return target
    if wanted := wanted or _module_meant(imports, typed):
        if target := trail.follow(source.path, wanted):
            return target
        raise InputError(f"{source.path} imports {wanted.module}, which is not in this repository")
    names = ", ".join(list(dict.fromkeys(each.alias for each in imports if each.alias))[:20])
    raise InputError(f"{source.path} does not import {typed}" + (f". It imports {names}" if names else ""))


def _name_meant(imports: list[Import], typed: str) -> Import | None:
    """By the name that the file uses, else the name that it had; as typed, else in any letter case."""
    for spell in (str, str.casefold):
        wanted = spell(typed)
        for each in sorted(imports, key=lambda each: spell(each.alias) != wanted):
            if wanted in (spell(each.alias), spell(each.name)):
                return each
    return None


def _module_meant(imports: list[Import], typed: str) -> Import | None:
    for each in imports:
        module = each.module.casefold()
        if typed.casefold() in (module, *re.split(r"[./]", module)[-2:]):
            return Import(each.module)
    return None


class _Trail:
    """One search, which goes on through files that only pass a name along."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._visited: set[tuple[str, str]] = set()

    def follow(self, importer: str, wanted: Import) -> Target | None:
        path = self._module(importer, wanted.module)
        if not wanted.name:
            return (path, None) if path else None
        if path and (target := self._definition(path, wanted.name)):
            return target
        if language_of(importer) == "python":
            dot = "" if wanted.module.endswith(".") else "."
            path = self._module(importer, wanted.module + dot + wanted.name) or path
        return (path, None) if path else None

    def through_stars(self, importer: str, imports: list[Import], name: str) -> Target | None:
        for each in imports:
            path = each.name == EVERYTHING and self._module(importer, each.module)
            if path and (target := self._definition(path, name)):
                return target
        return None

    def _definition(self, path: str, name: str) -> Target | None:
        if (path, name) in self._visited or len(self._visited) > _MOST_FILES_VISITED or not language_of(path):
            return None
        self._visited.add((path, name))
        source = self._repository.source(path)
        if (definition := source.defined(name)) and definition.depth == 0:
            return path, definition.line
        imports = imports_of(source)
        if passed_on := next((each for each in imports if each.alias == name), None):
            return self.follow(path, passed_on)
        if line := _assigned_at(source, name):
            return path, line
        return self.through_stars(path, imports, name)

    def _module(self, importer: str, module: str) -> str | None:
        if language_of(importer) != "python":
            return self._first_file(_script_paths(importer, module))
        if module.partition(".")[0] in sys.stdlib_module_names:
            return self._first_file(module.replace(".", "/") + ending for ending in _PYTHON_ENDINGS)
        return self._first_file(_python_paths(importer, module)) or self._package_elsewhere(module)

    def _first_file(self, paths: Iterable[str]) -> str | None:
        for path in map(posixpath.normpath, paths):
            if not path.startswith(("../", "/")) and (self._repository.root / path).is_file():
                try:
                    return self._repository.find(path)
                except Missing:
                    continue
        return None

    def _package_elsewhere(self, module: str) -> str | None:
        """In a repository of several projects, the one file with this module's whole name."""
        if module.startswith("."):
            return None
        endings = tuple(f"/{module.replace('.', '/')}{ending}" for ending in _PYTHON_ENDINGS[:2])
        found = [
            entry.path
            for entry in self._repository.walk()
            for ending in endings
            if entry.path.endswith(ending) and not entry.withheld
            if not (self._repository.root / entry.path.removesuffix(ending) / "__init__.py").exists()
        ]
        return found[0] if len(found) == 1 else None


def _python_paths(importer: str, module: str) -> Iterator[str]:
    name = module.lstrip(".")
    folder = folder_of(importer)
    if dots := len(module) - len(name):
        bases = [f"./{folder}{'../' * (dots - 1)}"]
    else:
        bases = [base for above in _outwards(folder) for base in (above, f"{above}src/")]
    endings = _PYTHON_ENDINGS if name else _PYTHON_ENDINGS[:1]
    return (base + name.replace(".", "/") + ending for base in bases for ending in endings)


def _script_paths(importer: str, module: str) -> Iterator[str]:
    folder = folder_of(importer)
    if module.startswith("."):
        stems = [folder + module]
    else:  # `@/x` and `~/x` are the usual names for a project's own source folder.
        name = re.sub(r"^[@~]/", "", module)
        bases = [base for above in _outwards(folder) for base in (f"{above}src/", above)]
        stems = [base + name for base in bases] if "/" in module else []
    for stem in stems:
        yield stem
        # TypeScript is imported by the name that it will have once compiled.
        bare = re.sub(r"\.[cm]?jsx?$", "", stem)
        yield from (start + suffix for start in (bare, f"{stem}/index") for suffix in _SCRIPT_SUFFIXES)


def _outwards(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = folder_of(folder[:-1])
    yield ""


def _assigned_at(source: Source, name: str) -> int | None:
    declared = r"(?:export )?(?:(?:const|let|var|type) |(?:module\.)?exports\.)?"
    pattern = (
        r"export default|module\.exports *=" if name == "default" else rf"{declared}{re.escape(name)} *[=:]"
    )
    found = re.search(rf"^(?:{pattern})", source.text, re.MULTILINE)
    return source.text.count("\n", 0, found.start()) + 1 if found else None
