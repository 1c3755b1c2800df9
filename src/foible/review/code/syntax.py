"""The languages that are read as more than lines, and their tree-sitter grammars."""

import posixpath
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query, Tree

_SUFFIXES = {
    "python": ".py .pyi .pyw",
    "javascript": ".js .jsx .mjs .cjs",
    "typescript": ".ts .mts .cts",
    "tsx": ".tsx",
    "go": ".go",
    "rust": ".rs",
}
_LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
# Each step to a sibling costs the depth of the node.
_DEEPEST_MATCH = 100


def language_of(path: str) -> str:
    """Empty for a file that is read by line only."""
    return _LANGUAGES.get(posixpath.splitext(path)[1].lower(), "")


def matches(language: str, query: str, text: str) -> Iterator[dict[str, "Node"]]:
    """Each match of a tree-sitter query, as its captures by name."""
    from tree_sitter import QueryCursor

    cursor = QueryCursor(_compiled(language, query))
    cursor.set_max_start_depth(_DEEPEST_MATCH)
    for _, captures in cursor.matches(_parsed(language, text).root_node):
        yield {name: nodes[0] for name, nodes in captures.items()}


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode() if node else ""


@lru_cache(maxsize=4)
def _parsed(language: str, text: str) -> "Tree":
    from tree_sitter import Parser

    return Parser(_grammar(language)).parse(text.encode())


@cache
def _compiled(language: str, query: str) -> "Query":
    from tree_sitter import Query

    return Query(_grammar(language), query)


@cache
def _grammar(language: str) -> "Language":
    from tree_sitter import Language

    if language in ("typescript", "tsx"):
        return Language(getattr(import_module("tree_sitter_typescript"), f"language_{language}")())
    return Language(import_module(f"tree_sitter_{language}").language())
