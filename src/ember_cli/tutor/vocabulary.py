"""The names, numbers and keywords that an edit of a body may use."""

import ast
import math
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from ..course.syntax_tree import Body
from .edits import MODULES, code_in

CONFUSED = [
    {"min", "max", "minimum", "maximum"},
    {"argmin", "argmax"},
    {"any", "all"},
    {"int", "round", "float"},
    {"sum", "mean", "len", "prod"},
    {"array", "asarray"},
    {"dot", "matmul"},
    {"std", "var"},
    {"append", "extend"},
    {"zeros", "ones", "empty"},
    {"zeros_like", "ones_like", "empty_like"},
    {"floor", "ceil"},
    {"sin", "cos"},
    {"triu", "tril"},
]


class Vocabulary:
    def __init__(self, body: Body, given: Sequence[ast.AST], right: Sequence[Body]) -> None:
        """`given` is the rest of the gap's function, and `right` the bodies known to be right."""
        own = list(ast.walk(body.tree))
        around = [node for root in given for node in ast.walk(root)]
        known = list(code_in(statement for other in right for statement in other.statements))
        self.given = _unique(bound_names(around))
        self.variables = _unique([*self.given, *bound_names(own)])
        self.own_variables = set(self.variables) - set(self.given)
        calls = [node for node in [*own, *known] if isinstance(node, ast.Call)]
        self._functions = {
            ast.unparse(call.func): call.func for call in calls if self._is_global(call.func)
        }
        called = {call.func for call in calls}
        attributes = [node for node in [*own, *known] if isinstance(node, ast.Attribute)]
        self._methods = _unique(node.attr for node in attributes if node in called)
        self.fields = _unique(node.attr for node in attributes if node not in called)
        self.operators: list[type] = [
            *dict.fromkeys(type(it.op) for it in known if isinstance(it, ast.BinOp))
        ]
        keywords = (word for call in calls for word in call.keywords if word.arg)
        self.keywords = list({ast.unparse(word): word for word in keywords}.values())
        constants = (node.value for node in known if isinstance(node, ast.Constant))
        self._numbers = [number for number in constants if isinstance(number, int | float)]

    def _is_global(self, function: ast.expr) -> bool:
        if isinstance(function, ast.Attribute):
            return isinstance(function.value, ast.Name) and function.value.id in MODULES
        return isinstance(function, ast.Name)

    def functions_like(self, name: str) -> list[ast.expr]:
        names = [*_confused_with(name), *get_close_matches(name, self.variables, 2)]
        of_modules = [
            ast.Attribute(ast.Name(module), it) for module in ("np", "math") for it in names
        ]
        return [*map(ast.Name, names), *of_modules, *self._functions.values()]

    def attributes_like(self, name: str, is_called: bool) -> list[str]:
        return _unique([*_confused_with(name), *(self._methods if is_called else self.fields)])

    def numbers_like(self, old: float | None) -> list[ast.expr]:
        near = [] if old is None else [old - 1, -old]
        numbers = dict.fromkeys([*near, 0, 1, -1, 2, *self._numbers, math.inf, -math.inf, None])
        return [ast.Constant(number) for number in numbers if number != old]


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) if name != "_":
                yield name


def names_read(nodes: Iterable[ast.AST]) -> set[str]:
    return {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}


def _confused_with(name: str) -> list[str]:
    return sorted(other for group in CONFUSED if name in group for other in group - {name})


def _unique(names: Iterable[str | None]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name]
