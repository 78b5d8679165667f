"""Word what is due for review."""

from collections.abc import Sequence

from ..course.course import Course
from ..grading.schedule import Asked, Rewrite
from .items import BLANK, FAINT, Code, Item, line, say
from .pages import opening

NOTHING_DUE = "Nothing is due. Questions that you answer, and gaps that you write, come back here."


def task_line(task: Rewrite) -> Item:
    if task.faulty:
        return say(f"This body for {task.gap.id} has a mistake. Find it, and mend it.", "bold")
    return say(f"Write {task.gap.id} again, without looking at your library.", "bold")


def due_lines(course: Course, due: Sequence[Asked | Rewrite]) -> list[Item]:
    """For a pipe, where nothing can be answered."""
    items: list[Item] = []
    for each in due:
        if isinstance(each, Asked):
            items += [line((each.lesson.name, FAINT)), *opening(each.question, course), BLANK]
        else:
            body = [Code(each.faulty)] if each.faulty else []
            items += [task_line(each), say(course.guide(each.gap).what), *body, BLANK]
    return [
        *items,
        say("To answer these, run `ember review` without a pipe." if due else NOTHING_DUE),
    ]
