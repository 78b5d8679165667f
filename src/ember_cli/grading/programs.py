"""Run a lesson's cells, and prepare the student's library for other programs of the course."""

from dataclasses import dataclass

from ..course.bodies import blanked
from ..course.lesson import Lesson
from ..course.snapshot import Gap, Snapshot
from ..execution.actions import CELL_FILE, RunScript
from ..execution.results import RunResult
from ..tutor.exceptions import name_exception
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
