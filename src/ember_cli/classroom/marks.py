"""One student's marks, and what the marks of a class add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..course.snapshot import Gap
from ..grading.verdict import Verdict


@dataclass(frozen=True)
class Marks:
    folder: str
    """As the teacher gave it."""
    verdicts: Sequence[Verdict]
    """One for each of the teacher's gaps."""
    error: str | None = None
    """Why nothing could be marked."""

    def earned(self, gaps: Iterable[Gap] | None = None) -> int:
        among = None if gaps is None else set(gaps)
        return sum(earns(it) for it in self.verdicts if among is None or it.gap in among)

    @property
    def stuck_at(self) -> Gap | None:
        """The first gap that is neither earned nor borrowed, unless damage hides it."""
        first = next((it for it in self.verdicts if it.status in ("todo", "failing")), None)
        return first.gap if first and not first.damage else None


def earns(verdict: Verdict) -> bool:
    """A blocked gap's own code is right."""
    return verdict.status in ("passed", "blocked")


@dataclass(frozen=True)
class Hurdle:
    gap: Gap
    stuck: int
    """How many students have this as their first gap that is not done."""
    failing: int
    """How many have a wrong body in it."""


@dataclass(frozen=True)
class SharedMistake:
    gap: Gap
    mistake: str
    students: int
    explanation: str


def hurdles(marks: Sequence[Marks]) -> list[Hurdle]:
    """The gaps that hold the most students up come first."""
    stuck = Counter(each.stuck_at for each in marks if each.stuck_at)
    failing = Counter(verdict.gap for verdict in _wrong(marks))
    found = (Hurdle(gap, stuck[gap], failing[gap]) for gap in stuck + failing)
    return sorted(found, key=lambda it: (-max(it.stuck, it.failing), -it.failing, it.gap.id))


def shared_mistakes(marks: Sequence[Marks]) -> list[SharedMistake]:
    """The commonest first, each with the wording that most of its students got."""
    wordings: dict[tuple[Gap, str], Counter[str]] = {}
    for verdict in _wrong(marks):
        if named := verdict.diagnosis:
            wordings.setdefault((verdict.gap, named.mistake), Counter())[named.text] += 1
    found = (
        SharedMistake(gap, mistake, texts.total(), texts.most_common(1)[0][0])
        for (gap, mistake), texts in wordings.items()
    )
    return sorted(found, key=lambda it: (-it.students, it.gap.id))


def _wrong(marks: Sequence[Marks]) -> list[Verdict]:
    verdicts = (verdict for each in marks for verdict in each.verdicts)
    return [it for it in verdicts if it.status == "failing" and not it.damage]
