"""Find the statement that a body shares with known mistakes' bodies, and with no right one."""

import ast
from collections import Counter
from collections.abc import Sequence

from ..course.guide import Mistake
from ..course.syntax_tree import Body, label_of, likeness
from .edits import copy_with
from .moves import statements
from .vocabulary import bound_names

Traits = Counter[tuple[str, ...]]
"""The words of a statement, and each with the word that it stands under."""

WORTH_OF_LIKENESS = 2
"""A statement scores 1 for each trait that only wrong bodies have, and up to this for likeness."""
USUAL = 3
"""A statement that this many of the mistakes have is a matter of style."""
SAYS_NOTHING = {"", "np", "Assign", "Return", "Expr"}


def mistaken_statement(
    body: Body, mistakes: Sequence[Mistake], named: str | None, right: Sequence[Body]
) -> ast.stmt | None:
    """The statement that scores best, if it leads the next by enough.

    A body with two mistakes behaves like no known one, and so none is `named`. It may still look
    like one, but that takes more.
    """
    steps = {
        it.id: [s for text in it.bodies for s in _steps(Body(text)).values()] for it in mistakes
    }
    least_lead, least_likeness = (1, 0.0) if named in steps else (2, 0.6)
    wrong = steps[named] if named in steps else [it for each in steps.values() for it in each]
    right_steps = [traits for each in right for traits in _steps(each).values()]
    right_steps += [it for it in wrong if sum(it in each for each in steps.values()) >= USUAL]
    wrong_steps = [it for it in wrong if it not in right_steps]
    telling = set().union(*wrong_steps).difference(*right_steps)
    scores: dict[ast.stmt, float] = {}
    for step, traits in _steps(body).items():
        if traits not in right_steps:
            alike = max((likeness(traits, other) for other in wrong_steps), default=0)
            if alike >= least_likeness:
                scores[step] = len(telling & traits.keys()) + WORTH_OF_LIKENESS * alike
    first, second, *_ = *sorted(scores.values(), reverse=True), 0, 0
    return max(scores, key=scores.__getitem__) if first - second >= least_lead else None


def _steps(body: Body) -> dict[ast.stmt, Traits]:
    """Of a statement with a block, only its first line counts."""
    own = set(bound_names(ast.walk(body.tree)))
    return {
        step: _traits(copy_with(step, body=[], orelse=[], handlers=[], finalbody=[]), own)
        for step in statements(body)
        if not isinstance(step, ast.FunctionDef)
    }


def _traits(step: ast.stmt, own_variables: set[str]) -> Traits:
    def word(node: ast.AST) -> str:
        match node:
            case ast.Name(name):
                return "" if name in own_variables else name
            case ast.Call(ast.Attribute(_, name)):
                return f"{name}()"
            case ast.Compare(ops=[first, *_]):
                return type(first).__name__
            case ast.keyword(str(name)):
                return name
        return label_of(node)

    parts = ast.stmt | ast.expr | ast.keyword | ast.comprehension
    traits = Traits()
    for node in (it for it in ast.walk(step) if isinstance(it, parts)):
        if word(node) not in SAYS_NOTHING:
            traits[word(node),] += 1
        if not isinstance(node, ast.Assign | ast.Return | ast.Expr):
            traits.update(
                (word(node), field, word(child))
                for field, value in ast.iter_fields(node)
                for child in (value if isinstance(value, list) else [value])
                if isinstance(child, parts) and field != "func" and word(child) not in SAYS_NOTHING
            )
    return traits
