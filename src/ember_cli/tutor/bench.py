"""Try bodies for one gap by the hundred. The results guide the tutor, and are never verdicts."""

import __future__

import ast
import marshal
import re
import warnings
from collections.abc import Iterator, Sequence
from types import CodeType

from ..course.course import Course
from ..course.functions import definitions, find_definition
from ..course.snapshot import Gap, Snapshot, decode
from ..course.syntax_tree import Body, parse
from ..execution.actions import TryBodies
from ..execution.results import RunResult, Score
from ..execution.runner import Runner

STUCK = Score(passed=False, reached=-1)
DOCSTRING = re.compile(r'(:\n +)""".*?"""', re.DOTALL)
"""It would be compiled anew for each try."""
MOST_RESTARTS = 3
"""A body that hangs inside NumPy, or crashes, costs a worker. After this many, the search ends."""


class Bench:
    def __init__(self, runner: Runner, course: Course, library: Snapshot, gap: Gap) -> None:
        """`library` has the solution in every gap."""
        self.runner, self._library, self._gap = runner, library, gap
        self._lesson = course.lesson_of(gap)
        self.is_quick = not course.lab_of(gap).is_project
        """Each try of a project would be a whole training run."""
        self._above, self._below = _function_around(library, gap)
        lazy_hints = b"from __future__ import annotations" in library.files[gap.file]
        self._flags = __future__.annotations.compiler_flag if lazy_hints else 0
        self._codes: dict[bytes, bytes | None] = {}
        self._restarts, self._cannot_run = 0, False
        self.right = right_bodies(course, gap)
        self.runs: list[RunResult] = []
        self.given = given_code(library, gap)

    def prepare(self, bodies: Sequence[bytes]) -> list[bytes | None]:
        """Compile them. This can be done on one core while the worker has another."""
        with warnings.catch_warnings(action="ignore"):
            for body in bodies:
                if body not in self._codes:
                    self.runner.stop_if_interrupted()
                    self._codes[body] = self._compile(body)
        return [self._codes[body] for body in bodies]

    def _compile(self, body: bytes) -> bytes | None:
        source = self._above + body + self._below
        try:
            with warnings.catch_warnings(action="ignore"):  # They are about our edits.
                code = compile(source, self._gap.file, "exec", self._flags, True, optimize=0)
        except SyntaxError, ValueError, RecursionError, MemoryError:
            return None
        return next(map(marshal.dumps, _code_called(self._gap.name, code)), None)

    def scores(
        self, bodies: Sequence[bytes], times_the_cases: int = 1, at_any_cost: bool = False
    ) -> list[Score]:
        """One for each body. The check that the first one fails is tried first on the others."""
        original, *waiting = self.prepare(bodies)
        start, scores = STUCK, list[Score]()
        while (at_any_cost or self._restarts <= MOST_RESTARTS) and not self._cannot_run:
            path, rest = self._lesson.checks_path(self._gap), waiting[len(scores) :]
            action = TryBodies(path, self._gap, [original, *rest], times_the_cases)
            self.runs.append(
                run := self.runner.run(
                    self._library,
                    action,
                    self._lesson.lab_of(self._gap).seconds * times_the_cases / 8,
                )
            )
            if not run.scores:
                self._cannot_run = True
                break
            start, scores = run.scores[0], scores + run.scores[1:]
            if len(scores) == len(waiting):
                break
            scores.append(STUCK)
            self._restarts += 1
        return [start, *scores, *[STUCK] * (len(waiting) - len(scores))]


def _code_called(name: str, code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            if constant.co_qualname == name:
                yield constant
            yield from _code_called(name, constant)


def right_bodies(course: Course, gap: Gap) -> list[Body]:
    return [Body(text) for text in (course.solution(gap), *course.guide(gap).right)]


def given_code(library: Snapshot, gap: Gap) -> list[ast.stmt]:
    """The gap's function, without its body."""
    above, below = _function_around(library, gap)
    tree = parse(above + library.region(gap).indent + b"pass\n" + below)
    return tree.body if tree else []


def _function_around(library: Snapshot, gap: Gap) -> tuple[bytes, bytes]:
    """The source above and below the body that makes it a function, in a bare copy of its class."""
    source, region = library.files[gap.file], library.region(gap)
    function = find_definition(source, gap.name, region.head)
    if function is None:
        return b"", b""
    classes = b"".join(
        b"%bclass %b:\n" % (outer.indent, outer.name.rpartition(".")[2].encode())
        for outer in definitions(source)
        if outer.start < function.start < outer.stop
    )
    above, below = source[function.start : region.head], source[region.tail : function.stop]
    return classes + DOCSTRING.sub(r"\1pass", decode(above), 1).encode(), decode(below).encode()
