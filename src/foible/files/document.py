"""A YAML file that can be edited without disturbing it.

An edit is spliced into the text, and the result is parsed and compared with the data intended.
To keep that cheap in a long file, the file is cut into parts at its keys, and only the part edited
is parsed again. A part is whole lines at their own indentation, so it means the same alone as in
its place. A file with anchors is never cut.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from foible.errors import InputError
from foible.files import limits
from foible.files.emit import Commented, block, plain
from foible.files.nodes import BLOCK, Node, Tree, Unreadable, line_at, parse
from foible.files.splice import ENGINE_COMMENT, ENGINE_MARK, Splicer, Step, comment_spans

KeyPath = tuple[Step, ...]
Remark = tuple[KeyPath, str]

_BOM = b"\xef\xbb\xbf"
_FIRST_BREAK = re.compile(r"\r\n?|\n")
_NEXT_LINE = re.compile(r"(?:\r\n?|\n)[ \t]*")
_RARE_BREAK = re.compile("[\x85\u2028\u2029]")
_SMALL_PART = 2000
_PASSES = 8
"""A change under an anchor shows in its aliases, which the next pass then spells out."""


class _Lines:
    """A span of `text` that holds `node`: a mapping, or nothing but comments."""

    def __init__(self, text: str, start: int, end: int, node: Node) -> None:
        self.text, self.start, self.end, self.node = text, start, end, node
        self.key = node.keys[0].value if node.keys else None
        self.encoded = text[start:end].encode()

    @cached_property
    def comments(self) -> tuple[str, ...]:
        found: list[str] = []
        previous = -1
        for begins, ends in comment_spans(self.text, self.node, self.start, self.end):
            comment = ENGINE_COMMENT.sub("", self.text[begins:ends]).lstrip("# \t").rstrip()
            if found and _NEXT_LINE.fullmatch(self.text, previous, begins):
                found[-1] += "\n" + comment
            else:
                found.append(comment)
            previous = ends
        return tuple(filter(None, found))

    def cut(self, mapping: Node) -> "_Block | None":
        """Into the lines above a mapping's first key, and a part for each key."""
        starts = [key.start - key.column for key in mapping.keys]
        if mapping.style is not BLOCK or not starts or "<<" in (key.value for key in mapping.keys):
            return None
        # A tag before the mapping, or a Unicode line separator, hides where its lines begin and end.
        if mapping.column != mapping.keys[0].column or _RARE_BREAK.search(self.text, self.start, self.end):
            return None
        if any(
            self.text[start : key.start].strip(" ") for start, key in zip(starts, mapping.keys, strict=True)
        ):
            return None
        parts: list[_Lines | _Block] = []
        for key, item, start, end in zip(
            mapping.keys, mapping.items, starts, [*starts[1:], self.end], strict=True
        ):
            entry = Node({key.value: item.value}, key.start, item.end, mapping.column, BLOCK)
            entry.keys, entry.items = [key], [item]
            parts.append(_Lines(self.text, start, end, entry))
        above = Node(None, self.start, self.start, 0, "") if mapping is self.node else self.node.keys[0]
        return _Block(self.key, _Lines(self.text, self.start, starts[0], above), parts)


class _Block:
    """A mapping that has been cut."""

    def __init__(self, key: str | None, head: _Lines, parts: "list[_Lines | _Block]") -> None:
        self.key, self.head, self.parts = key, head, parts
        self.encoded: bytes = head.encoded + b"".join([part.encoded for part in parts])

    @cached_property
    def comments(self) -> tuple[str, ...]:
        return tuple(chain(self.head.comments, *[part.comments for part in self.parts]))


@dataclass(frozen=True, slots=True)
class Document:
    data: Any
    """Shared with the documents that it was edited from and into: never change it in place."""
    tree: Tree | None
    """What the parser found. None once edited."""
    _body: _Lines | _Block
    _bom: bytes
    _newline: str
    _ends_in_newline: bool
    _anchored: bool

    @classmethod
    def parse(cls, content: bytes) -> "Document":
        if len(content) > limits.FILE_BYTES:
            raise Unreadable(1, f"The file is over the limit of {limits.FILE_BYTES // 2**20} MB", "Split it")
        bom = _BOM if content.startswith(_BOM) else b""
        try:
            text = content[len(bom) :].decode()
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start + len(bom)) + 1
            raise Unreadable(line, "The file is not UTF-8", "Save it again as UTF-8") from None
        newline = found[0] if (found := _FIRST_BREAK.search(text)) else "\n"
        ends_in_newline = not text or text[-1] in "\r\n"
        text += "" if ends_in_newline else newline
        tree = parse(text)
        body = _Lines(text, 0, len(text), tree.root)
        return cls(tree.root.value, tree, body, bom, newline, ends_in_newline, tree.anchored)

    @property
    def content(self) -> bytes:
        encoded = self._body.encoded
        return self._bom + (
            encoded if self._ends_in_newline else encoded.removesuffix(self._newline.encode())
        )

    @property
    def comments(self) -> tuple[str, ...]:
        """The author's comments, those on neighbouring lines as one."""
        return self._body.comments

    def comments_within(self, path: KeyPath) -> tuple[str, ...]:
        """Those on the lines of one value."""
        whole = _whole(self._body)
        node: Node | None = whole.node
        for step in path:
            node = node.child(step) if node else None
        if node is None:
            return ()
        last = max((leaf.end for leaf in node.leaves()), default=node.end)
        line_end = _FIRST_BREAK.search(whole.text, last - 1)
        return _Lines(whole.text, node.start, line_end.start() if line_end else whole.end, node).comments

    def line(self, where: KeyPath | int) -> int:
        """Of an index into the text, or of a key path as far as it exists."""
        whole = _whole(self._body)
        if isinstance(where, int):
            return line_at(whole.text, where)
        node, index = whole.node, 0
        for step in where:
            child = node.child(step)
            if child is None:
                break
            index = node.keys[node.items.index(child)].start if node.keys else child.start
            node = child
        return line_at(whole.text, index)

    def set(self, path: KeyPath, value: object, remark: Remark | None = None) -> "Document":
        """With `value` at `path`. A remark is the engine's comment beside a value under that path."""
        value = plain(value)
        if remark:
            words = "".join(c if c.isprintable() and c != "#" else " " for c in remark[1])
            remark = (remark[0], " ".join(words.split()))
        elif value is not None and value_at(self.data, path) == value:
            return self
        body = self._body
        if isinstance(body, _Lines) and not self._anchored:
            body = body.cut(body.node) or body
        if isinstance(body, _Lines):
            body = self._rewrite(body, path, value, remark)
        else:
            body = self._edit(body, path, value, remark, top=True)
        if len(body.encoded) > limits.FILE_BYTES:
            raise InputError(f"the change would take it over the limit of {limits.FILE_BYTES // 2**20} MB")
        data = _with(self.data, path, value)
        return Document(data, None, body, self._bom, self._newline, self._ends_in_newline, self._anchored)

    def _edit(self, cut: _Block, path: KeyPath, value: Any, remark: Remark | None, top: bool) -> _Block:
        parts = cut.parts
        index = next((i for i in range(len(parts) - 1, -1, -1) if parts[i].key == path[0]), len(parts) - 1)
        part = parts[index]
        inside = part.key == path[0] and len(path) > 1
        if inside and isinstance(part, _Lines) and (top or part.end - part.start > _SMALL_PART):
            part = part.cut(part.node.items[0]) or part
        edited: Sequence[_Lines | _Block]
        if part.key != path[0]:
            edited = self._append(_whole(part), path, value, remark)
        elif inside and isinstance(part, _Block):
            edited = [self._edit(part, path[1:], value, remark, top=False)]
        else:
            edited = [self._rewrite(_whole(part), path, value, remark)]
        return _Block(cut.key, cut.head, [*parts[:index], *edited, *parts[index + 1 :]])

    def _append(self, last: _Lines, path: KeyPath, value: Any, remark: Remark | None) -> list[_Lines]:
        """A new key after the last one, and above the comments that lead on to whatever follows."""
        end = Splicer(last.text, self._newline).entry_end(last.node, 0)
        lines = block(_with(None, path, _commented(value, remark)), last.node.column)
        text = self._newline.join([*lines, last.text[end : last.end]])
        try:
            added = _Lines(text, 0, len(text), parse(text).root)
        except Unreadable:
            raise _uneditable(path) from None
        return [_Lines(last.text, last.start, end, last.node), self._rewrite(added, path, value, remark)]

    def _rewrite(self, lines: _Lines, path: KeyPath, value: Any, remark: Remark | None) -> _Lines:
        intended = _with(lines.node.value, path, _commented(value, remark))
        for _ in range(_PASSES):
            splicer = Splicer(lines.text, self._newline)
            splicer.change_root(lines.node, intended)
            if remark:
                splicer.remark(lines.node, (*path, *remark[0]), remark[1])
            if not splicer.patches:
                break
            text = splicer.result(lines.start, lines.end)
            try:
                lines = _Lines(text, 0, len(text), parse(text).root)
            except Unreadable:
                break
            if lines.node.value == intended and not remark:
                return lines
            if lines.node.value != intended and not self._anchored:
                break
        if lines.node.value != intended:
            raise _uneditable(path)
        return lines


def _uneditable(path: KeyPath) -> InputError:
    where = ".".join(map(str, path))
    return InputError(f"`{where}` is written in a form that cannot be edited safely; write it more plainly")


def _commented(value: Any, remark: Remark | None) -> Any:
    """So that a new line is written with its remark, which saves parsing it twice."""
    if not remark or not remark[1] or not isinstance(said := value_at(value, remark[0]), str):
        return value
    commented = Commented(said)
    commented.comment = f"  {ENGINE_MARK}{remark[1]}"
    return _with(value, remark[0], commented)


def value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def _with(data: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    step = path[0]
    if isinstance(step, int):
        return [*data[:step], _with(data[step], path[1:], value), *data[step + 1 :]]
    mapping = data if isinstance(data, dict) else {}
    return {**mapping, step: _with(mapping.get(step), path[1:], value)}


def _whole(part: _Lines | _Block) -> _Lines:
    if isinstance(part, _Lines):
        return part
    text = part.encoded.decode()
    return _Lines(text, 0, len(text), parse(text).root)
