"""Choose what to review: what was missed, and what FSRS expects to be fading."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from fsrs import Card, Rating, Scheduler

from ..course.lesson import Lesson
from ..course.questions import Question, question_id
from ..course.snapshot import Gap
from ..workspace.state import State
from ..workspace.tries import Try, tries_of
from .progress import Progress

QUESTIONS = 6
"""With one body, they take about five minutes."""
LONGEST_BODY = 8
UNTRIED = 0.8
"""How well something is taken to be remembered, if there is no record of it."""
SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True)
class Asked:
    lesson: Lesson
    question: Question

    @property
    def id(self) -> str:
        return question_id(self.lesson, self.question)


@dataclass(frozen=True)
class Rewrite:
    gap: Gap
    faulty: str | None
    """The body to mend, or None for writing it again from nothing."""


def recall(tries: list[Try], now: datetime) -> float | None:
    """The chance that it is remembered, or None if it is not due."""
    if not tries:
        return UNTRIED
    if not tries[-1].is_right:
        return 0.0
    card = Card(card_id=0)
    for each in tries:
        card, _ = SCHEDULER.review_card(
            card, Rating.Good if each.is_right else Rating.Again, each.time
        )
    return SCHEDULER.get_card_retrievability(card, now) if card.due <= now else None


def _due[T](things: Iterable[T], name: Callable[[T], str], state: State, now: datetime) -> list[T]:
    """The least well remembered first."""
    chances = ((recall(tries_of(state, name(thing)), now), thing) for thing in things)
    due = [(chance, thing) for chance, thing in chances if chance is not None]
    return [thing for _, thing in sorted(due, key=lambda pair: pair[0])]


def _short_gaps(progress: Progress, state: State) -> list[Gap]:
    """Those that the student wrote. The ones that took hints come first, then the newest."""
    course = progress.course
    own = (gap for gap, verdict in progress.verdicts.items() if verdict.status == "passed")
    short = (
        gap
        for gap in own
        if course.solution(gap).count("\n") <= LONGEST_BODY and not course.lab_of(gap).is_project
    )
    return sorted(short, key=lambda gap: (-state.hints.get(gap.id, 0), -course.gaps.index(gap)))


def is_anything_due(progress: Progress, state: State, now: datetime) -> bool:
    """Quick, as it reads no lesson."""
    names = {*state.answers, *state.tries, *(gap.id for gap in _short_gaps(progress, state))}
    return any(recall(tries_of(state, name), now) is not None for name in names)


def due_now(progress: Progress, state: State, now: datetime) -> list[Asked | Rewrite]:
    """One sitting's worth."""
    from ..course.text import read_blocks  # Slow to import, and the watch screen needs none of it.

    course, met = progress.course, {*state.answers, *state.tries}
    begun = {name.partition(".")[0] for name in met}
    asked = [
        Asked(lesson, replace(block, kind="Question"))
        for lesson in reversed(course.lessons)
        if lesson.id in begun
        for block in read_blocks(lesson)
        if isinstance(block, Question) and question_id(lesson, block) in met
    ]
    sitting: list[Asked | Rewrite] = [*_due(asked, lambda it: it.id, state, now)[:QUESTIONS]]
    for gap in _due(_short_gaps(progress, state), lambda it: it.id, state, now)[:1]:
        # Mending and writing take turns, and each mending has another mistake.
        turn, mistakes = len(tries_of(state, gap.id)), course.guide(gap).mistakes
        bodies = [each.bodies[0] for each in mistakes if each.bodies]
        mends = bodies and turn % 2 == 0
        sitting.append(Rewrite(gap, bodies[turn // 2 % len(bodies)] if mends else None))
    return sitting
