"""Prove a whole course, or some of its gaps, on every core."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ..course.course import Course
from ..course.snapshot import Gap
from ..errors import EmberError
from ..grading.cache import Cache
from ..grading.judge import Judge
from ..grading.pool import parallel_map
from .gaps import prove_gap, prove_on_right_bodies
from .lessons import prove_lesson
from .sync import prove_handout


@dataclass(frozen=True)
class Proof:
    subject: str
    find_flaws: Callable[[Judge], Iterator[str]]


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


def _prove_all_of(judge: Judge, gap: Gap) -> Iterator[str]:
    yield from prove_gap(judge, gap)
    yield from prove_on_right_bodies(judge, gap)


def prove(course: Course, wanted: list[Proof]) -> Iterator[tuple[str, list[str]]]:
    """Each subject with its flaws, in course order."""

    def flaws(judge: Judge, proof: Proof) -> tuple[str, list[str]]:
        found: list[str] = []
        try:
            found.extend(proof.find_flaws(judge))
        except EmberError as error:
            found.append(str(error))
        return proof.subject, found

    return parallel_map(course, Cache(course), flaws, wanted)
