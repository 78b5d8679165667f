"""Draw a gap: where it is, what it asks, its verdict and its hints."""

from pathlib import Path
from typing import Any

from ..course.course import Course
from ..course.snapshot import Gap, Snapshot
from ..grading.verdict import Check, Status, Verdict
from .items import BAD, FAINT, GOOD, NOTE, Beside, Code, Item, Line, Span, line, say

MARKS: dict[Status, Span] = {
    "todo": ("○ ", FAINT),
    "failing": ("✗ ", BAD),
    "blocked": ("… ", NOTE),
    "passed": ("✓ ", GOOD),
    "borrowed": ("◆ ", "blue"),
}
POINTER = ("» ", "bold " + NOTE)


def as_json(verdict: Verdict, brief: bool = False) -> dict[str, Any]:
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
            items += [line(row, lead="      ") for row in check.message.split("\n")[:8]]
    if verdict.diagnosis:
        items.append(say(verdict.diagnosis.text, "bold", lead=POINTER))
    return items


def print_lines(verdict: Verdict, most: int) -> list[Item]:
    """What the student printed: during the first failure if then, or else during any check."""
    first = first_failure(verdict)
    printed = ((first and first.output) or verdict.output).splitlines()
    if not printed:
        return []
    more = f" ({most} of {len(printed)} lines)" if len(printed) > most else ""
    rows = [line(row[:500], lead=("  │ ", FAINT), wrap=False) for row in printed[:most]]
    return [line((f"You printed{more}:", FAINT)), *rows]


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
        *print_lines(verdict, 40),
    ]


def solution(course: Course, library: Snapshot, gap: Gap) -> list[Item]:
    own, reference = Code(library.text(gap)), Code(course.solution(gap))
    return [Beside((f"Your {gap.id}", own), ("The reference", reference))]
