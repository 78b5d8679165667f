"""Run the course's own programs on the student's library: cells and the playground."""

from dataclasses import dataclass
from typing import Any

from ..course.bodies import blanked
from ..course.lesson import DEFAULT_SECONDS, Lesson
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from ..execution.actions import CELL_FILE, CallFunction, RunScript
from ..execution.results import RunResult
from ..tutor.exceptions import name_exception
from .attempts import with_solutions
from .healing import run_healed
from .judge import Judge
from .outside import import_damage
from .progress import Progress, judge_all
from .verdict import explain


@dataclass(frozen=True)
class CellRun:
    output: str
    needs: Gap | None = None
    error: str | None = None


@dataclass(frozen=True)
class PlayFrame:
    state: Any
    picture: str
    keys: dict[str, str]


def progress_through(judge: Judge, library: Snapshot, lesson: Lesson) -> Progress:
    return judge_all(judge, library, [*judge.course.before(lesson.gaps[0]), *lesson.gaps])


def finished_part(library: Snapshot, progress: Progress) -> Snapshot:
    """The library with its wrong gaps blank.

    A program that reaches one then stops and names it, rather than showing wrong numbers.
    """
    verdicts = progress.verdicts.values()
    return blanked(library, [v.gap for v in verdicts if v.status == "failing" and not v.damage])


def gap_needed(run: RunResult, library: Snapshot) -> Gap | None:
    failure = run.failure
    if failure and failure.kind == "NotImplementedError" and failure.frames:
        return library.gap_at(failure.frames[-1].file, failure.frames[-1].line)
    return None


def run_cell(judge: Judge, library: Snapshot, lesson: Lesson, source: bytes) -> CellRun:
    library = finished_part(library, progress_through(judge, library, lesson))
    run = run_healed(judge.runner, library, RunScript(source), lesson.seconds)
    if damage := import_damage(run, library, judge.course):
        raise damage.as_error()
    if (needs := gap_needed(run, library)) or not run.failure:
        return CellRun(run.output, needs)
    with_cell = library.with_files({CELL_FILE: source})
    error = explain(run.failure, with_cell)
    named = name_exception(run.failure, with_cell, None)
    return CellRun(run.output, error=f"{error}\n{named.text}" if named else error)


def scenes(judge: Judge) -> list[str]:
    return list(_call_playground(judge, judge.course.solutions, "SCENES"))


def play(
    judge: Judge,
    library: Snapshot,
    passed: list[Gap],
    scene: str | None,
    state: Any,
    key: str,
    size: tuple[int, int],
) -> PlayFrame:
    """The playground's next frame, on the gaps that pass and the solutions of the others."""
    course = judge.course
    others = (gap for gap in course.gaps if gap not in passed)
    library = with_solutions(library, course, others) if passed else course.solutions
    own = [gap.id for gap in passed]
    return PlayFrame(*_call_playground(judge, library, "frame", scene, state, key, *size, own))


def _call_playground(judge: Judge, library: Snapshot, name: str, *args: Any) -> Any:
    """Call a function of the course's play.py, or read a constant."""
    if (path := judge.course.playground) is None:
        raise EmberError("This course has no playground.")
    run = run_healed(judge.runner, library, CallFunction(path, name, args), DEFAULT_SECONDS)
    if run.failure:
        raise EmberError(f"The playground stopped. {explain(run.failure, library)}")
    return run.value
