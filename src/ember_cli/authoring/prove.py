"""Prove a whole course, or some of its gaps, on every core."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from ..course.course import Course
from ..course.snapshot import Gap
from ..errors import EmberError
from ..grading.judge import Judge
from ..grading.pool import map_with_new_judges
from .gaps import Survivor, prove_gap, prove_on_right_bodies
from .lessons import prove_lesson
from .sync import prove_handout


@dataclass(frozen=True)
class Proof:
    subject: str
    find_flaws: Callable[[Judge], Iterator[str | Survivor]]


@dataclass
class Proved:
    subject: str
    flaws: list[str] = field(default_factory=list)
    survivors: list[str] = field(default_factory=list)


def proofs(course: Course, gaps: list[Gap]) -> list[Proof]:
    """One for each gap, for each lesson that is wholly among them, and for the whole course."""
    found = []
    for lesson in course.lessons:
        chosen = [gap for gap in lesson.gaps if gap in gaps]
        for gap in chosen:
            course.guide(gap), course.titles(gap)  # A faulty file is refused before any work.
            found.append(Proof(gap.id, partial(_prove_all_of, gap=gap)))
        if chosen == lesson.gaps:
            found.append(Proof(lesson.id, partial(prove_lesson, lesson=lesson)))
    if gaps == course.gaps:
        found.append(Proof("ember/", lambda judge: prove_handout(course)))
    return found


def _prove_all_of(judge: Judge, gap: Gap) -> Iterator[str | Survivor]:
    yield from prove_gap(judge, gap)
    yield from prove_on_right_bodies(judge, gap)


def prove(course: Course, wanted: list[Proof]) -> Iterator[Proved]:
    """In course order."""

    def attempt(judge: Judge, proof: Proof) -> Proved:
        proved = Proved(proof.subject)
        try:
            for found in proof.find_flaws(judge):
                if isinstance(found, Survivor):
                    proved.survivors.append(found.name)
                else:
                    proved.flaws.append(found)
        except EmberError as error:
            proved.flaws.append(str(error))
        return proved

    return map_with_new_judges(course, attempt, wanted)
