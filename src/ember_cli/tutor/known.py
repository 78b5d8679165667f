"""Recognise a known mistake by what the code does: every value that the checks saw."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..course.course import Course
from ..course.snapshot import Gap
from ..execution.actions import RunChecks
from ..execution.results import Failure, RunResult
from ..execution.runner import Runner
from ..kit.observations import Recorded
from .finding import Diagnosis


@dataclass(frozen=True)
class CheckBehaviour:
    outcome: str
    """"passed", "failed", or the exception."""
    values: tuple[Recorded, ...]


Behaviour = tuple[CheckBehaviour, ...]


@dataclass(frozen=True)
class KnownMistake:
    diagnosis: Diagnosis
    behaviour: Behaviour

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> KnownMistake:
        """The reverse of `dataclasses.asdict`."""

        def recorded(kind: str, shape: list[int], numbers: list[float], text: str) -> Recorded:
            return Recorded(kind, tuple(shape), tuple(numbers), text)

        checks = (
            CheckBehaviour(check["outcome"], tuple(recorded(**value) for value in check["values"]))
            for check in fields["behaviour"]
        )
        return cls(Diagnosis(**fields["diagnosis"]), tuple(checks))


def run_among_solutions(runner: Runner, course: Course, gap: Gap, body: str) -> RunResult:
    lesson, library = course.lesson_of(gap), course.solutions.with_bodies({gap: body})
    return runner.run(library, RunChecks(lesson.checks_path(gap), gap), lesson.lab_of(gap).seconds)


def learn_mistakes(
    runner: Runner, course: Course, gap: Gap
) -> tuple[list[KnownMistake], list[RunResult]]:
    """Run each body of the gap's known mistakes, to see how it behaves."""
    known, runs = [], []
    for mistake in course.guide(gap).mistakes:
        for body in mistake.bodies:
            runs.append(run := run_among_solutions(runner, course, gap, body))
            known.append(KnownMistake(Diagnosis(mistake.id, mistake.say), behaviour(run)))
    return known, runs


def behaviour(run: RunResult) -> Behaviour:
    return tuple(
        CheckBehaviour(_outcome(check.failure), tuple(seen.got for seen in check.seen))
        for check in run.checks
    )


def _outcome(failure: Failure | None) -> str:
    if failure is None or failure.kind == "Mismatch":
        return "failed" if failure else "passed"
    # What the student called a variable, and how Python words a division by zero, tell nothing.
    if failure.kind in ("UnboundLocalError", "ZeroDivisionError", "RecursionError"):
        return failure.kind
    return f"{failure.kind}: {re.sub(r'0x[0-9a-f]+', '', failure.text)}"


def recognise(run: RunResult, known: list[KnownMistake]) -> Diagnosis | None:
    seen = behaviour(run)
    found = {mistake.diagnosis for mistake in known if alike(seen, mistake.behaviour)}
    return found.pop() if len(found) == 1 else None


def alike(a: Behaviour, b: Behaviour) -> bool:
    outcomes = [[(check.outcome, len(check.values)) for check in side] for side in (a, b)]
    pairs = (pair for mine, theirs in zip(a, b) for pair in zip(mine.values, theirs.values))
    return outcomes[0] == outcomes[1] and all(_same_value(*pair) for pair in pairs)


def _same_value(a: Recorded, b: Recorded) -> bool:
    same_form = (a.kind, a.shape, a.text, len(a.numbers)) == (
        b.kind,
        b.shape,
        b.text,
        len(b.numbers),
    )
    return same_form and all(map(same_number, a.numbers, b.numbers))


def same_number(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-14) or (math.isnan(a) and math.isnan(b))
