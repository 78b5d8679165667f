"""`ember start`: find the earlier gaps that stand in a student's way."""

from ..course.bodies import is_blank
from ..course.given import is_as_given
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from ..workspace.damage import gap_damage
from ..workspace.edits import with_loans
from .judge import Judge
from .progress import judge_all, judge_until_open


def gaps_to_lend(judge: Judge, library: Snapshot, target: Gap) -> list[Gap]:
    """The gaps before `target` that need a finished body, so that the student can begin there."""
    gaps = _wanting(judge, library, target)
    _refuse_loans_that_fail(judge, library, gaps)
    return gaps


def _wanting(judge: Judge, library: Snapshot, target: Gap) -> list[Gap]:
    course, earlier = judge.course, judge.course.before(target)
    for gap in earlier:
        if damage := gap_damage(library, course, gap):
            raise damage.as_error()
    lent = {gap for gap in earlier if is_blank(library.text(gap))}
    while True:
        own = [gap for gap in [*earlier, target] if gap not in lent]
        progress = judge_until_open(judge, with_loans(library, course, lent), own)
        progress.raise_if_damaged(earlier)
        culprit = progress.current(own)
        if culprit not in earlier or culprit in lent:  # Then it is the open gap that needs a body.
            culprit = progress.first_open(own)
        if culprit is None or culprit == target:
            return [gap for gap in earlier if gap in lent]
        lent.add(culprit)


def _refuse_loans_that_fail(judge: Judge, library: Snapshot, gaps: list[Gap]) -> None:
    """The course's bodies are sure to pass only among the code that was handed out."""
    course = judge.course
    if all(is_as_given(library, course.solutions, file) for file in course.solutions.files):
        return
    progress = judge_all(judge, with_loans(library, course, gaps), gaps)
    if gap := progress.first_open(gaps):
        # With the loans in place, lines have other numbers than in the student's file.
        own = judge.verdict(library, gap)
        if own.damage:
            raise own.damage.as_error()
        named = progress.verdicts[gap].diagnosis
        if not named or named.mistake != "given-code-missing":
            named = own.diagnosis
        raise EmberError(
            f"Nothing is lent, as even the course's body for {gap.id} would not pass with the "
            "changes outside the gaps. "
            + (named.text if named else "Put back the given code as it was handed out.")
        )
