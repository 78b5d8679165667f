"""Small edits of a body: the mutants of a solution, and the attempts at mending a mistake."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

from ..course.syntax_tree import HEADER, Body

Code = ast.expr | ast.stmt
LARGE_EDIT = 1.6
"""From this cost on, an edit adds code rather than correcting it. No transplant costs less."""
MODULES = {"np", "numpy", "math"}


@dataclass(frozen=True)
class Change:
    """Another node in the place of `node`."""

    node: Code
    new: Code
    cost: float
    """How unlikely it is to undo the mistake: 1 for a common slip, and over 2 for a rewrite."""
    blamed: Code | None = None
    """The piece to point at, where that is not `node`."""


@dataclass(frozen=True, eq=False)
class Edit:
    """A change as text: each splice puts new bytes in the place of a span of the source."""

    splices: tuple[tuple[int, int, bytes], ...]
    cost: float
    blamed: Code
    adds_a_step: bool = False
    new: Code | None = None
    """What takes the place of `blamed`, if it is one node."""


def edited(body: Body, *edits: Edit) -> bytes:
    """The body's text after these edits, at its own indentation."""
    source = body.source
    for start, stop, new in sorted((s for edit in edits for s in edit.splices), reverse=True):
        source = source[:start] + new + source[stop:]
    return source.removeprefix(HEADER)


def are_apart(edits: Iterable[Edit]) -> bool:
    return not any(
        (start < other_stop and other_start < stop) or start == other_start
        for one, other in combinations(edits, 2)
        for start, stop, _ in one.splices
        for other_start, other_stop, _ in other.splices
    )


def as_edit(body: Body, change: Change) -> Edit | None:
    """None if the change changes nothing."""
    if (text := ast.unparse(change.new)) == ast.unparse(change.node):
        return None
    if isinstance(change.new, ast.stmt):
        text = text.replace("\n", "\n" + margin(body, change.node))
    elif not isinstance(
        change.new, ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.Slice | ast.Starred
    ):
        slices = isinstance(change.new, ast.Tuple) and ast.Slice in map(type, change.new.elts)
        text = text[1:-1] if slices else f"({text})"
    splices = ((*body.span(change.node), text.encode()),)
    if change.blamed:
        return Edit(splices, change.cost, change.blamed)
    return Edit(splices, change.cost, change.node, new=change.new)


def is_operand(node: Code, parent: ast.AST) -> bool:
    """Whether it is a value that could be wrapped in a call or a sum."""
    is_called = isinstance(parent, ast.Call) and parent.func is node
    is_module = isinstance(node, ast.Name) and node.id in MODULES
    is_set = isinstance(getattr(node, "ctx", None), ast.Store)
    other = isinstance(node, ast.stmt | ast.Slice | ast.Starred | ast.Lambda)
    return not (is_called or is_module or is_set or other or isinstance(parent, ast.Expr))


@lru_cache(maxsize=4096)
def tokens(code: str) -> Counter[str]:
    """The words and operators in the code. Do not change the result: it is shared."""
    return Counter(re.findall(r"\w+|[-+*/@<>=!%]+|\[|,\)", code))


def margin(body: Body, node: Code) -> str:
    """The indentation of the line that the node starts on."""
    line = body.source.splitlines()[node.lineno - 1]
    return line[: len(line) - len(line.lstrip())].decode()


def copy_with(node: Any, **fields: Any) -> Any:
    """A copy of the node with other fields."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def code_in(nodes: Iterable[ast.AST]) -> Iterator[Code]:
    """Every statement and expression that runs, outermost first. Type hints are left out."""
    for node in nodes:
        if isinstance(node, Code):
            yield node
        if not isinstance(node, ast.arg | ast.JoinedStr):
            hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
            yield from code_in(child for child in ast.iter_child_nodes(node) if child not in hints)
