"""Find the other gap that makes a right body fail."""

from bisect import bisect_left
from collections.abc import Collection

from ..course.bodies import blanked
from ..course.snapshot import Gap, Snapshot
from ..execution.results import RunResult
from .attempts import BRIEFLY, Attempts, with_solutions


def wrong_gap_called(
    attempts: Attempts, library: Snapshot, own: RunResult, wrong: Collection[Gap]
) -> Gap | None:
    """One of these that the checks call. That takes a short run at most, and blame takes many."""

    def raised_in(run: RunResult) -> Gap | None:
        ends = (failure.frames[-1] for failure in run.failures if failure.frames)
        gaps = (library.gap_at(frame.file, frame.line) for frame in ends)
        return next((gap for gap in gaps if gap in wrong), None)

    if not wrong:
        return None
    return raised_in(own) or raised_in(attempts.run(blanked(library, list(wrong))))


def find_blame(attempts: Attempts, library: Snapshot, own: RunResult) -> Gap | None:
    """Give the student's bodies back in course order: the one that breaks the gap is to blame.

    `own` is the failure on the library as it is. None means that it was bad luck.
    """
    course = attempts.course
    imported = set().union(*(result.imported for result in attempts.results))
    others = [
        other
        for other in course.gaps
        if other != attempts.gap
        and other.file in imported
        and library.text(other) != course.solution(other)
    ]
    if not others:
        return None

    def fails_with(given_back: int) -> bool:
        lent = with_solutions(library, course, others[given_back:])
        return not attempts.passes(lent, 2 * BRIEFLY if own.killed else 1)

    # The gap in which the failure arose is the likeliest, and trying it first saves many runs.
    frames = (frame for failure in own.failures[:1] for frame in failure.frames)
    stood_in = [gap for f in frames if (gap := library.gap_at(f.file, f.line)) and gap in others]
    if stood_in:
        place = others.index(stood_in[-1])
        if not fails_with(place) and (own.killed or fails_with(place + 1)):
            return others[place]
    culprit = others[bisect_left(range(1, len(others)), True, key=fails_with)]
    if own.killed:
        return culprit
    return (
        culprit if not attempts.passes(library) and _is_used(attempts, library, culprit) else None
    )


def _is_used(attempts: Attempts, library: Snapshot, other: Gap) -> bool:
    """Whether the checks can tell the student's body from a blank one, or do without it."""
    course = attempts.course
    rest = [gap for gap in course.gaps if gap not in (attempts.gap, other)]
    lent = with_solutions(library, course, rest)
    return not attempts.run(blanked(lent, [other])).passed or not attempts.run(lent).passed
