"""Name the student's mistake. A wrong name is worse than none, so each rule must be sure."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence

from ..course.bodies import is_stub
from ..course.course import Course
from ..course.snapshot import Gap, Snapshot, digest
from ..course.syntax_tree import Body, file_line
from ..execution.results import Failure, RunResult
from .bench import given_code, right_bodies
from .exceptions import name_exception
from .finding import Diagnosis
from .known import KnownMistake, recognise
from .traps import as_diagnosis, context_of, find_trap, unused_argument
from .values import name_difference


def diagnose(
    run: RunResult,
    library: Snapshot,
    gap: Gap,
    course: Course,
    known: Callable[[], list[KnownMistake]],
) -> Diagnosis | None:
    """The first rule that is sure. `known` is slow to work out, so it is called only if needed."""
    if not run.failures:
        return None
    first = run.failures[0]
    exception = name_exception(first, library, gap)
    if first.kind == "NotImplementedError":
        return _stub_left(library, gap)
    if first.kind == "Timeout" and not run.failure and course.lab_of(gap).is_project:
        text = (
            "That takes too long. Try fewer steps or a smaller model, and see that each loop ends."
        )
        return Diagnosis("project-too-slow", text)
    if run.failure or first.killed:
        return exception
    named = None if first.frames else _no_return(run, library, gap, course.solution(gap))
    if named := named or recognise(run, known()):
        return named
    context = context_of(library, gap, right_bodies(course, gap))
    if trap := find_trap(context):
        return as_diagnosis(trap, library.region(gap).line)
    if course.lab_of(gap).is_project:  # Its method is free, so no value or argument tells anything.
        return exception or _advice(first)
    return (
        exception
        or _advice(first)
        or unused_argument(context, given_code(library, gap))
        or name_difference(run)
    )


def _advice(failure: Failure) -> Diagnosis | None:
    """What the check itself was sure of."""
    if not failure.advice:
        return None
    return Diagnosis(f"check-{digest(failure.advice.encode())[:4]}", failure.advice)


def _stub_left(library: Snapshot, gap: Gap) -> Diagnosis | None:
    for statement in filter(is_stub, Body(library.text(gap)).statements):
        line = file_line(statement, library.region(gap).line)
        return Diagnosis(
            "stub-left",
            f"The `raise NotImplementedError` that held the gap's place is still on line {line}. "
            "Python stops there, so delete it.",
        )
    return None


def _no_return(run: RunResult, library: Snapshot, gap: Gap, solution: str) -> Diagnosis | None:
    body, name = library.text(gap), gap.name.rpartition(".")[2]
    if not _returns(Body(solution).statements) or _returns(Body(body).statements):
        return None
    if re.search(rf"(?m)^def {name}\(", body):
        return Diagnosis(
            "def-in-the-gap",
            "The function's `def` line is already there, above the gap. Yours makes a second "
            "function, which nothing calls. Write only what goes inside.",
        )
    if any(check.output for check in run.checks):
        return Diagnosis(
            "print-for-return",
            "Your answer is printed, but not returned. `print` shows a value to you; "
            "only `return` hands it to the code that called the function.",
        )
    text = "Your function never returns a value, so its caller gets `None`. Use `return`."
    return Diagnosis("no-return", text)


def _returns(body: Sequence[ast.AST]) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in _outside_functions(body))


def _outside_functions(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if not isinstance(node, ast.FunctionDef | ast.expr):
            yield node
            yield from _outside_functions(list(ast.iter_child_nodes(node)))
