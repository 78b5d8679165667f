"""Causes that lie outside a gap's markers. A verdict is on the code between them."""

from ..course.bodies import BLANK
from ..course.course import Course
from ..course.given import (
    added_lines,
    altered_lines,
    is_as_given,
    missing_functions,
    redefinition,
    star_import,
)
from ..course.markers import END, begin_marker, indent_of
from ..course.snapshot import Gap, Snapshot
from ..execution.results import Failure, Lines, RunResult
from ..tutor.finding import Diagnosis
from ..tutor.known import alike, behaviour
from ..workspace.damage import Damage, file_damage, gap_damage
from .attempts import Attempts
from .verdict import what_happened


def import_damage(run: RunResult, library: Snapshot, course: Course) -> Damage | None:
    """What kept a file that the run needed from being imported, if that lies in no gap."""
    if not run.failures:
        return None
    for file in sorted(run.imported):
        if damage := file_damage(library, course, file):
            return damage
    for failure in run.failures:
        if damage := _top_level_damage(failure, library, course):
            return damage
    return None


def _top_level_damage(failure: Failure, library: Snapshot, course: Course) -> Damage | None:
    top = [frame for frame in failure.frames if frame.is_top_level and frame.file in library.files]
    if not top or library.gap_at(top[-1].file, top[-1].line):
        return None
    file, line = top[-1].file, top[-1].line
    inner = failure.frames[failure.frames.index(top[-1]) + 1 :]
    gaps = [gap for frame in inner if (gap := library.gap_at(frame.file, frame.line))]
    what = what_happened(failure).rstrip(".")
    if not gaps:
        return Damage(file, line, f"This file cannot be imported. {what}. Mend it and save.")
    if library.line(file, line).encode() in course.solutions.files.get(file, b"").splitlines():
        return None  # The course itself calls the gap there.
    return Damage(
        file,
        line,
        f"This line runs whenever the file is imported, and it stops in {gaps[-1].id}. {what}. "
        'Delete the line, or indent it under `if __name__ == "__main__":`.',
    )


def marker_damage(files: set[str], library: Snapshot, course: Course) -> Damage | None:
    gaps = (gap for gap in course.gaps if gap.file in files)
    return next(filter(None, (gap_damage(library, course, gap) for gap in gaps)), None)


def answer_elsewhere(library: Snapshot, course: Course, gap: Gap) -> Diagnosis | None:
    """Code that stands in for the gap's body: a second `def`, or lines beside the markers."""
    if line := redefinition(library, course.solutions, gap.file, gap.name):
        return Diagnosis(
            "second-def",
            f"Line {line}, `{library.line(gap.file, line)}`, defines that name a second time. "
            "Python keeps only the last, so the code in the gap does not run. Rename or delete "
            "the second one, and put your answer between the markers.",
        )
    if added := added_lines(library, course.solutions, gap):
        return Diagnosis(
            "outside-the-gap",
            f"Line {added[0].start} is outside the gap. Your code belongs between "
            f"`{begin_marker(gap.id)}` and `{END}`: move it there, or delete it.",
        )
    return None


def diagnose_code_outside(
    attempts: Attempts, library: Snapshot, own: RunResult
) -> Diagnosis | None:
    """Why the checks did not see the gap's body at work, if they did not."""
    course, gap, function = attempts.course, attempts.gap, own.checked_function
    first_line = library.region(gap).line
    added = added_lines(library, course.solutions, gap)
    is_its_own = (
        function and function.file == gap.file and function.first < first_line <= function.last
    )
    if own.failure or (is_its_own and not added):
        return None
    named = answer_elsewhere(library, course, gap)
    if not named and not is_its_own and (function or own.passed):
        named = _name_taken(library, gap, function)
    if own.passed:
        return named if attempts.run(library.with_bodies({gap: "pass"})).passed else None
    if own.killed:
        frames = own.failures[-1].frames
        return None if any(library.gap_at(f.file, f.line) == gap for f in frames) else named
    if added and attempts.run(_without(library, gap.file, added)).passed:
        return named
    unwritten = attempts.run(library.with_bodies({gap: BLANK}))
    return named if alike(behaviour(unwritten), behaviour(own)) else None


def _name_taken(library: Snapshot, gap: Gap, function: Lines | None) -> Diagnosis:
    if function and function.file in library.files:
        cause = f"has been given to the function at {function.file}:{function.first}"
    elif line := star_import(library, gap.file):
        cause = f"is replaced by the `import *` on line {line}"
    else:
        cause = "has been given to something else, outside the gap"
    text = f"The name `{gap.name}` {cause}, so the code in the gap does not run. Take that out."
    return Diagnosis("second-def", text)


def _without(library: Snapshot, file: str, spans: list[range]) -> Snapshot:
    lines = library.files[file].splitlines(keepends=True)
    for span in reversed(spans):  # A statement comes before those inside it.
        margin = indent_of(lines[span.start - 1])
        lines[span.start - 1 : span.stop - 1] = [margin + b"pass\n"] + [b"\n"] * (len(span) - 1)
    return library.with_files({file: b"".join(lines)})


def altered_given_code(attempts: Attempts, library: Snapshot, own: RunResult) -> Diagnosis | None:
    """If the body passes among untouched files, where the given code was changed.

    Raises a DamageError if the cause may be another gap's lost markers.
    """
    course, gap, given = attempts.course, attempts.gap, attempts.course.solutions
    files = [file for file in sorted(own.imported) if file in given.files]
    if all(is_as_given(library, given, file) for file in files):
        return None
    places = [f"{file}:{line}" for file in files for line in altered_lines(library, given, file)]
    damage = marker_damage(own.imported, library, course)
    lost = [(file, name) for file in files for name in missing_functions(library, given, file)]
    # An unknown name is more likely an import that the student's own code lacks.
    if not (damage or lost or (places and own.failures[0].kind != "NameError")):
        return None
    untouched = library.with_files(given.files).with_bodies({gap: library.text(gap)})
    if not attempts.run(untouched).passed:
        return None
    if damage:
        raise damage.as_error()
    if lost:
        file, name = lost[0]
        return Diagnosis(
            "given-code-missing",
            f"Your code in this gap is right. It fails because the given `{name}` is no longer in "
            f"{file}, or is indented differently. There is a copy in {course.solution_path(file)}.",
        )
    return Diagnosis(
        "given-code-changed",
        "Your code in this gap is right. It fails because given code, outside the gaps, was "
        f"changed or defined a second time. Look at {', '.join(list(dict.fromkeys(places))[:3])}.",
    )
