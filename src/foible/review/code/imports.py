"""What a Python, JavaScript or TypeScript file imports, and under which names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from foible.review.code.source import Source
from foible.review.code.syntax import language_of, matches, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

EVERYTHING = "*"
SCRIPTS = ("javascript", "typescript", "tsx")

_PYTHON = "[(import_statement) (import_from_statement)] @statement"
_SCRIPT = """
    (import_statement source: (string (string_fragment) @module)) @statement
    (export_statement source: (string (string_fragment) @module)) @statement
    (call_expression function: [(identifier) (import)] @loader
        arguments: (arguments . (string (string_fragment) @module))
        (#any-of? @loader "require" "import")) @statement
"""


@dataclass(frozen=True, slots=True)
class Import:
    module: str
    """As it is written: `..util`, `./util.js`."""
    name: str = ""
    """What is taken from the module. Empty for the module itself."""
    alias: str = ""
    """What this file calls it."""


def imports_of(source: Source) -> list[Import]:
    language = language_of(source.path)
    if language == "python":
        return [
            each for found in matches(language, _PYTHON, source.text) for each in _python(found["statement"])
        ]
    return [
        each
        for found in matches(language, _SCRIPT, source.text)
        for each in _script(found["statement"], text_of(found["module"]))
    ]


def _python(statement: "Node") -> Iterator[Import]:
    module = text_of(statement.child_by_field_name("module_name"))
    if any(child.type == "wildcard_import" for child in statement.children):
        yield Import(module, EVERYTHING)
    for taken in statement.children_by_field_name("name"):
        name = _field(taken, "name") or text_of(taken)
        alias = _field(taken, "alias") or name
        yield Import(module, name, alias) if module else Import(name, "", alias)


def _script(statement: "Node", module: str) -> Iterator[Import]:
    if statement.type == "call_expression":
        yield from _required(statement, module)
    else:
        yield from _clauses(statement, module)
    yield Import(module)


def _clauses(node: "Node", module: str) -> Iterator[Import]:
    for child in node.children:
        match child.type:
            case "import_clause" | "named_imports" | "export_clause":
                yield from _clauses(child, module)
            case "import_specifier" | "export_specifier":
                yield Import(module, _field(child, "name"), _field(child, "alias") or _field(child, "name"))
            case "namespace_import" | "namespace_export":
                yield Import(module, "", text_of(child.children[-1]))
            case "identifier":
                yield Import(module, "default", text_of(child))
            case "*":
                yield Import(module, EVERYTHING)


def _required(call: "Node", module: str) -> Iterator[Import]:
    holder, member = call.parent, ""
    while holder and holder.type in ("await_expression", "member_expression"):
        member = member or _field(holder, "property")
        holder = holder.parent
    target = holder.child_by_field_name("name") if holder and holder.type == "variable_declarator" else None
    if target and target.type == "object_pattern":
        for taken in target.named_children:
            name = _field(taken, "key") or _field(taken, "left") or text_of(taken)
            yield Import(module, name, _field(taken, "value") or name)
    elif target:
        yield Import(module, member, text_of(target))


def _field(node: "Node", name: str) -> str:
    return text_of(node.child_by_field_name(name))
