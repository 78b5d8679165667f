"""From a repair that passes to the piece of the student's body that is marked."""

import ast

from ..course.syntax_tree import Body, shapes_of
from .edits import Code, Edit
from .moves import statements
from .search import Repair
from .vocabulary import bound_names, names_read


def piece_of(repair: Repair, body: Body) -> Code:
    edit = repair.edits[0]
    if edit.adds_a_step:
        return _beside_the_missing_step(edit, body)
    piece = _narrowed(edit.blamed, edit.new)
    is_another_name = isinstance(edit.new, ast.Name)
    if isinstance(piece, ast.Name) and is_another_name and piece.id in _made_needless(repair, body):
        return _setter(piece.id, body) or piece
    parent = body.parents[piece]
    is_called = getattr(parent, "func", None) is piece
    is_a_word_of_much = isinstance(piece, ast.Constant) and repair.steps > 1
    if isinstance(parent, ast.expr) and (is_called or is_a_word_of_much):
        return parent  # Alone, it says too little.
    return piece


def _made_needless(repair: Repair, body: Body) -> set[str]:
    """The variables that the repair does without, unless it uses a forgotten one in their place."""
    before, after = body.unused_variables, Body(repair.text.decode()).unused_variables
    return set() if before - after else after - before


def _setter(name: str, body: Body) -> ast.stmt | None:
    """The first statement that gives the variable a value."""
    for step in statements(body):
        targets = [step.target] if isinstance(step, ast.For) else getattr(step, "targets", [])
        if any(name in bound_names(ast.walk(target)) for target in targets):
            return step
    return None


def _beside_the_missing_step(edit: Edit, body: Body) -> Code:
    offset, _, text = edit.splices[0]
    match Body(text.decode()).statements:
        case [ast.If(body=[ast.Return() | ast.Break() | ast.Continue()])]:  # It guards the next.
            later = (step for step in statements(body) if body.span(step)[0] >= offset)
            return next(later, edit.blamed)
        case [ast.Assign([ast.Name(name)], value)] if name not in names_read(ast.walk(value)):
            return _setter(name, body) or edit.blamed  # That one's value was not what is needed.
    return edit.blamed


def _narrowed(node: Code, new: ast.AST | None) -> Code:
    """The smallest piece of the node that holds its change or, in a long one, most of that."""
    if new is None or type(node) is not type(new):
        return node
    mine, theirs = (list(ast.iter_child_nodes(each)) for each in (node, new))
    labels = [[it for _, it in ast.iter_fields(n) if isinstance(it, str)] for n in (node, new)]
    differing = [(a, b) for a, b in zip(mine, theirs) if _spelling(a) != _spelling(b)]
    if node.end_lineno != node.lineno:
        differing = sorted(differing, key=lambda pair: -_distance(*pair))[:1]
    elif len(mine) != len(theirs) or labels[0] != labels[1]:
        return node
    if len(differing) == 1 and isinstance(child := differing[0][0], Code):
        return _narrowed(child, differing[0][1])
    return node


def _spelling(node: ast.AST) -> str:
    return "" if isinstance(node, ast.expr_context) else ast.unparse(node) or type(node).__name__


def _distance(a: ast.AST, b: ast.AST) -> int:
    mine, theirs = shapes_of(a), shapes_of(b)
    return ((mine - theirs) + (theirs - mine)).total()
