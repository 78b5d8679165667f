"""Edits of whole statements: one moved elsewhere, one put in, or a variable given a new name."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..course.syntax_tree import Body
from .edits import Edit, code_in, margin
from .vocabulary import names_read


@dataclass(frozen=True)
class Slot:
    """A place between two lines where a statement could stand."""

    offset: int
    margin: str
    beside: ast.stmt
    """The statement just above it or, at the start of a block, just below."""

    def holding(self, statement: str) -> tuple[int, int, bytes]:
        lines = statement.split("\n")
        return self.offset, self.offset, "".join(f"{self.margin}{it}\n" for it in lines).encode()


def statements(body: Body) -> list[ast.stmt]:
    return [node for node in code_in(body.statements) if isinstance(node, ast.stmt)]


def slots(body: Body) -> Iterator[Slot]:
    for statement in statements(body):
        start, stop = body.span(statement)
        indent, line_start = margin(body, statement), body.source.rfind(b"\n", 0, start) + 1
        if line_start + len(indent) != start:
            continue  # It shares its line.
        parent = body.parents[statement]
        if any(block[:1] == [statement] for block in _blocks(parent)):
            yield Slot(line_start, indent, statement)
        yield Slot(body.source.index(b"\n", stop) + 1, indent, statement)


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    return [getattr(node, field, []) for field in ("body", "orelse", "finalbody")]


def moves(body: Body) -> Iterator[Edit]:
    places = list(slots(body))
    for statement in statements(body):
        (start, stop), text = body.span(statement), ast.unparse(statement)
        for slot in places:
            if not start <= slot.offset <= stop and slot.beside is not statement:
                distance = abs(slot.beside.lineno - statement.lineno)
                splices = ((start, stop, b"pass"), slot.holding(text))
                yield Edit(splices, 1.35 + 0.04 * distance, statement)


def renamings(body: Body) -> Iterator[Edit]:
    """A new name for a variable that hides another, from where it is set to the end of its loop."""
    names = [node for node in code_in(body.statements) if isinstance(node, ast.Name)]
    for target in (name for name in names if isinstance(name.ctx, ast.Store)):
        statement = next(node for node in body.ancestors(target) if isinstance(node, ast.stmt))
        if isinstance(statement, ast.For):
            # All the loop's variables at once, as in `for xs, ys in batches(xs, ys)`.
            targets = [name for name in names if name in ast.walk(statement.target)]
            first, last = body.span(statement.iter)[1], body.span(statement)[1]
            blamed: ast.expr | ast.stmt = statement.target
        elif isinstance(statement, ast.Assign):
            targets, blamed = [target], statement
            first, last = body.span(statement)[1], len(body.source)
        else:
            continue
        ids = {name.id for name in targets}
        later = [name for name in names if name.id in ids and first <= body.span(name)[0] < last]
        splices = tuple((*body.span(name), f"{name.id}_".encode()) for name in [*targets, *later])
        yield Edit(splices, 1.3, blamed)
        # Or some of the later uses still mean the old value.
        if len(later) not in (2, 3):
            continue
        for old in later:
            yield Edit(tuple(it for it in splices if it[0] != body.span(old)[0]), 1.45, blamed)


def copies(body: Body) -> Iterator[Edit]:
    """A copy of something that the body changes in place, made at some point before."""
    places = list(slots(body))
    for statement in statements(body):
        match statement:
            case ast.AugAssign(ast.Name(name) | ast.Subscript(ast.Name(name))) | ast.Assign(
                [ast.Subscript(ast.Name(name))]
            ):
                start = body.span(statement)[0]
                for slot in (each for each in places if each.offset <= start):
                    yield Edit((slot.holding(f"{name} = {name}.copy()"),), 1.55, statement)


def counting(body: Body) -> Iterator[Edit]:
    """A step that moves a `while` loop on."""
    for slot in slots(body):
        loop = body.parents[slot.beside]
        if isinstance(loop, ast.While) and slot.offset > body.span(loop.body[-1])[1]:
            for name in sorted(names_read(ast.walk(loop.test))):
                for sign in "+-":
                    yield Edit(
                        (slot.holding(f"{name} {sign}= 1"),), 1.4, slot.beside, adds_a_step=True
                    )
