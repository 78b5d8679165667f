"""Find the statement that a body shares with a known mistake's bodies, and with no right one."""

import ast
from collections.abc import Iterable

from ..course.syntax_tree import Body, Shapes, likeness, shapes_of
from .edits import copy_with
from .moves import statements

LEAST_LIKENESS = 0.7
LEAST_LEAD = 0.2


def mistaken_statement(body: Body, wrong: Iterable[Body], right: Iterable[Body]) -> ast.stmt | None:
    wrong_steps, right_steps = (
        [_shapes(step) for each in side for step in statements(each)] for side in (wrong, right)
    )
    leads = {}
    for step in (it for it in statements(body) if not isinstance(it, ast.FunctionDef)):
        to_wrong, to_right = (
            max((likeness(_shapes(step), other) for other in steps), default=0)
            for steps in (wrong_steps, right_steps)
        )
        if to_wrong >= LEAST_LIKENESS and to_wrong - to_right >= LEAST_LEAD:
            leads[step] = to_wrong - to_right
    return max(leads, key=leads.__getitem__, default=None)


def _shapes(step: ast.stmt) -> Shapes:
    """Of a statement with a block, only its first line counts."""
    return shapes_of(copy_with(step, body=[], orelse=[], handlers=[], finalbody=[]))
