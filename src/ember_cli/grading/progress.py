"""How far a student has come: the verdicts of many gaps, and what follows from them."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from ..course.bodies import is_blank
from ..course.course import Course
from ..course.lesson import Lab
from ..course.snapshot import Gap, Snapshot
from ..execution.runner import Runner
from ..workspace.workspace import Workspace
from .cache import Cache
from .judge import Judge
from .verdict import Status, Verdict

WORTH_A_POOL = 30
"""With fewer gaps to run, starting a second supervisor takes longer than it saves."""


@dataclass
class Progress:
    course: Course
    verdicts: dict[Gap, Verdict] = field(default_factory=dict)

    def is_done(self, *gaps: Gap) -> bool:
        return all(gap in self.verdicts and self.verdicts[gap].done for gap in gaps)

    def first_open(self, gaps: Iterable[Gap]) -> Gap | None:
        return next((gap for gap in gaps if not self.is_done(gap)), None)

    def follow_blame(self, gap: Gap) -> Gap:
        """The gap itself or, if it is blocked, the one to blame."""
        verdict = self.verdicts.get(gap)
        return verdict.blame if verdict and verdict.blame else gap

    def current(self, among: Iterable[Gap] | None = None) -> Gap | None:
        """The gap to work on: the first that is not done, or the one that blocks it."""
        gap = self.first_open(self.course.gaps if among is None else among)
        return self.follow_blame(gap) if gap else None

    def counts(self) -> Counter[Status]:
        return Counter(verdict.status for verdict in self.verdicts.values())

    def finished_labs(self) -> list[Lab]:
        labs = (lab for lesson in self.course.lessons for lab in lesson.labs)
        return [lab for lab in labs if self.is_done(*lab.gaps)]

    def raise_if_damaged(self, gaps: Iterable[Gap]) -> None:
        for gap in gaps:
            if gap in self.verdicts and (damage := self.verdicts[gap].damage):
                raise damage.as_error()


def new_judge(workspace: Workspace) -> Judge:
    cache = Cache(workspace.course, workspace.store)
    return Judge(workspace.course, Runner(workspace.course.root), cache)


@contextmanager
def judging(workspace: Workspace) -> Iterator[Judge]:
    judge = new_judge(workspace)
    with judge.runner:
        yield judge


def judge_all(judge: Judge, library: Snapshot, gaps: Sequence[Gap]) -> Progress:
    return Progress(judge.course, {each.gap: each for each in _verdicts(judge, library, gaps)})


def judge_until_open(judge: Judge, library: Snapshot, gaps: Sequence[Gap]) -> Progress:
    """The verdicts up to the first gap that is not done, enough to tell the current one."""
    progress = Progress(judge.course)
    with closing(_verdicts(judge, library, gaps)) as verdicts:
        for verdict in verdicts:
            progress.verdicts[verdict.gap] = verdict
            if not verdict.done:
                break
    return progress


def _verdicts(judge: Judge, library: Snapshot, gaps: Sequence[Gap]) -> Generator[Verdict]:
    """In order: from the cache for as long as it has them, and then on every core."""
    for place, gap in enumerate(gaps):
        if not (recalled := judge.recall(library, gap)):
            yield from _judged_afresh(judge, library, gaps[place:])
            return
        yield recalled


def _judged_afresh(judge: Judge, library: Snapshot, gaps: Sequence[Gap]) -> Iterator[Verdict]:
    def work(judge: Judge, gap: Gap) -> Verdict:
        return judge.verdict(library, gap)

    if not is_worth_a_pool(judge, library, gaps):
        return (work(judge, gap) for gap in gaps)
    from .pool import parallel_map  # A warm cache needs no threads, and so not their import.

    return parallel_map(judge, work, gaps)


def is_worth_a_pool(judge: Judge, library: Snapshot, gaps: Sequence[Gap]) -> bool:
    unknown = (gap for gap in gaps if not judge.recall(library, gap))
    return sum(not is_blank(library.text(gap)) for gap in unknown) >= WORTH_A_POOL
