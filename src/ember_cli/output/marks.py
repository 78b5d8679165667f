"""A class's marks: as a report, as a sheet, and as JSON."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.cells import cell_len, set_cell_size

from ..classroom.marks import Marks, hurdles, shared_mistakes
from ..course.course import Course
from ..course.snapshot import Gap
from ..grading.verdict import Verdict
from ..kit.sheets import inert
from . import verdicts
from .items import BLANK, FAINT, NOTE, Item, bar, counted, line, say, visible

MOST_LISTED = 8
WIDEST_NAME = 30
NUMBER_OR_DATE = re.compile(r"(?i)[\W\d]*(e|true|false|[a-z]{3}(?=\W?\d))?[\W\d]*")


def _ids(found: Sequence[Verdict]) -> str:
    more = f" and {len(found) - 3} more" if found[3:] else ""
    return ", ".join(verdict.gap.id for verdict in found[:3]) + more


def notes(marks: Marks) -> list[str]:
    """Why the marks are not simply those of the gaps that pass."""
    if marks.error:
        return [marks.error]
    found = []
    if damaged := [it.damage for it in marks.verdicts if it.damage]:
        cause = replace(damaged[0], way_back="").as_error()
        found.append(f"{counted(len(damaged), 'gap')} could not be checked. {cause}")
    for verdict in (it for it in marks.verdicts if it.status == "failing" and not it.damage):
        if stop := next((check.stop for check in verdict.checks if check.stop), ""):
            found.append(f"{verdict.gap.id}: {stop}")
    if blocked := [it for it in marks.verdicts if it.status == "blocked"]:
        blamed = ", ".join(dict.fromkeys(it.blame.id for it in blocked if it.blame))
        found.append(f"Counted, though blocked by {blamed}: {_ids(blocked)}.")
    if borrowed := [it for it in marks.verdicts if it.status == "borrowed"]:
        found.append(f"Borrowed, and not counted: {_ids(borrowed)}.")
    return found


def report_lines(marks: Sequence[Marks]) -> list[Item]:
    return [*_student_lines(marks), *_hurdle_lines(marks), *_mistake_lines(marks)]


def _student_lines(marks: Sequence[Marks]) -> list[Item]:
    names = [visible(each.folder).replace("\n", " ") for each in marks]
    width, total = min(max(map(cell_len, names)), WIDEST_NAME), len(marks[0].verdicts)
    items: list[Item] = [
        line((f"{counted(len(marks), 'student')}, {counted(total, 'gap')}", "bold"))
    ]
    for name, each in zip(names, marks):
        earned, stuck = each.earned(), f"  at {each.stuck_at.id}" if each.stuck_at else ""
        padded = set_cell_size(name, max(width, cell_len(name)))
        score = f"  {earned:>{len(str(total))}}/{total} "
        items.append(line(padded, score, *bar(earned, total, 12), (stuck, FAINT)))
        items += [say(note, NOTE, lead="    ") for note in notes(each)]
    return items


def _hurdle_lines(marks: Sequence[Marks]) -> list[Item]:
    if not (found := hurdles(marks)[:MOST_LISTED]):
        return []
    width = max(len(each.gap.id) for each in found)
    rows = (
        f"{it.gap.id:<{width}}  {it.stuck:>3} stuck here  {it.failing:>3} wrong" for it in found
    )
    return [BLANK, line(("Where most are stuck", "bold")), *map(line, rows)]


def _mistake_lines(marks: Sequence[Marks]) -> list[Item]:
    if not (found := shared_mistakes(marks)[:MOST_LISTED]):
        return []
    items: list[Item] = [BLANK, line(("The commonest mistakes", "bold"))]
    for each in found:
        items.append(line(f"{each.mistake} in {each.gap.id}: {counted(each.students, 'student')}"))
        items.append(say(each.explanation, lead="    "))
    return items


def sheet(course: Course, gaps: Sequence[Gap], marks: Sequence[Marks]) -> str:
    lessons = dict.fromkeys(map(course.lesson_of, gaps))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["folder", *(lesson.id for lesson in lessons), "passed", "total", "notes"])
    for each in marks:
        name = f"'{each.folder}" if NUMBER_OR_DATE.fullmatch(each.folder) else inert(each.folder)
        earned = [each.earned(lesson.gaps) for lesson in lessons]
        writer.writerow([name, *earned, each.earned(), len(gaps), inert(" ".join(notes(each)))])
    return text.getvalue()


def marks_json(marks: Marks) -> dict[str, Any]:
    return {
        "folder": marks.folder,
        "passed": marks.earned(),
        "total": len(marks.verdicts),
        "error": marks.error,
        "notes": notes(marks),
        "gaps": [verdicts.as_json(verdict) for verdict in marks.verdicts],
    }
