"""Which gaps a program could call, going by names alone. In doubt, a gap counts."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .snapshot import Gap, Snapshot, decode
from .syntax_tree import parse


class Piece(NamedTuple):
    """Some code. It can run once all that it `needs` is mentioned by code that can run."""

    needs: set[str]
    mentions: set[str]


def reachable(gaps: Iterable[Gap], library: Snapshot, programs: Iterable[bytes]) -> list[Gap]:
    pieces = [piece for source in library.files.values() for piece in _pieces_of(source)]
    mentioned = set[str]().union(*(it.mentions for each in programs for it in _pieces_of(each)))
    while ready := [piece for piece in pieces if piece.needs <= mentioned]:
        pieces = [piece for piece in pieces if not piece.needs <= mentioned]
        mentioned.update(*(piece.mentions for piece in ready))
    return [gap for gap in gaps if _needed_for(gap.name.split(".")) <= mentioned]


def _needed_for(names: Iterable[str]) -> set[str]:
    """Python calls such methods as `__add__` without their being mentioned."""
    return {name for name in names if not name.startswith("__")}


def _pieces_of(source: bytes) -> Iterator[Piece]:
    if tree := parse(source):
        return _pieces(tree.body, set())
    return iter([Piece(set(), set(re.findall(r"\w+", decode(source))))])


def _pieces(statements: list[ast.stmt], needs: set[str]) -> Iterator[Piece]:
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name, args=args, body=body, decorator_list=decorators):
                defaults = [*args.defaults, *filter(None, args.kw_defaults)]
                yield Piece(needs | _needed_for([name]), _names([*decorators, *defaults, *body]))
            case ast.ClassDef(name=name, bases=bases, body=body, decorator_list=decorators):
                yield Piece(needs | {name}, _names([*decorators, *bases]))
                yield from _pieces(body, needs | {name})
            case _:
                yield Piece(needs, _names([statement]))


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    found = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name, asname=str()):
                found.add(name)
    return found
