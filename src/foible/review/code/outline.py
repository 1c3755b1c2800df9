"""The functions, classes and types that a file defines."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from foible.review.code.location import Span
from foible.review.code.syntax import language_of, matches, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# Each pattern captures a definition under the word for its kind, and its name as @name.
_FUNCTION_VALUE = "[(arrow_function) (function_expression) (generator_function)]"
_SCRIPT = f"""
    (function_declaration name: (_) @name) @function
    (generator_function_declaration name: (_) @name) @function
    (class_declaration name: (_) @name) @class
    (method_definition name: (_) @name) @method
    (variable_declarator name: (identifier) @name value: {_FUNCTION_VALUE}) @function
    (variable_declarator name: (identifier) @name value: (class)) @class
    (pair key: (_) @name value: {_FUNCTION_VALUE}) @method
    (assignment_expression left: (member_expression property: (_) @name) right: {_FUNCTION_VALUE}) @function
"""
_TYPESCRIPT = f"""{_SCRIPT}
    (public_field_definition name: (_) @name value: {_FUNCTION_VALUE}) @method
    (abstract_class_declaration name: (_) @name) @class
    (interface_declaration name: (_) @name) @interface
    (type_alias_declaration name: (_) @name) @type
    (enum_declaration name: (_) @name) @enum
    (internal_module name: (_) @name) @namespace
"""
_QUERIES = {
    "python": "(function_definition name: (_) @name) @function (class_definition name: (_) @name) @class",
    "javascript": f"{_SCRIPT} (field_definition property: (_) @name value: {_FUNCTION_VALUE}) @method",
    "typescript": _TYPESCRIPT,
    "tsx": _TYPESCRIPT,
    "go": """
        (function_declaration name: (_) @name) @function
        (method_declaration name: (_) @name) @method
        (type_spec name: (_) @name) @type
    """,
    "rust": """
        (function_item name: (_) @name) @function
        (struct_item name: (_) @name) @struct
        (enum_item name: (_) @name) @enum
        (trait_item name: (_) @name) @trait
        (impl_item type: (_) @name) @impl
        (mod_item name: (_) @name body: (_)) @module
        (macro_definition name: (_) @name) @macro
    """,
}
_HOLD_METHODS = ("class", "impl", "trait")


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    kind: str
    line: int
    """Where its name stands. Its span may begin earlier, at a decorator."""
    span: Span
    depth: int

    def __str__(self) -> str:
        return f"the {self.name} {self.kind}"


def outline(path: str, text: str) -> tuple[Definition, ...]:
    """In the order in which they begin. Empty for a language with no grammar here."""
    language = language_of(path)
    return _outline(language, text) if language else ()


@lru_cache(maxsize=32)
def _outline(language: str, text: str) -> tuple[Definition, ...]:
    found = []
    for captures in matches(language, _QUERIES[language], text):
        name = captures.pop("name")
        ((kind, node),) = captures.items()
        found.append((node, name, kind))
    definitions = []
    holders: list[tuple[int, str]] = []
    for node, name, kind in sorted(found, key=lambda each: (each[0].start_byte, -each[0].end_byte)):
        while holders and holders[-1][0] <= node.start_byte:
            holders.pop()
        if kind == "function" and holders and holders[-1][1] in _HOLD_METHODS:
            kind = "method"
        span = Span(_first_row(node) + 1, node.end_point[0] + 1)
        line = name.start_point[0] + 1
        definitions.append(Definition(text_of(name).strip("'\""), kind, line, span, len(holders)))
        holders.append((node.end_byte, kind))
    return tuple(definitions)


def _first_row(node: "Node") -> int:
    while (before := node.prev_named_sibling) and before.type in ("decorator", "attribute_item"):
        node = before
    return node.start_point[0]
