"""Finds the smallest changes to a YAML text that make it say something else."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from foible.files.emit import block, flow_entry, inline, is_block
from foible.files.nodes import BLOCK, FLOW, Node

Step = str | int
Patch = tuple[int, int, str]
"""What to put in place of the text from one index to another."""

ENGINE_MARK = "#~ "
"""Begins a comment that the engine wrote, and may replace. It ends at the next `#`."""

ENGINE_COMMENT = re.compile(r"(?<![ \t])[ \t]*+#~(?: ++[^#\s]++)+")
_COMMENT = re.compile(r"#[^\r\n]*")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_WHOLE_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_INDENTED_COMMENT = re.compile(r"([ \t]*)#[^\r\n]*(?:\r\n?|\n)")
_TO_INDICATOR = re.compile(r"(?:\s|#[^\r\n]*)*+([-:,])(?:[ \t]+&[\w-]+)?")


def comment_spans(text: str, node: Node | None, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Each comment between two indexes. A `#` inside one of the node's scalars begins none."""
    if text.find("#", start, end) < 0:
        return
    for leaf in node.leaves() if node else ():
        # A comment may follow the `|` that opens a block of text.
        opens = _end(_REST_OF_LINE, text, leaf.start) if leaf.style in ("|", ">") else leaf.start
        yield from (comment.span() for comment in _COMMENT.finditer(text, start, min(opens, end)))
        start = max(start, opens, leaf.end)
    yield from (comment.span() for comment in _COMMENT.finditer(text, start, end))


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


class Splicer:
    """Collects patches to `text`, which ends in a line break."""

    def __init__(self, text: str, newline: str) -> None:
        self.text = text
        self.newline = newline
        self.patches: list[Patch] = []

    def result(self, start: int, end: int) -> str:
        pieces = []
        for begins, ends, replacement in sorted(self.patches, key=lambda patch: patch[:2]):
            pieces += [self.text[start:begins], replacement]
            start = ends
        return "".join(pieces) + self.text[start:end]

    def change_root(self, root: Node, value: dict[str, Any]) -> None:
        if root.value == value or self._change_inside(root, value, flow=False):
            return
        if root.style is FLOW:
            self.patches.append((root.start, root.end, inline(value)))
        else:
            at = root.start if root.start == root.end else len(self.text)
            self.patches.append((at, at, self._lines(block(value, 0))))

    def remark(self, root: Node, path: Sequence[Step], words: str) -> None:
        """Put the engine's comment beside a value, in place of its last one there."""
        node: Node | None = root
        for step in path:
            if node and node.style is BLOCK:
                node = node.child(step)
        if node is None or node.style in (BLOCK, "|", ">"):
            return
        end = _end(_REST_OF_LINE, self.text, node.end)
        if any(
            begins <= end and ends >= node.end and begins != node.start for begins, ends, _ in self.patches
        ):
            return  # The line is being rewritten. The next pass will find it.
        old = self.text[node.end : end]
        new = ENGINE_COMMENT.sub("", old) + (f"  {ENGINE_MARK}{words}" if words else "")
        if new != old:
            self.patches.append((node.end, end, new))

    def _change(self, parent: Node, index: int, value: Any, flow: bool) -> None:
        node = parent.items[index]
        if node.value == value or self._change_inside(node, value, flow):
            return
        one_line = (
            node.style not in (BLOCK, "|", ">") and _end(_REST_OF_LINE, self.text, node.start) >= node.end
        )
        if flow:
            self._replace_in_flow(parent, index, value)
        elif one_line and node.start < node.end and not is_block(value):
            self.patches.append((node.start, node.end, inline(value, quote=node.style)))
        else:
            self._replace_in_block(parent, index, value)

    def _change_inside(self, node: Node, value: Any, flow: bool) -> bool:
        """Change a collection entry by entry. False when it must be replaced whole."""
        if not node.items or not value or type(value) is not type(node.value):
            return False
        kept, added = _match_keys(node, value) if node.keys else _match_items(node.value, value)
        if node.style is FLOW:
            if not kept or self.text[node.start] not in "[{":  # `[a: 1]` holds a mapping with no braces.
                return False
        else:
            first = self._entry_start(node, 0)
            if (0 not in kept or -1 in added) and self.text[first - node.column : first].strip(" "):
                return False  # Its first entry shares a line with its parent's dash.
        # Of two insertions at one place, the inner one must come first.
        for index, item in kept.items():
            self._change(node, index, item, flow or node.style is FLOW)
        (self._resize_flow if node.style is FLOW else self._resize_block)(node, kept, added)
        return True

    def _resize_block(self, node: Node, kept: dict[int, Any], added: dict[int, Any]) -> None:
        for after, entries in added.items():
            at = self.entry_end(node, after) if after >= 0 else self._entry_start(node, 0) - node.column
            self.patches.append((at, at, self._lines(block(entries, node.column))))
        if len(kept) == len(node.items):
            return
        for index, item in enumerate(node.items):
            if index not in kept:
                start, end = self._entry_start(node, index) - node.column, self.entry_end(node, index)
                after_key = node.keys[index].end if node.keys else start
                # Under a block of text, a comment that is indented deeper would join the text.
                under_text = any(
                    leaf.style in ("|", ">") for i in range(index) for leaf in node.items[i].leaves()
                )
                comments = self._comments(item, after_key, end, node.column, realign=under_text)
                self.patches.append((start, end, self._lines(comments)))

    def _resize_flow(self, node: Node, kept: dict[int, Any], added: dict[int, Any]) -> None:
        first, last = min(kept), max(kept)
        starts = [entry.start for entry in node.keys or node.items]
        for index, item in enumerate(node.items):
            if index in kept:
                continue
            # An entry takes the comma after it, or the one before it when it comes last.
            left = index if index < last else index - 1
            gap = (node.items[left].end, starts[left + 1])
            if "#" in self.text[gap[0] : gap[1]] and (comma := _TO_INDICATOR.match(self.text, gap[0])):
                gap = comma.span(1)
            self.patches += [(*gap, ""), (starts[index], item.end, self._comments_in_flow(item))]
        for after, entries in sorted(added.items()):
            words = (
                [flow_entry(*entry) for entry in entries.items()] if node.keys else [inline(entries)[1:-1]]
            )
            if after < first:
                self.patches.append((starts[first], starts[first], ", ".join(words) + ", "))
            else:
                at = node.items[max(index for index in kept if index <= after)].end
                self.patches.append((at, at, ", " + ", ".join(words)))

    def _replace_in_flow(self, parent: Node, index: int, value: Any) -> None:
        node = parent.items[index]
        words = inline(value, flow=True, quote=node.style) + self._comments_in_flow(node)
        if node.start == node.end and parent.keys:
            self.patches.append((parent.keys[index].end, node.end, f": {words}"))
        else:
            self.patches.append((node.start, node.end, words))

    def _replace_in_block(self, parent: Node, index: int, value: Any) -> None:
        node = parent.items[index]
        after = parent.keys[index].end if parent.keys else self._entry_start(parent, index)
        start = _end(_TO_INDICATOR, self.text, after)
        end = _end(_REST_OF_LINE, self.text, max(start, node.end))
        if not is_block(value):
            lines = [" " + inline(value, quote=node.style)]
        elif parent.keys or "&" in self.text[after:start]:
            lines = ["", *block(value, parent.column + 2)]
        else:
            lines = block(value, parent.column + 2)
            lines[0] = " " + lines[0].lstrip()
        first_line_end = _end(_REST_OF_LINE, self.text, start)
        for begins, ends in comment_spans(self.text, node, start, first_line_end):
            spaces = len(self.text[start:begins]) - len(self.text[start:begins].rstrip(" \t"))
            lines[0] += ENGINE_COMMENT.sub("", self.text[begins - spaces : ends])
        lines += self._comments(node, first_line_end, end, parent.column + 2, realign=False)
        self.patches.append((start, end, self.newline.join(lines)))

    def _entry_start(self, node: Node, index: int) -> int:
        """Where its key or its dash stands."""
        if node.keys:
            return node.keys[index].start
        dash = _TO_INDICATOR.match(self.text, node.items[index - 1].end if index else node.start)
        return dash.start(1) if dash else node.start

    def entry_end(self, node: Node, index: int) -> int:
        """After its last line, and after the comments that continue it on deeper lines."""
        end = _end(_WHOLE_LINE, self.text, node.items[index].end)
        while (comment := _INDENTED_COMMENT.match(self.text, end)) and len(comment[1]) > node.column:
            end = comment.end()
        return end

    def _comments(self, node: Node, start: int, end: int, indent: int, *, realign: bool) -> list[str]:
        """The author's comments in a span that is about to go, each as a line of its own."""
        lines = []
        for begins, ends in comment_spans(self.text, node, start, end):
            margin = self.text[self.text.rfind("\n", 0, begins) + 1 : begins]
            comment = self.text[begins:ends]
            if margin.strip():
                comment = ENGINE_COMMENT.sub("", comment).lstrip()
            if comment:
                lines.append((" " * indent if realign or margin.strip() else margin) + comment)
        return lines

    def _comments_in_flow(self, node: Node) -> str:
        spans = comment_spans(self.text, node, node.start, node.end)
        return "".join(
            f" {self.text[begins:ends]}{self.newline}{' ' * node.column}" for begins, ends in spans
        )

    def _lines(self, lines: list[str]) -> str:
        return "".join(line + self.newline for line in lines)


def _match_keys(node: Node, value: dict[str, Any]) -> tuple[dict[int, Any], dict[int, Any]]:
    """The new value of each entry that stays, and the entries to add after an index."""
    last = {key.value: index for index, key in enumerate(node.keys)}
    kept = {
        index: value[key.value] if last[key.value] == index and key.value in value else item.value
        for index, (key, item) in enumerate(zip(node.keys, node.items, strict=True))
        if key.value in value or key.value not in node.value  # The second is a merge key.
    }
    new = {
        key: item
        for key, item in value.items()
        if key not in last and (key not in node.value or node.value[key] != item)
    }
    return kept, {len(node.items) - 1: new} if new else {}


def _match_items(old: list[Any], new: list[Any]) -> tuple[dict[int, Any], dict[int, Any]]:
    shared = min(len(old), len(new))
    same = next((index for index in range(shared) if old[index] != new[index]), shared)
    kept, added = dict(enumerate(new[:same])), {}
    old, new = old[same:], new[same:]
    if old and new:
        runs = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new))).get_opcodes()
        spans = [run[1:] for run in runs]
    else:
        spans = [(0, len(old), 0, len(new))]
    for old_start, old_end, new_start, new_end in spans:
        paired = min(old_end - old_start, new_end - new_start)
        kept |= {same + old_start + offset: new[new_start + offset] for offset in range(paired)}
        if new_start + paired < new_end:
            added[same + old_end - 1] = new[new_start + paired : new_end]
    return kept, added
