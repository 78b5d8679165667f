"""Draw a gap: where it is, what it asks, its verdict and its hints."""

__lazy_modules__ = ["ember_cli.execution.messages"]

from pathlib import Path
from typing import Any

from rich.cells import cell_len

from ..course.course import Course
from ..course.snapshot import Gap, Snapshot
from ..execution.messages import Position
from ..grading.verdict import Check, Status, Verdict
from ..tutor.finding import Suspect
from .items import BAD, FAINT, GOOD, NOTE, Beside, Code, Item, Line, Span, line, say

MARKS: dict[Status, Span] = {
    "todo": ("○ ", FAINT),
    "failing": ("✗ ", BAD),
    "blocked": ("… ", NOTE),
    "passed": ("✓ ", GOOD),
    "borrowed": ("◆ ", "blue"),
}
CODE_WIDTH = 68
POINTER = ("» ", "bold " + NOTE)


def as_json(
    verdict: Verdict, suspect: Suspect | None = None, brief: bool = False
) -> dict[str, Any]:
    gap, named = verdict.gap, verdict.diagnosis
    fields = {"id": gap.id, "status": verdict.status, "file": gap.file, "line": verdict.line}
    if brief:
        return fields
    checks = [{"title": c.title, "passed": c.passed, "message": c.message} for c in verdict.checks]
    said = str(verdict.damage.as_error()) if verdict.damage else named and named.text
    return fields | {
        "checks": checks,
        "diagnosis": said,
        "blame": verdict.blame and verdict.blame.id,
        "output": verdict.output,
        "mistake": named and named.mistake,
        "suspect": suspect and {"line": suspect.line, "text": suspect.text},
    }


def place(root: Path, gap: Gap, number: int) -> tuple[Span, str, Span]:
    link = f"underline link {(root / gap.file).as_uri()}"
    return (gap.id, "bold"), "  ", (f"{gap.file}:{number}", link)


def headline(verdict: Verdict) -> Line:
    passed, total = sum(check.passed for check in verdict.checks), len(verdict.checks)
    blame = verdict.blame.id if verdict.blame else ""
    said = {
        "todo": "is still to do. Write it, and save.",
        "failing": f"is failing: {passed} of {total} checks pass.",
        "blocked": f"is blocked: its own code is right, but {blame} has to work first.",
        "passed": "passed every check.",
        "borrowed": f"is borrowed. `ember reset {verdict.gap.id}` hands it back to you.",
    }[verdict.status]
    if verdict.damage:
        said = "cannot be checked."
    elif verdict.status == "failing" and not first_failure(verdict):
        said = "is failing."
    mark = MARKS[verdict.status]
    style = "bold" if verdict.status == "todo" else f"bold {mark[1]}"
    return say(f"{verdict.gap.id} {said}", style, lead=mark)


def first_failure(verdict: Verdict) -> Check | None:
    return next((check for check in verdict.checks if check.message), None)


def check_lines(verdict: Verdict, every: bool = True) -> list[Item]:
    """Each check's sentence, or only the first failure's, and under that what went wrong."""
    items: list[Item] = []
    if verdict.damage:
        return [say(str(verdict.damage.as_error()), "bold", lead=POINTER)]
    first = first_failure(verdict)
    for check in verdict.checks:
        text, style = MARKS["passed" if check.passed else "failing" if check.message else "todo"]
        if every or check is first:
            items.append(say(check.title, lead=(f"  {text}", style)))
        if check is first and check.message:
            items += [line(row, lead="      ") for row in check.message.split("\n")[:12]]
    if verdict.diagnosis:
        items.append(say(verdict.diagnosis.text, "bold", lead=POINTER))
    return items


def suspect_lines(library: Snapshot, gap: Gap, suspect: Suspect) -> list[Item]:
    """The student's line with the piece marked. Of a long line, the part around the piece."""
    code = library.line(gap.file, suspect.line)
    start, stop = suspect.column, suspect.column + len(suspect.text)
    before, piece, after = code[:start], code[start:stop], code[stop:]
    if len(before) > 8 and len(before + piece) > CODE_WIDTH:
        before = "…" + before[-max(8, CODE_WIDTH - len(piece) - 1) :]
    number = f"  {suspect.line} │ "
    marks = " " * cell_len(before) + "^" * cell_len(piece)
    return [
        line(before, (piece, "bold " + BAD), after, lead=(number, FAINT), wrap=False),
        line((marks, BAD), lead=" " * len(number), wrap=False),
        say(suspect.sentence, lead="  "),
    ]


def running_lines(library: Snapshot, position: Position) -> list[Item]:
    frame = position.frames[-1]
    code = line(library.line(frame.file, frame.line), lead=(f"  {frame.line} │ ", FAINT))
    still = line((f"Still running, at {frame.file}:{frame.line}", "bold " + NOTE))
    return [still, code, line(position.values, lead="  ")]


def print_lines(verdict: Verdict, most: int | None = None) -> list[Item]:
    """What was printed in each check, beginning with the first that fails."""
    first = first_failure(verdict)
    printing = sorted((it for it in verdict.checks if it.output), key=lambda it: it is not first)
    items: list[Item] = []
    for check in printing:
        heading = f"Printed in: {check.title}" if len(printing) > 1 else "Printed:"
        items.append(line((heading, FAINT), wrap=False))
        items += [line(row, lead=("  │ ", FAINT)) for row in check.output.splitlines()]
    if most is None or len(items) <= most + 1:
        return items
    return [*items[: most + 1], say(f"`ember check {verdict.gap.id}` shows the rest.", FAINT, "  ")]


def hint_lines(course: Course, gap: Gap, seen: int) -> list[Item]:
    hints = course.guide(gap).hints
    return [
        say(hint.strip(), lead=(f"Hint {number} of {len(hints)}: ", NOTE))
        for number, hint in enumerate(hints[:seen], 1)
    ]


def full_verdict(root: Path, course: Course, verdict: Verdict) -> list[Item]:
    return [
        line(*place(root, verdict.gap, verdict.line)),
        say(course.guide(verdict.gap).what),
        headline(verdict),
        *check_lines(verdict),
        *print_lines(verdict),
    ]


def solution(course: Course, library: Snapshot, gap: Gap) -> list[Item]:
    own, reference = Code(library.text(gap)), Code(course.solution(gap))
    return [Beside((f"Your {gap.id}", own), ("The reference", reference))]
