"""Make a trace readable: fold the middle of its loops, and find where a `nan` began."""

import re
from collections import Counter
from dataclasses import dataclass

from ..execution.results import Step

SHOWN_ROUNDS = 3
"""A line is shown the first few times that it runs, and the last two."""


@dataclass(frozen=True)
class Moment:
    step: Step
    skipped: int
    """How many steps were folded away just before it."""


def moments(steps: list[Step], fold: bool = True) -> list[Moment]:
    def place(step: Step) -> tuple[str, int, str]:
        return step.file, step.line, step.function

    totals, visits = Counter(map(place, steps)), Counter[tuple[str, int, str]]()
    found, skipped = [], 0
    for step in steps:
        visits[place(step)] += 1
        is_middle = SHOWN_ROUNDS < visits[place(step)] < totals[place(step)] - 1
        if fold and is_middle:
            skipped += 1
        else:
            found.append(Moment(step, skipped))
            skipped = 0
    return found


def first_nan(steps: list[Step]) -> Step | None:
    """The step that made the first `nan`, unless one came in with the arguments."""
    for step in steps:
        if names := [name for name, text in step.values.items() if re.search(r"\bnan\b", text)]:
            return step if set(names) & set(step.changed) else None
    return None
