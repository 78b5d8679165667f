"""Changes to one node: another operator, number, name or argument, and things left out."""

import ast
from collections.abc import Iterator
from typing import Any

from ..course.syntax_tree import Body
from .edits import MODULES, Change, Code, code_in, copy_with, is_operand
from .vocabulary import Vocabulary

OPPOSITES: dict[type, Any] = {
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
NEAR_COMPARISONS: dict[type, list[Any]] = {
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
OPERATORS: list[type] = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow]
COMPARISONS: list[type] = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
ORDERED = ast.Sub | ast.Div | ast.FloorDiv | ast.Mod | ast.Pow | ast.MatMult
SIMPLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Raise | ast.Break | ast.Continue


def plain_slips(node: Code) -> Iterator[Change]:
    """The few that nearly always alter what code does. A course lists those that do not by name."""
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp) and type(node.op) in OPPOSITES:
        yield Change(node, copy_with(node, op=OPPOSITES[type(node.op)]()), 1)
    if isinstance(node, SIMPLE):
        yield Change(node, ast.Pass(), 1.5)
    match node:
        case ast.BinOp(left, operator, right) if isinstance(operator, ORDERED):
            yield Change(node, copy_with(node, left=right, right=left), 0.9)
        case ast.UnaryOp(operand=operand):
            yield Change(node, operand, 0.9)
        case ast.Compare(ops=[first, *rest]):
            for other in NEAR_COMPARISONS[type(first)]:
                yield Change(node, copy_with(node, ops=[other(), *rest]), 0.9)
        case ast.Constant(bool(truth)):
            yield Change(node, copy_with(node, value=not truth), 1)
        case ast.Constant(int(number) | float(number)):
            yield Change(node, copy_with(node, value=number + 1), 1.2)
        case ast.Call(args=[first, second, *rest]):
            yield Change(node, copy_with(node, args=[second, first, *rest]), 1)


def slips(body: Body, words: Vocabulary) -> Iterator[Change]:
    for node in code_in(body.statements):
        yield from plain_slips(node)
        if isinstance(node, ast.stmt):
            yield from _statement(node, words)
        else:
            yield from _operators(node, words)
            yield from _words(node, body.parents[node], words)
            yield from _arguments(node, words)
            yield from _wrapped(node, body.parents[node], words)


def _statement(node: ast.stmt, words: Vocabulary) -> Iterator[Change]:
    def assign(target: ast.expr, value: ast.expr) -> ast.stmt:
        return ast.Assign([target], value, lineno=1)

    match node:
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            for operator in (ast.Add(), ast.Sub(), ast.Mult()):
                yield Change(node, ast.AugAssign(target, operator, value), 1.1)
            whole = ast.Subscript(target, ast.Constant(...))
            yield Change(node, assign(whole, value), 1.6, node)
            if isinstance(value, ast.BinOp) and ast.unparse(value.left) == ast.unparse(target):
                yield Change(node, ast.AugAssign(target, value.op, value.right), 1.1)
            if isinstance(target, ast.Name):
                yield Change(node, assign(ast.Attribute(ast.Name("self"), target.id), value), 1.2)
            if isinstance(value, ast.Call):
                yield Change(node, ast.Expr(value), 1.4)
        case ast.AugAssign(target, operator, value):
            yield Change(node, assign(target, value), 1.1)
            yield Change(node, assign(target, ast.BinOp(target, operator, value)), 1.1)
            for other in OPERATORS[:4]:
                yield Change(node, copy_with(node, op=other()), 1.3)
            appended = ast.Call(ast.Attribute(target, "append"), [value], [])
            yield Change(node, ast.Expr(appended), 1.4)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield Change(node, assign(left, right), 0.5)
        case ast.Expr(value):
            yield Change(node, ast.Return(value), 1.1)
            for name in words.variables:
                yield Change(node, assign(ast.Name(name), value), 1.3)
        case ast.Break():
            yield Change(node, ast.Continue(), 0.9)
        case ast.Continue():
            yield Change(node, ast.Break(), 0.9)
        case ast.Return(None):
            yield Change(node, ast.Continue(), 0.9)
        case ast.Return(value) if value:
            yield Change(node, ast.Raise(value), 1)
            yield Change(node, ast.Expr(ast.Yield(value)), 1.2)
        case ast.If(test) | ast.While(test):
            yield Change(test, ast.UnaryOp(ast.Not(), test), 1.2)
            yield Change(test, ast.Constant(False), 1.7)
            if isinstance(node, ast.If):
                yield Change(test, ast.Constant(True), 1.7)
                yield Change(test, ast.Compare(test, [ast.IsNot()], [ast.Constant(None)]), 1.4)
        case ast.For(target, items) if isinstance(target, ast.Tuple) and len(target.elts) == 2:
            yield Change(target, copy_with(target, elts=target.elts[::-1]), 1.1)
            yield Change(items, ast.Call(ast.Name("enumerate"), [items], []), 1.6)


def _operators(node: ast.expr, words: Vocabulary) -> Iterator[Change]:
    match node:
        case ast.BinOp(left, operator, right):
            for other in [*OPERATORS, *words.operators]:
                yield Change(node, copy_with(node, op=other()), 1.3)
            yield Change(node, left, 1.4)
            yield Change(node, right, 1.4)
            # Brackets that are missing, or in the wrong place.
            if isinstance(left, ast.BinOp):
                inner = ast.BinOp(left.right, operator, right)
                yield Change(node, ast.BinOp(left.left, left.op, inner), 1)
            if isinstance(right, ast.BinOp):
                inner = ast.BinOp(left, operator, right.left)
                yield Change(node, ast.BinOp(inner, right.op, right.right), 1)
            if isinstance(left, ast.Call) and len(left.args) == 1:
                yield Change(node, copy_with(left, args=[copy_with(node, left=left.args[0])]), 1.4)
        case ast.Call(args=[ast.BinOp() as inside]):
            yield Change(node, copy_with(inside, left=copy_with(node, args=[inside.left])), 1.4)
        case ast.Compare(left, [_], [right]):
            for other in COMPARISONS:
                yield Change(node, ast.Compare(left, [other()], [right]), 1.3)
        case ast.BoolOp(_, values) | ast.Tuple(values) | ast.List(values) if len(values) > 1:
            field = "values" if isinstance(node, ast.BoolOp) else "elts"
            for place, value in enumerate(values):
                rest = values[:place] + values[place + 1 :]
                yield Change(node, copy_with(node, **{field: rest}), 1.5, value)
            for swapped in _swaps(values):
                yield Change(node, copy_with(node, **{field: swapped}), 1.05)
        case ast.IfExp(_, yes, no):
            yield Change(node, copy_with(node, body=no, orelse=yes), 1)
            yield Change(node, yes, 1.6)
            yield Change(node, no, 1.6)
        case ast.Subscript(value):
            yield Change(node, value, 1.3)
        case ast.Slice(lower, upper):
            yield Change(node, copy_with(node, lower=upper, upper=lower), 1.1)
            yield Change(node, copy_with(node, lower=None), 1.3)
            yield Change(node, copy_with(node, upper=None), 1.3)
    if isinstance(node, ast.Tuple | ast.GeneratorExp | ast.Set | ast.SetComp):
        listed = ast.List(node.elts) if isinstance(node, ast.Tuple | ast.Set) else None
        yield Change(node, listed or ast.ListComp(node.elt, node.generators), 1.4)  # type: ignore[union-attr]
    if isinstance(node, ast.List):
        yield Change(node, ast.Tuple(node.elts), 1.4)


def _words(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    is_called = isinstance(parent, ast.Call) and parent.func is node
    match node:
        case ast.Name(name) if is_called:
            for function in words.functions_like(name):
                yield Change(node, function, 1.2)
        case ast.Name(name) if name not in MODULES:
            for other in words.variables:
                yield Change(node, ast.Name(other), 1.15)
            if isinstance(node.ctx, ast.Load):
                yield Change(node, ast.Attribute(ast.Name("self"), name), 1.1)
        case ast.Attribute(value, name):
            yield Change(node, value, 1.1)
            for other in words.attributes_like(name, is_called):
                yield Change(node, copy_with(node, attr=other), 1.2)
        case ast.Constant(None | int() | float() as old):
            for number in words.numbers_like(old):
                yield Change(node, number, 1.3)
            for name in words.variables:
                yield Change(node, ast.Name(name), 1.5)


def _arguments(node: ast.expr, words: Vocabulary) -> Iterator[Change]:
    if not isinstance(node, ast.Call):
        return
    args, keywords = node.args, node.keywords
    for swapped in _swaps(args):
        yield Change(node, copy_with(node, args=swapped), 1.05)
    for place, arg in enumerate(args):
        yield Change(node, copy_with(node, args=args[:place] + args[place + 1 :]), 1.2)
        yield Change(node, arg, 1.4)
        yield Change(arg, arg.value if isinstance(arg, ast.Starred) else ast.Starred(arg), 1.45)
    for place in range(len(keywords)):
        yield Change(node, copy_with(node, keywords=keywords[:place] + keywords[place + 1 :]), 1.2)
    if isinstance(node.func, ast.Attribute):
        yield Change(node, node.func.value, 1.3)
    if not args:
        yield Change(node, node.func, 1.3)
    if len(args) > 1:
        yield Change(node, copy_with(node, args=[ast.Tuple(args)]), 1.3)
    for extra in [*map(ast.Name, words.variables), ast.Constant(0), ast.Constant(-1)]:
        yield Change(node, copy_with(node, args=[*args, extra]), 1.6)
    for keyword in words.keywords:
        others = [other for other in keywords if other.arg != keyword.arg]
        yield Change(node, copy_with(node, keywords=[*others, keyword]), 1.4)


def _wrapped(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    is_set = isinstance(getattr(node, "ctx", None), ast.Store)
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and (
        is_set or is_operand(node, parent)
    ):
        for name in words.fields:
            yield Change(node, ast.Attribute(node, name), 1.5)
    if isinstance(node, ast.Attribute) and isinstance(parent, ast.Expr):
        yield Change(node, ast.Call(node, [], []), 0.5)
    if not is_operand(node, parent):
        return
    if isinstance(node, ast.Name | ast.Attribute):
        yield Change(node, ast.Call(node, [], []), 1.1)
    if not isinstance(node, ast.Constant):
        one, two = ast.Constant(1), ast.Constant(2)
        yield Change(node, ast.UnaryOp(ast.USub(), node), 1.8)
        yield Change(node, ast.BinOp(node, ast.Add(), one), 1.8)
        yield Change(node, ast.BinOp(node, ast.Sub(), one), 1.8)
        yield Change(node, ast.Call(ast.Attribute(node, "copy"), [], []), 2)
        yield Change(node, ast.Subscript(node, ast.Constant(0)), 2)
        yield Change(node, ast.Tuple([node]), 2)
        for name in ("list", "tuple", "abs", "reversed", "len", "float"):
            yield Change(node, ast.Call(ast.Name(name), [node], []), 2)
        for operator in (ast.Mult(), ast.Div(), ast.Pow()):
            yield Change(node, ast.BinOp(node, operator, two), 2.2)


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    """The list with each pair of neighbours swapped in turn."""
    for place in range(len(items) - 1):
        yield [*items[:place], items[place + 1], items[place], *items[place + 2 :]]
