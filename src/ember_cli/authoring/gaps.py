"""Prove one gap: its checks accept right code, reject wrong code, and name known mistakes."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..course.bodies import BLANK
from ..course.markers import is_in_function
from ..course.snapshot import Gap, Snapshot
from ..course.syntax_tree import Body
from ..execution.results import RunResult
from ..grading.attempts import Attempts
from ..grading.judge import Judge
from ..grading.verdict import explain
from ..tutor.diagnosis import diagnose
from .mutants import mutants, richer_survivors

HINTS = 3
FEWEST_MISTAKES = 3


@dataclass(frozen=True)
class Survivor:
    """An edit of a solution that passes every check. Most are right too, so it is no flaw."""

    name: str


def prove_gap(judge: Judge, gap: Gap) -> Iterator[str | Survivor]:
    """What is wrong with the gap."""
    course = judge.course
    yield from _words(judge, gap)
    early = course.solutions.with_bodies(dict.fromkeys(course.after(gap), BLANK))
    if not (run := _run(judge, early, gap)).passed:
        yield f"The solution fails with all later gaps blank: {why(run, early)}"
        return
    if _run_body(judge, gap, BLANK).passed:
        yield "The stub passes."
    yield from _mistakes(judge, gap)
    yield from _right_bodies(judge, gap, early)
    if not course.lab_of(gap).is_project:  # Most edits of a project's solution reach its goal too.
        yield from _mutants(judge, gap)


def _run(judge: Judge, library: Snapshot, gap: Gap) -> RunResult:
    return Attempts(judge.course, judge.runner, gap).run(library)


def _run_body(judge: Judge, gap: Gap, body: str) -> RunResult:
    return _run(judge, judge.course.solutions.with_bodies({gap: body}), gap)


def why(run: RunResult, library: Snapshot) -> str:
    names = [check.name for check in run.checks if check.failure][:1]
    reason = explain(run.failures[0], library) if run.failures else "There are no checks."
    return "\n".join([*names, reason])


def _words(judge: Judge, gap: Gap) -> Iterator[str]:
    guide, solutions = judge.course.guide(gap), judge.course.solutions
    if not is_in_function(solutions.files[gap.file], solutions.region(gap), gap.id):
        yield f"It is not inside a function called {gap.name}."
    if not (guide.what.strip() and guide.why.strip()):
        yield "It needs a `what` and a `why`."
    if len(guide.hints) != HINTS or not all(hint.strip() for hint in guide.hints):
        yield f"It needs {HINTS} hints."
    for name, title in judge.course.titles(gap).items():
        if name == title:
            yield f"The check {name} needs a docstring: it is the sentence that the student sees."


def _mistakes(judge: Judge, gap: Gap) -> Iterator[str]:
    course = judge.course
    mistakes, wrong = course.guide(gap).mistakes, course.guide(gap).wrong
    explanations = {mistake.say for mistake in mistakes if mistake.say and mistake.bodies}
    if course.lab_of(gap).is_project:
        if len(explanations) + len(wrong) < FEWEST_MISTAKES:
            yield f"It needs {FEWEST_MISTAKES} or more wrong bodies."
    elif len(explanations) < FEWEST_MISTAKES:
        yield f"It needs {FEWEST_MISTAKES} or more known mistakes, each with its own explanation."
    for number, body in enumerate(wrong, 1):
        if _run_body(judge, gap, body).passed:
            yield f"Wrong body {number} passes the checks."
    for number, mistake in enumerate(mistakes, 1):
        for variant, body in enumerate(mistake.bodies, 1):
            library = course.solutions.with_bodies({gap: body})
            run = _run(judge, library, gap)
            named = diagnose(run, library, gap, course, lambda: judge.known_mistakes(gap))
            told = named and named.text
            if run.passed:
                yield f"Known mistake {number} (body {variant}) passes the checks."
            elif told != mistake.say:
                yield (
                    f"Known mistake {number} (body {variant}) is not given its own explanation. "
                    f"Does it behave like another? It is told: {told or 'nothing.'}"
                )


def _right_bodies(judge: Judge, gap: Gap, early: Snapshot) -> Iterator[str]:
    bodies = judge.course.guide(gap).right
    if not {_shape(body) for body in bodies} - {_shape(judge.course.solution(gap))}:
        yield "It needs a right body that is written differently from the solution."
    for number, body in enumerate(bodies, 1):
        library = early.with_bodies({gap: body})
        if not (run := _run(judge, library, gap)).passed:
            yield f"Right body {number} is rejected: {why(run, library)}"


def _shape(body: str) -> str:
    return ast.dump(Body(body).tree)


def _mutants(judge: Judge, gap: Gap) -> Iterator[str | Survivor]:
    equivalent = judge.course.guide(gap).equivalent
    found = mutants(judge.course.solution(gap))
    survivors = [name for name, body in found.items() if _run_body(judge, gap, body).passed]
    for name in survivors:
        if not equivalent.get(name, "").strip():
            yield f"A mutant passes. Add a check, or a reason under [equivalent]: {name}"
    for name, refuted in richer_survivors(judge, gap).items():
        if refuted:
            yield f"A wrong mutant passes, and only more generated cases show it. Add some: {name}"
        else:
            yield Survivor(name)
    for name in equivalent.keys() - found.keys():
        yield f"[equivalent] lists something that is no mutant of the solution: {name}"


def prove_on_right_bodies(judge: Judge, gap: Gap) -> Iterator[str]:
    """The gap's solution must pass on top of each right body of the earlier gaps that it uses."""
    course = judge.course

    def fails(bodies: dict[Gap, str]) -> bool:
        return not _run(judge, course.solutions.with_bodies(bodies), gap).passed

    def used(gaps: list[Gap]) -> list[Gap]:
        """Those that it cannot do without, found by blanking halves."""
        if not gaps or not fails(dict.fromkeys(gaps, BLANK)):
            return []
        middle = len(gaps) // 2
        return used(gaps[:middle]) + used(gaps[middle:]) if middle else gaps

    if fails({}):
        return
    if course.lab_of(gap).is_project:  # It is slow and uses most gaps, so all change at once.
        others = {it: right[0] for it in course.before(gap) if (right := course.guide(it).right)}
        library = course.solutions.with_bodies(others)
        if not (run := _run(judge, library, gap)).passed:
            yield f"It fails on the right bodies of the earlier gaps: {why(run, library)}"
        return
    for earlier in used(course.before(gap)):
        for number, body in enumerate(course.guide(earlier).right, 1):
            library = course.solutions.with_bodies({earlier: body})
            if not (run := _run(judge, library, gap)).passed:
                yield f"It fails on right body {number} of {earlier.id}: {why(run, library)}"
