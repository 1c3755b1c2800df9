"""Parses YAML 1.2 into plain data, keeping where each value stands in the text."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

from foible.errors import InputError
from foible.files import limits

BLOCK, FLOW, ALIAS = "block", "flow", "alias"

_WORDS: dict[str, object] = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(
    r"[-+]?(?:(0|[1-9][0-9]{0,17})|(?:[0-9]{1,18}\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?)"
)
_ANCHOR = re.compile(r"(?:&[\w-]+(?:\s|#.*)*+)?")
_KEEPS_BLANK_LINES = re.compile(r"[|>][0-9]?\+")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_LINE_BREAK = re.compile(r"\r\n?|\n")


class Unreadable(InputError):
    """A file that cannot be read: where, why, and what to do about it."""

    def __init__(self, line: int, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}. {remedy}.")
        self.line = line


class Node:
    """A value and its span. `style` is a scalar's quote or indicator, or BLOCK, FLOW or ALIAS."""

    __slots__ = ("column", "end", "items", "keys", "start", "style", "value")

    def __init__(self, value: Any, start: int, end: int, column: int, style: str) -> None:
        self.value = value
        self.start = start
        self.end = end
        self.column = column
        self.style = style
        self.keys: list[Node] = _NONE
        self.items: list[Node] = _NONE

    def child(self, step: str | int) -> "Node | None":
        """Of two equal keys, the last counts."""
        if isinstance(step, int):
            return self.items[step] if step < len(self.items) else None
        for index in range(len(self.keys) - 1, -1, -1):
            if self.keys[index].value == step:
                return self.items[index]
        return None

    def leaves(self) -> Iterator["Node"]:
        """The scalars and aliases under it, keys included, in the order of the text."""
        if self.style not in (BLOCK, FLOW):
            yield self
        for index, item in enumerate(self.items):
            if self.keys:
                yield from self.keys[index].leaves()
            yield from item.leaves()


_NONE: list[Node] = []


@dataclass(slots=True)
class Tree:
    root: Node
    anchored: bool = False
    duplicates: list[Node] = field(default_factory=list)
    """Keys that repeat an earlier one."""
    second_document: int | None = None
    """Where one begins. It is kept, and not read."""


def line_at(text: str, index: int) -> int:
    return bisect_left(_line_breaks(text), index) + 1


@lru_cache(maxsize=1)
def _line_breaks(text: str) -> list[int]:
    """Kept, since a file with many findings is asked for many lines."""
    return [found.start() for found in _LINE_BREAK.finditer(text)]


def parse(text: str) -> Tree:
    try:
        return _build(text)
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text) from None
    except yaml.YAMLError:
        found = _UNPRINTABLE.search(text)
        line = line_at(text, found.start()) if found else 1
        raise Unreadable(line, "This line holds a control character", "Delete it") from None


def _build(text: str) -> Tree:
    # PyYAML's own composer recurses in C without a limit, and expands no alias to count it.
    next_event: Any = yaml.CBaseLoader(text).get_event
    top = parent = Node([], 0, 0, 0, BLOCK)
    top.items = []
    tree = Tree(Node(None, len(text), len(text), 0, ""))
    opened: list[tuple[Node, str | None, int, int]] = []
    anchors: dict[str, tuple[Node, int, int, int]] = {}
    values = characters = 0
    wants_key = False
    while True:
        event = next_event()
        kind = type(event)
        if kind is yaml.ScalarEvent:
            mark, value, style = event.start_mark, event.value, event.style or ""
            node = Node(value, mark.index, event.end_mark.index, mark.column, style)
            values += 1
            characters += len(value)
            if not style:
                if not wants_key and event.tag != "tag:yaml.org,2002:str":
                    node.value = _resolve(value)
            elif style in "|>":
                node.end = _end_of_block_text(text, node)
            if event.anchor:
                anchors[event.anchor] = (node, 1, len(value), 0)
                if node.value is None:
                    node.start = node.end
                elif not wants_key:
                    _skip_anchor(text, node)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            wants_key = kind is yaml.MappingStartEvent
            mark, style = event.start_mark, FLOW if event.flow_style else BLOCK
            node = Node({} if wants_key else [], mark.index, mark.index, mark.column, style)
            node.items = []
            if wants_key:
                node.keys = []
            if event.anchor:
                _skip_anchor(text, node)
            opened.append((parent, event.anchor, values, characters))
            parent = node
            values += 1
            if len(opened) > limits.NESTING:
                raise _too_deep(mark.line)
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node = parent
            node.end = event.end_mark.index if node.style is FLOW else node.items[-1].end
            if node.keys:
                _fill_mapping(node, text, tree)
            elif node.items:
                node.value = [item.value for item in node.items]
            parent, anchor, values_before, characters_before = opened.pop()
            if anchor:
                anchors[anchor] = (node, values - values_before, characters - characters_before, -1)
        elif kind is yaml.AliasEvent:
            mark = event.start_mark
            if event.anchor not in anchors:
                cause = f"`*{event.anchor[:40]}` refers to no anchor that is complete before it"
                raise Unreadable(mark.line + 1, cause, "Put text that starts with * in quotes")
            target, count, length, depth = anchors[event.anchor]
            if depth < 0:
                depth = _depth(target.value)
                anchors[event.anchor] = (target, count, length, depth)
            if len(opened) + depth > limits.NESTING:
                raise _too_deep(mark.line)
            node = Node(target.value, mark.index, event.end_mark.index, mark.column, ALIAS)
            values += count
            characters += length
        elif kind is yaml.StreamEndEvent:
            break
        elif kind is yaml.DocumentStartEvent and top.items and top.items[-1].value is not None:
            if getattr(next_event(), "value", None) != "":
                tree.second_document = event.start_mark.index
            break
        else:
            continue
        if values > limits.VALUES or characters > limits.EXPANDED_CHARACTERS:
            cause = (
                f"With its aliases expanded, the file passes the limit of {limits.VALUES:,} values"
                f" or {limits.EXPANDED_CHARACTERS // 2**20} MB"
            )
            raise Unreadable(event.start_mark.line + 1, cause, "Split it, or use fewer aliases")
        keys = parent.keys
        if keys is not _NONE and len(keys) == len(parent.items):
            keys.append(node)
            wants_key = False
        else:
            parent.items.append(node)
            wants_key = keys is not _NONE
    tree.anchored = bool(anchors)
    if top.items:
        tree.root = top.items[-1]
    return tree


def _resolve(plain: str) -> object:
    """As YAML 1.2 does: `no`, `4:3` and dates stay text."""
    if plain in _WORDS:
        return _WORDS[plain]
    if plain[0] <= "9" and (number := _NUMBER.fullmatch(plain)):
        return int(plain) if number[1] else float(plain)
    return plain


def _fill_mapping(node: Node, text: str, tree: Tree) -> None:
    mapping = node.value
    for key, item in zip(node.keys, node.items, strict=True):
        if type(key.value) is not str:
            key.value = text[key.start : key.end]
        if key.value in mapping:
            tree.duplicates.append(key)
        mapping[key.value] = item.value
    if "<<" in mapping:
        merged = mapping["<<"] if isinstance(mapping["<<"], list) else [mapping["<<"]]
        if all(isinstance(other, dict) for other in merged):
            del mapping["<<"]
            for other in merged:
                mapping.update({key: value for key, value in other.items() if key not in mapping})


def _end_of_block_text(text: str, node: Node) -> int:
    """The parser's mark runs on over blank lines, which belong to the value only under `|+`."""
    span = text[node.start : node.end]
    if _KEEPS_BLANK_LINES.match(span):
        return node.start + len(span.rstrip(" ").removesuffix("\n").removesuffix("\r"))
    return node.start + len(span.rstrip(" \r\n"))


def _skip_anchor(text: str, node: Node) -> None:
    """An edit replaces the value and leaves its anchor."""
    if anchor := _ANCHOR.match(text, node.start):
        node.start = anchor.end()
        node.column = node.start - text.rfind("\n", 0, node.start) - 1


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _too_deep(line: int) -> Unreadable:
    return Unreadable(line + 1, f"Values nest past the limit of {limits.NESTING} levels", "Flatten them")


def _explain(error: yaml.MarkedYAMLError, text: str) -> Unreadable:
    problem, context = error.problem or "", error.context or ""
    if "nesting" in problem:
        return _too_deep(error.problem_mark.line if error.problem_mark else 0)
    unfinished = any(word in context for word in ("quoted scalar", "simple key", "flow"))
    mark = (error.context_mark if unfinished else None) or error.problem_mark
    index = min(mark.index, len(text) - 1) if mark else 0
    before = text[text.rfind("\n", 0, index) + 1 : index].rstrip()
    if text[index : index + 1] == "\t" or "tab" in problem:
        remedy = "Indent with spaces, not tabs"
    elif text.startswith("```", index):
        remedy = "Delete the Markdown fence around the YAML"
    elif "\xa0" in "".join(text[:index].splitlines()[-2:]):
        remedy = "Replace the no-break space, on this line or the one above, with a plain space"
    elif "quoted scalar" in context:
        remedy = "Close the quote, and write a backslash inside double quotes twice"
    elif "simple key" in context:
        remedy = "Put a colon and a space after the key"
    elif "flow" in context:
        remedy = "Close the bracket, and put items that hold punctuation in quotes"
    elif before.endswith(('"', "'", "]", "}")):
        remedy = "Text follows a closing quote or bracket: put the whole value in one pair of quotes"
    elif "mapping values" in problem:
        remedy = "Put a value that holds a colon in quotes, or mend the line's indentation"
    elif before or "token" in problem or "alias" in context:
        remedy = "Put the value in quotes"
    else:
        remedy = "Indent the line like the others of its block"
    return Unreadable(line_at(text, index), f"Not valid YAML: {problem}", remedy)
