"""Small wrong changes to a solution, from the tutor's edits. Good checks notice every one."""

import ast
import copy
from collections import Counter

from ..course.snapshot import Gap, decode
from ..course.syntax_tree import Body
from ..grading.judge import Judge
from ..tutor.bench import STUCK, Bench
from ..tutor.edits import Code, as_edit, code_in, edited
from ..tutor.moves import moves
from ..tutor.slips import plain_slips, slips
from ..tutor.vocabulary import Vocabulary

DEAREST = 1.45
"""Edits that cost more, such as wrapping a value in `list`, seldom change what code does."""
MORE_CASES = 5


def mutants(text: str) -> dict[str, str]:
    """The plain mutants' bodies, by names that show the change."""
    body = Body(text)
    found: dict[str, str] = {}
    names: Counter[str] = Counter()
    original = ast.unparse(body.tree)
    for node in code_in(body.statements):
        context = body.parents[node] if isinstance(node, ast.Constant) else node
        for change in plain_slips(node):
            mutant = _with(body.tree, node, change.new)
            if mutant != original and mutant not in found.values():
                before, after = ast.unparse(context), _with(context, node, change.new)
                name = f"{_head(before)} -> {_head(after)}"
                names[name] += 1
                found[name if names[name] == 1 else f"{name} ({names[name]})"] = mutant
    return found


def richer_survivors(judge: Judge, gap: Gap) -> dict[str, bool]:
    """The richer edits that pass every check, each with whether more generated cases refute it."""
    solutions = judge.course.solutions
    body, bench = (
        Body(decode(solutions.body(gap))),
        Bench(judge.runner, judge.course, solutions, gap),
    )
    changes = slips(body, Vocabulary(body, bench.given, bench.right))
    edits = [
        *filter(None, (as_edit(body, it) for it in changes if it.cost <= DEAREST)),
        *moves(body),
    ]
    by_text = {edited(body, edit): edit for edit in edits}
    _, *scores = bench.scores([edited(body), *by_text])
    passing = [text for text, score in zip(by_text, scores) if score.passed]
    _, *again = bench.scores([edited(body), *passing], MORE_CASES)
    found = {}
    for text, score in zip(passing, again):
        edit = by_text[text]
        new = _head(ast.unparse(edit.new)) if edit.new else "moved or cut"
        found[f"{_head(body.text(edit.blamed))} -> {new}"] = not score.passed and score != STUCK
    return found


def _head(code: str) -> str:
    return code.partition("\n")[0]


def _with(tree: ast.AST, node: Code, changed: Code) -> str:
    # deepcopy takes what its memo holds for a node, in place of a copy of it.
    return ast.unparse(copy.deepcopy(tree, {id(node): changed}))
