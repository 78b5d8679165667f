"""A gap's body as Python's syntax tree, with the way back from a node to its text."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

Shapes = Counter[tuple[str, ...]]
HEADER = b"if True:\n"
"""Stands above a body, so that it parses at any indentation."""


def parse(source: bytes | str) -> ast.Module | None:
    """The code's tree, or None if Python cannot read it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return None


class Body:
    """Lines are numbered as in `source`, where the body's first line is number 2."""

    def __init__(self, text: str) -> None:
        code = next((line for line in text.split("\n") if line.strip()[:1] not in ("", "#")), "")
        indented = text if code[:1].isspace() else re.sub(r"(?m)^(?=.)", "    ", text)
        self.source = HEADER + indented.rstrip("\n").encode() + b"\n"
        self.statements: list[ast.stmt] = []
        tree = parse(self.source) if code else None
        self.parses = tree is not None or not code
        if tree and isinstance(block := tree.body[0], ast.If):
            self.statements = block.body + tree.body[1:]
        self.tree = ast.Module(self.statements, [])

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.source.splitlines(keepends=True)))]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    @cached_property
    def shapes(self) -> Shapes:
        return shapes_of(self.tree)

    @cached_property
    def unused_variables(self) -> set[str]:
        names = [node for node in ast.walk(self.tree) if isinstance(node, ast.Name)]
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        return stored - {name.id for name in names if isinstance(name.ctx, ast.Load)}

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """Where the node starts and stops in `source`."""
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

    def text(self, node: ast.expr | ast.stmt) -> str:
        return self.source[slice(*self.span(node))].decode()

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])


def file_line(node: ast.expr | ast.stmt, first_line: int) -> int:
    """The line of a body's node in its file, where the body begins on `first_line`."""
    return first_line + node.lineno - 2  # Lines count from 1, and the header takes one.


def shapes_of(tree: ast.AST) -> Shapes:
    """Each node's kind, with its parent's and its place there. Variables' names play no part."""
    return Counter(
        (label_of(node), field, label_of(child))
        for node in ast.walk(tree)
        for field, value in ast.iter_fields(node)
        for child in (value if isinstance(value, list) else [value])
        if isinstance(child, ast.AST) and not isinstance(child, ast.expr_context)
    )


def likeness(a: Shapes, b: Shapes) -> float:
    """From 0 to 1."""
    return 2 * (a & b).total() / max(a.total() + b.total(), 1)


def label_of(node: ast.AST) -> str:
    match node:
        case ast.Attribute(_, name):
            return f".{name}"
        case ast.Constant(value):
            return repr(value)
        case ast.Call(ast.Name(name)):
            return f"{name}()"
        case ast.BinOp(_, operator) | ast.AugAssign(_, operator):
            return type(operator).__name__
    return type(node).__name__
