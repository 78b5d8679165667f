"""Edits that take a piece of a right body, with its variables renamed to the student's."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from ..course.syntax_tree import Body
from .edits import LARGE_EDIT, Change, Code, Edit, code_in, copy_with, is_operand, tokens
from .moves import slots
from .vocabulary import Vocabulary, bound_names

HOLE = "__hole__"
"""In a piece of a right body, the place where the student's own expression goes."""
MOST_RENAMINGS = 6

# Costs, on the scale of `Change.cost`. benchmarks/tutor.py shows what a change to them does.
ADDITION, AROUND_A_VARIABLE, IF_UNLIKE, PER_LESS_LIKELY_NAME = 1.9, 2.25, 0.7, 0.15
PER_WORD_LOST, PER_WORD_GAINED, PER_WORD_AROUND, PER_WORD_INSERTED = 0.05, 0.025, 0.04, 0.015


class Transplants:
    def __init__(
        self,
        body: Body,
        right: Sequence[Body],
        words: Vocabulary,
        stop_if_asked: Callable[[], None],
    ) -> None:
        """This is slow, so `stop_if_asked` is called often."""
        self._body, self._variables = body, words.own_variables
        pieces: dict[str, tuple[Code, float]] = {}
        for number, other in enumerate(right):
            for piece, cost in _Donor(other, body, words).pieces():
                stop_if_asked()
                pieces.setdefault(ast.unparse(piece), (piece, cost + (0.05 if number else 0)))
        self._pieces = [(text, piece, cost) for text, (piece, cost) in pieces.items()]

    def edits(self) -> Iterator[Change | Edit]:
        for node in code_in(self._body.statements):
            if not isinstance(getattr(node, "ctx", None), ast.Store):
                yield from self._in_place_of(node)
                yield from self._around(node)
        yield from self._insertions()

    def _in_place_of(self, node: Code) -> Iterator[Change]:
        """The more alike a piece is to the student's, the cheaper."""
        own = tokens(spelt := ast.unparse(node))
        is_right = own.total() > 2 and any(spelt == text for text, _, _ in self._pieces)
        if is_right or isinstance(node, ast.For | ast.While | ast.If | ast.With | ast.Try):
            return  # That would only make up for a mistake elsewhere, or rewrite too much to tell.
        for text, piece, cost in self._pieces:
            if _kind(piece) is _kind(node) and HOLE not in text:
                theirs = tokens(text)
                shared = (own & theirs).total()
                lost, gained = own.total() - shared, theirs.total() - shared
                if shared or lost + gained < 12:
                    unlike = (lost + gained) / max(own.total() + theirs.total(), 1)
                    yield Change(
                        node,
                        piece,
                        LARGE_EDIT
                        + cost
                        + PER_WORD_LOST * lost
                        + PER_WORD_GAINED * gained
                        + IF_UNLIKE * unlike,
                    )

    def _around(self, node: Code) -> Iterator[Edit]:
        if is_operand(node, self._body.parents[node]) and not isinstance(node, ast.Constant):
            start, stop = self._body.span(node)
            # If a variable needs wrapping, its mistake is more likely where it was set.
            base = (
                AROUND_A_VARIABLE
                if isinstance(node, ast.Name) and node.id in self._variables
                else ADDITION
            )
            for text, _, cost in self._pieces:
                if HOLE in text:
                    new = f"({text.replace(HOLE, f'({self._body.text(node)})')})".encode()
                    yield Edit(
                        ((start, stop, new),),
                        base + cost + PER_WORD_AROUND * tokens(text).total(),
                        node,
                    )

    def _insertions(self) -> Iterator[Edit]:
        """A step that the student's body may lack."""
        own = {ast.unparse(node) for node in code_in(self._body.statements)}
        places = list(slots(self._body))
        for text, piece, cost in self._pieces:
            if (
                isinstance(piece, ast.stmt)
                and text not in own
                and not isinstance(piece, ast.Return)
            ):
                price = ADDITION + cost + PER_WORD_INSERTED * tokens(text).total()
                for slot in places:
                    yield Edit((slot.holding(text),), price, slot.beside, adds_a_step=True)


def _kind(node: Code) -> type:
    """Only pieces of one kind stand in for each other."""
    if isinstance(node, ast.expr):
        return ast.expr
    return ast.Assign if isinstance(node, ast.AugAssign | ast.Expr) else type(node)


class _Donor:
    """A right body, and which of the student's variables each of its own may stand for."""

    def __init__(self, right: Body, body: Body, words: Vocabulary) -> None:
        self._right = right
        theirs, mine = _roles(right), _roles(body)
        self._own = set(theirs) - set(words.given)
        self._candidates = {
            name: sorted(mine, key=lambda it: -_likeness(name, theirs[name], it, mine[it]))[:3]
            for name in self._own
        }
        stores = Counter(bound_names(ast.walk(right.tree)))
        self._definitions = {
            target.id: value
            for node in ast.walk(right.tree)
            if isinstance(node, ast.Assign)
            for target, value in _assigned(node)
            if stores[target.id] == 1 and target.id in self._own
        }

    def pieces(self) -> Iterator[tuple[Code, float]]:
        for node in code_in(self._right.statements):
            if isinstance(getattr(node, "ctx", None), ast.Store) or isinstance(node, ast.Constant):
                continue
            for piece in [node, *_with_holes(node)]:
                yield from self._renamed(piece, 0)
                if self._free(piece) & self._definitions.keys():
                    yield from self._renamed(self._inlined(piece), 0.1)

    def _free(self, piece: Code) -> set[str]:
        """The right body's own variables that the piece takes from the code around it."""
        names = {node.id for node in ast.walk(piece) if isinstance(node, ast.Name)}
        inner = (
            node.target if isinstance(node, ast.comprehension | ast.For) else node
            for node in ast.walk(piece)
            if isinstance(node, ast.comprehension | ast.For | ast.arguments)
        )
        return (names & self._own) - {it for node in inner for it in bound_names(ast.walk(node))}

    def _inlined(self, piece: Code, depth: int = 0) -> Code:
        uses = (
            it
            for it in ast.walk(piece)
            if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)
        )
        memo = {
            id(name): self._inlined(self._definitions[name.id], depth + 1)
            for name in uses
            if name.id in self._definitions and depth < 4
        }
        return _replaced(piece, memo) if memo else piece

    def _renamed(self, piece: Code, cost: float) -> Iterator[tuple[Code, float]]:
        free = sorted(self._free(piece))
        if not free:
            yield piece, cost
            return
        options = [self._candidates[name] for name in free]

        def rank(choice: tuple[str, ...]) -> int:
            return sum(names.index(name) for names, name in zip(options, choice))

        choices = [it for it in islice(product(*options), 100) if len(set(it)) == len(it)]
        for choice in sorted(choices, key=rank)[:MOST_RENAMINGS]:
            new = dict(zip(free, choice))
            names = (it for it in ast.walk(piece) if isinstance(it, ast.Name) and it.id in new)
            renamed = _replaced(
                piece, {id(name): copy_with(name, id=new[name.id]) for name in names}
            )
            yield renamed, cost + PER_LESS_LIKELY_NAME * rank(choice)


def _assigned(node: ast.Assign) -> Iterator[tuple[ast.Name, ast.expr]]:
    target, value = node.targets[0], node.value
    both_tuples = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
    pairs = zip(target.elts, value.elts) if both_tuples else [(target, value)]  # type: ignore[attr-defined]
    return ((name, it) for name, it in pairs if isinstance(name, ast.Name))


def _roles(body: Body) -> dict[str, Counter[str]]:
    """For each variable of the body, the words around the places where it is set and used."""
    roles: dict[str, Counter[str]] = {name: Counter() for name in bound_names(ast.walk(body.tree))}
    for node in ast.walk(body.tree):
        name = node.id if isinstance(node, ast.Name) else getattr(node, "arg", None)
        if name not in roles or isinstance(node, ast.keyword):
            continue
        parent = body.parents[node]
        if isinstance(node, ast.arg):
            roles[name]["an argument"] += 5
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            if isinstance(parent, ast.Tuple):
                roles[name][f"item {parent.elts.index(node)} of {len(parent.elts)}"] += 3  # type: ignore[arg-type]
                parent = body.parents[parent]
            source = getattr(parent, "iter", None) or getattr(parent, "value", None)
            roles[name]["looped" if hasattr(parent, "iter") else type(parent).__name__] += 2
            roles[name].update(set(tokens(ast.unparse(source))) if source else ())
        else:
            roles[name][f"in {type(parent).__name__} {getattr(parent, 'attr', '')}"] = 1
    return roles


def _likeness(name: str, role: Counter[str], other: str, other_role: Counter[str]) -> float:
    shared = (role & other_role).total() / max((role | other_role).total(), 1)
    return shared + 0.5 if name == other else shared


def _with_holes(node: Code) -> Iterator[ast.expr]:
    """The expression with each of its main parts left open in turn."""
    parts: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right):
            parts = [left, right]
        case ast.Call(ast.Attribute(receiver), args):
            parts = [receiver, *args[:1]]
        case ast.Call(_, args):
            parts = args[:2]
        case ast.Subscript(value):
            parts = [value]
        case ast.IfExp(_, yes, no):
            parts = [yes, no]
    for part in parts:
        yield _replaced(node, {id(part): ast.Name(HOLE, ast.Load())})


def _replaced(node: Any, new: Mapping[int, ast.AST]) -> Any:
    """A copy of the tree with other nodes in place of some, which are given by their ids."""
    if id(node) in new:
        return new[id(node)]
    if isinstance(node, list):
        return [_replaced(each, new) for each in node]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    return copy_with(node, **{name: _replaced(it, new) for name, it in ast.iter_fields(node)})
