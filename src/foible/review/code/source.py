"""The text of one file, by line."""

from functools import cached_property

from foible.errors import InputError
from foible.review.code.location import Span
from foible.review.code.outline import Definition, outline


class Source:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def lines(self) -> list[str]:
        # `splitlines` would also break at a form feed, where no editor or compiler does.
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @property
    def definitions(self) -> tuple[Definition, ...]:
        return outline(self.path, self.text)

    @property
    def whole(self) -> Span:
        return Span(1, len(self.lines))

    def line(self, number: int) -> str:
        return self.lines[number - 1]

    def within(self, span: Span) -> Span:
        """The span, cut off at the end of the file."""
        if span.first > len(self.lines):
            raise InputError(f"{self.path} has no line {span.first}: it ends at line {len(self.lines)}")
        return Span(span.first, min(span.last, len(self.lines)))

    def around(self, span: Span, margin: int) -> Span:
        return Span(max(span.first - margin, 1), min(span.last + margin, len(self.lines)))

    def enclosing(self, span: Span) -> list[Definition]:
        """The definitions that hold all of these lines, the outermost first."""
        return [
            each for each in self.definitions if each.span.first <= span.first <= span.last <= each.span.last
        ]

    def defined(self, name: str) -> Definition | None:
        """The outermost definition of that name."""
        named = (each for each in self.definitions if each.name == name)
        return min(named, key=lambda each: each.depth, default=None)
