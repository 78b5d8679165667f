"""Run a gap's first failing check again, and record the body line by line."""

from dataclasses import dataclass, replace

from ..course.snapshot import Gap, Snapshot
from ..errors import Unfinished
from ..execution.actions import TraceCheck
from ..execution.results import RunResult, Trace
from .attempts import BRIEFLY, Attempts, with_solutions
from .healing import run_healed
from .judge import Judge
from .verdict import Verdict, checks_of, explain

SLOWDOWN = 5
"""Traced code gets this many times the usual limit."""


@dataclass(frozen=True)
class GapTrace:
    gap: Gap
    library: Snapshot
    trace: Trace
    failure: str | None
    """What the check then said, or None if the gap passes."""


def trace_gap(judge: Judge, library: Snapshot, verdict: Verdict) -> GapTrace:
    """A gap that passes is traced on its first check."""
    course, gap = judge.course, verdict.gap
    if verdict.damage:
        raise verdict.damage.as_error()
    if verdict.status == "todo":
        raise Unfinished(f"{gap.id} is still blank, so there is nothing to trace. Write it first.")
    attempts, titles = Attempts(course, judge.runner, gap), course.titles(gap)
    share = BRIEFLY if verdict.hit_a_limit else 1
    # The student's own library comes first, as the trace can follow into their other gaps. But a
    # failing gap's verdict is on a library in which those are right, and the two must agree.
    used, run = library, attempts.run(library, share_of_time=share)
    outcomes = [
        [it.passed for it in each] for each in (checks_of(run, titles, used), verdict.checks)
    ]
    stopped_in = {library.gap_at(f.file, f.line) for it in run.failures[:1] for f in it.frames}
    if verdict.status == "failing" and (outcomes[0] != outcomes[1] or stopped_in - {gap, None}):
        used = with_solutions(library, course, (other for other in course.gaps if other != gap))
        run = attempts.run(used, share_of_time=share)
    if run.failure:
        raise Unfinished(f"{gap.id} cannot run yet. {explain(run.failure, used)}")
    trace = record(judge, used, gap, run)
    if not trace.steps:
        said = verdict.diagnosis.text if verdict.diagnosis else ""
        raise Unfinished(
            f"That check ran no line of {gap.id}, so there is nothing to trace. {said}"
        )
    lines = ((step, library.same_line(used, step.file, step.line)) for step in trace.steps)
    trace.steps = [replace(step, line=line) for step, line in lines if line]
    return GapTrace(
        gap, library, trace, next((it.message for it in verdict.checks if it.message), None)
    )


def record(judge: Judge, library: Snapshot, gap: Gap, run: RunResult) -> Trace:
    """The trace of the first check that failed in `run`, which was a run on this library."""
    lesson = judge.course.lesson_of(gap)
    index, failure = next(
        ((n, it.failure) for n, it in enumerate(run.checks) if it.failure), (0, None)
    )
    is_endless = failure is not None and failure.killed
    action = TraceCheck(lesson.checks_path(gap), gap, index, failure is not None, is_endless)
    traced = run_healed(judge.runner, library, action, SLOWDOWN * lesson.lab_of(gap).seconds)
    return traced.value if isinstance(traced.value, Trace) else Trace("", [])
