"""The runs of one gap's checks that lead to its verdict."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..course.course import Course
from ..course.placement import misplacement
from ..course.snapshot import Gap, Snapshot
from ..execution.actions import RunChecks
from ..execution.results import Failure, RunResult
from ..execution.runner import Listener, Runner
from .healing import run_healed

BRIEFLY = 1 / 8
"""The share of the time limit for code that has been seen to run into the whole of it."""
REPEATS = 12
"""How often code that draws on chance has to pass."""


@dataclass
class Attempts:
    course: Course
    runner: Runner
    gap: Gap
    results: list[RunResult] = field(default_factory=list)
    """All so far. The verdict depends on whatever any of them depended on."""

    def run(
        self, library: Snapshot, listener: Listener | None = None, share_of_time: float = 1
    ) -> RunResult:
        lesson = self.course.lesson_of(self.gap)
        checks = RunChecks(lesson.checks_path(self.gap), self.gap)
        seconds = lesson.lab_of(self.gap).seconds * share_of_time
        self.results.append(run_healed(self.runner, library, checks, seconds, listener))
        return self.results[-1]

    def repeat_if_lucky(self, library: Snapshot, result: RunResult) -> RunResult:
        """A pass that chance may have had a hand in is tried again. Returns the first failure."""
        for _ in range(REPEATS if result.reach.chance else 0):
            if not result.passed:
                break
            result = self.run(library)
        return result

    def passes(self, library: Snapshot, share_of_time: float = 1) -> bool:
        return self.repeat_if_lucky(library, self.run(library, None, share_of_time)).passed


def with_solutions(library: Snapshot, course: Course, gaps: Iterable[Gap]) -> Snapshot:
    """The library with the course's own bodies in these gaps, where their markers are sound."""
    present = (gap for gap in gaps if library.has(gap))
    sound = (gap for gap in present if not misplacement(library, course.solutions, gap))
    return library.with_bodies({gap: course.lendable(library, gap) for gap in sound})


def relocated(run: RunResult, lent: Snapshot, library: Snapshot) -> RunResult:
    """The run of a library with lent bodies, with its line numbers as the student sees them."""

    def move(failure: Failure | None) -> Failure | None:
        if failure is None:
            return None
        lines = ((f, library.same_line(lent, f.file, f.line)) for f in failure.frames)
        return replace(failure, frames=tuple(replace(f, line=line) for f, line in lines if line))

    checks = [replace(check, failure=move(check.failure)) for check in run.checks]
    return replace(run, checks=checks, failure=move(run.failure))
