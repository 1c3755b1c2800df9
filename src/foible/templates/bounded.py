"""Fills in a template that someone else may have written, in bounded time and memory.

The library bounds only depth and output. Nested loops that print nothing, or helpers fed their own results,
grow exponentially within both, and it has no public hook at which to stop them.
"""

from time import thread_time
from typing import Any

from pydantic_handlebars import CompiledTemplate, HandlebarsRuntimeError, HelperOptions
from pydantic_handlebars._ast_nodes import Expression, Program, SubExpression
from pydantic_handlebars._compiler import Compiler, Scope
from pydantic_handlebars._helpers import get_extra_helpers, get_standard_helpers
from pydantic_handlebars._parser import parse

MOST_SECONDS = 1.0
MOST_CHARACTERS = 4 << 20

_HELPERS: dict[str, Any] = get_standard_helpers() | get_extra_helpers()
del _HELPERS["log"]  # It would let a world's template write to the terminal.


def compile_bounded(source: str) -> CompiledTemplate:
    program = parse(source)
    return CompiledTemplate(lambda data: _BoundedCompiler().render(program, data))


class _BoundedCompiler(Compiler):
    def __init__(self) -> None:
        super().__init__(_HELPERS | {"join": _join}, max_output_size=MOST_CHARACTERS)
        self._deadline = thread_time() + MOST_SECONDS
        self._made = 0

    def _render_program(self, program: Program, scope: Scope) -> str:
        self._check_the_time()
        return super()._render_program(program, scope)

    def _eval_expression(self, expr: Expression, scope: Scope) -> Any:
        self._check_the_time()
        value = super()._eval_expression(expr, scope)
        if isinstance(expr, SubExpression) and isinstance(value, str):
            self._made += len(value)
            _check_the_size(self._made)
        return value

    def _check_the_time(self) -> None:
        if thread_time() > self._deadline:
            raise HandlebarsRuntimeError(f"filling it in takes more than {MOST_SECONDS:g} s")


def _join(*args: Any, options: HelperOptions) -> Any:
    match args:
        case [list(items), separator, *_]:
            _check_the_size(len(items) * len(str(separator)))
    return _HELPERS["join"](*args, options=options)


def _check_the_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise HandlebarsRuntimeError(f"it makes more than {MOST_CHARACTERS:,} characters")
