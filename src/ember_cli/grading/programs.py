"""Run a lesson's cells, and prepare the student's library for other programs of the course."""

import re
from dataclasses import dataclass

from ..course.bodies import blanked, is_blank
from ..course.lesson import Lesson
from ..course.snapshot import Gap, Snapshot, decode
from ..errors import EmberError, Unfinished
from ..execution.actions import CELL_FILE, Action, RunScript
from ..execution.limits import MOST_MEMORY
from ..execution.results import RunResult
from ..execution.runner import Listener
from ..tutor.exceptions import name_exception
from .healing import run_healed
from .judge import Judge
from .outside import import_damage
from .progress import Progress, judge_all
from .verdict import explain

STEP_SECONDS = 60.0
"""A program's time limit from one report to the next."""


@dataclass(frozen=True)
class CellRun:
    output: str
    needs: Gap | None = None
    error: str | None = None


def progress_through(judge: Judge, library: Snapshot, lesson: Lesson, program: bytes) -> Progress:
    """Of the gaps that a program of this lesson may use. A project is slow to judge, and nothing
    in the library builds on it, so it counts only if the program names it.
    """
    course, words = judge.course, set(re.findall(r"\w+", decode(program)))
    gaps = [
        gap
        for gap in course.through(lesson)
        if not course.lab_of(gap).is_project or gap.name.partition(".")[0] in words
    ]
    return judge_all(judge, library, gaps)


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


def _needs(what: str, library: Snapshot, gap: Gap) -> Unfinished:
    return Unfinished(
        f"{what} needs {gap.id}, of lesson {gap.lesson_id[1:]}, which does not pass yet. Finish it "
        "in `ember watch`, or borrow it with `ember start` at a later gap.",
        gap.file,
        library.region(gap).line,
    )


def raise_if_unfinished(library: Snapshot, lesson: Lesson, what: str) -> None:
    """For a blank gap of the lesson itself, ahead of a download that would be of no use yet."""
    for gap in (gap for lab in lesson.labs if not lab.is_project for gap in lab.gaps):
        if library.has(gap) and is_blank(library.text(gap)):
            raise _needs(what, library, gap)


def run_program(
    judge: Judge,
    library: Snapshot,
    action: Action,
    what: str,
    listener: Listener | None = None,
    memory: float = MOST_MEMORY,
) -> RunResult:
    """Run a milestone or a chat, and raise whatever stopped it."""
    run = run_healed(judge.runner, library, action, STEP_SECONDS, listener, memory)
    if damage := import_damage(run, library, judge.course):
        raise damage.as_error()
    if gap := gap_needed(run, library):
        raise _needs(what, library, gap)
    if run.failure and run.failure.kind == "Refusal":
        raise EmberError(run.failure.text)
    if run.failure:
        raise Unfinished(f"{what} stopped. {explain(run.failure, library)}")
    return run


def run_cell(judge: Judge, library: Snapshot, lesson: Lesson, source: bytes) -> CellRun:
    library = finished_part(library, progress_through(judge, library, lesson, source))
    run = run_healed(judge.runner, library, RunScript(source), lesson.seconds)
    if damage := import_damage(run, library, judge.course):
        raise damage.as_error()
    if (needs := gap_needed(run, library)) or not run.failure:
        return CellRun(run.output, needs)
    with_cell = library.with_files({CELL_FILE: source})
    error = explain(run.failure, with_cell)
    named = name_exception(run.failure, with_cell, None)
    return CellRun(run.output, error=f"{error}\n{named.text}" if named else error)
