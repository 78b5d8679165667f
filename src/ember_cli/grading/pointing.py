"""Ask the tutor where a failing gap's mistake is. No verdict waits for this."""

__lazy_modules__ = ["ember_cli.execution.results", "ember_cli.grading.attempts"]

import math
from collections.abc import Callable
from dataclasses import asdict

from ..course.snapshot import Snapshot
from ..execution.results import RunResult
from ..tutor.finding import Suspect
from .attempts import BRIEFLY, Attempts, relocated, with_solutions
from .judge import Judge
from .verdict import Verdict

NOT_IN_THE_BODY = {"second-def", "outside-the-gap", "given-code-changed", "given-code-missing"}
NOT_IN_THE_BODY |= {"unsteady"}


def has_suspect_to_find(verdict: Verdict) -> bool:
    named = verdict.diagnosis.mistake if verdict.diagnosis else None
    return verdict.status == "failing" and not verdict.damage and named not in NOT_IN_THE_BODY


def suspect_of(
    judge: Judge,
    library: Snapshot,
    verdict: Verdict,
    meanwhile: Callable[[Suspect], None] = lambda suspect: None,
) -> Suspect | None:
    course, gap = judge.course, verdict.gap
    if not has_suspect_to_find(verdict):
        return None
    if (cached := judge.cache.get(gap, "suspect", library)) is not None:
        return Suspect(**cached) if cached else None
    # These are slow to import, and a verdict needs none of them.
    from ..tutor.bench import Bench
    from ..tutor.suspect import find_suspect
    from ..tutor.trace import first_nan
    from .tracing import record

    solved = with_solutions(library, course, course.gaps)
    attempts, bench = Attempts(course, judge.runner, gap), Bench(judge.runner, course, solved, gap)

    def with_body(body: bytes) -> Snapshot:
        return solved.with_bodies({gap: body})

    alone = with_body(library.body(gap))
    run = attempts.run(alone, share_of_time=BRIEFLY if verdict.hit_a_limit else 1)

    def nan_line() -> int | None:
        step = first_nan(record(judge, alone, gap, run).steps) if _saw_nan(run) else None
        is_in_gap = step and alone.gap_at(step.file, step.line) == gap
        return library.same_line(alone, step.file, step.line) if step and is_in_gap else None

    suspect = find_suspect(
        bench,
        library,
        gap,
        relocated(run, alone, library),
        course.guide(gap).mistakes,
        verdict.diagnosis.mistake if verdict.diagnosis else None,
        passes=lambda body: attempts.run(with_body(body), share_of_time=0.5).passed,
        first_nan=nan_line,
        meanwhile=meanwhile,
    )
    runs = [*attempts.results, *bench.runs]
    judge.cache.put(gap, "suspect", asdict(suspect) if suspect else {}, library, runs, always=True)
    return suspect


def _saw_nan(run: RunResult) -> bool:
    failed = [check for check in run.checks if check.failure][:1]
    return any(any(map(math.isnan, seen.got.numbers)) for check in failed for seen in check.seen)
