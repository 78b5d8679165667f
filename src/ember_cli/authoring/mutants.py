"""Small wrong changes to a solution. Good checks notice every one."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..course.syntax_tree import Body

OPERATORS: dict[type, Any] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
COMPARISONS: dict[type, list[Any]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
ORDERED = ast.Sub | ast.Div | ast.FloorDiv | ast.Mod | ast.Pow | ast.MatMult
DROPPABLE = (
    ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Raise | ast.Break | ast.Continue
)


def mutants(body: str) -> dict[str, str]:
    """Each mutant's body, by a name that shows the change."""
    tree = Body(body).tree
    found: dict[str, str] = {}
    names: Counter[str] = Counter()
    original = ast.unparse(tree)
    for node, context in _nodes(tree, tree):
        for changed in _changes(node):
            before, after = ast.unparse(context), _with(context, node, changed)
            if (mutant := _with(tree, node, changed)) != original and mutant not in found.values():
                name = f"{_head(before)} -> {_head(after)}"
                names[name] += 1
                found[name if names[name] == 1 else f"{name} ({names[name]})"] = mutant
    return found


def _head(code: str) -> str:
    return code.partition("\n")[0]


def _nodes(node: ast.AST, parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each node, with the code that its mutants are named by: a constant alone says too little."""
    yield node, parent if isinstance(node, ast.Constant) else node
    for child in ast.iter_child_nodes(node):
        if not isinstance(node, ast.arg) and child is not getattr(node, "annotation", None):
            yield from _nodes(child, node)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: Any) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp) and type(node.op) in OPERATORS:
        yield but(op=OPERATORS[type(node.op)]())
    if isinstance(node, DROPPABLE):
        yield ast.Pass()
    match node:
        case ast.BinOp(left, operator, right) if isinstance(operator, ORDERED):
            yield but(left=right, right=left)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=[first, *rest]):
            yield from (but(ops=[other(), *rest]) for other in COMPARISONS[type(first)])
        case ast.Constant(bool(truth)):
            yield but(value=not truth)
        case ast.Constant(int(number) | float(number)):
            yield but(value=number + 1)
        case ast.Call(args=[first, second, *rest]):
            yield but(args=[second, first, *rest])


def _with(tree: ast.AST, node: ast.AST, changed: ast.AST) -> str:
    # deepcopy takes what its memo holds for a node, in place of a copy of it.
    return ast.unparse(copy.deepcopy(tree, {id(node): changed}))
