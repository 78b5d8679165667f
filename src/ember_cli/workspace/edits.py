"""Reset gaps, and lend them bodies. Each changes the gaps that it is given, and nothing else."""

from collections.abc import Iterable, Sequence

from ..course.bodies import is_blank, loan
from ..course.course import Course
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from .damage import file_damage, gap_damage, is_lost
from .history import Change, commit
from .mending import mended
from .workspace import Workspace


def restore_missing(workspace: Workspace, files: Iterable[str]) -> list[str]:
    """Hand out again those of these files that were deleted or emptied."""
    with workspace.store.lock():
        library, course = workspace.read(), workspace.course
        missing = {
            file: course.handout.files[file] for file in files if is_lost(library, course, file)
        }
        commit(workspace, f"reset {', '.join(missing)}", library, library.with_files(missing))
        return list(missing)


def reset(workspace: Workspace, gaps: Sequence[Gap]) -> Change | None:
    """Blank these gaps, and mend their markers. Returns None if they are blank already."""
    course = workspace.course
    with workspace.store.lock():
        before = library = workspace.read()
        changed, orphaned = [], {}
        for gap in gaps:
            sound = _with_sound_gap(library, course, gap)
            # Where a marker was lost, the body's extent is a guess. So a copy of it is kept.
            if sound.body(gap) != library.body(gap) and not is_blank(sound.text(gap)):
                orphaned[gap.id] = sound.body(gap)
            blank = sound.with_bodies(course.stubs([gap]))
            if blank != library:
                changed.append(gap)
            library = blank
        return commit(workspace, f"reset {summary(changed)}", before, library, orphaned)


def _with_sound_gap(library: Snapshot, course: Course, gap: Gap) -> Snapshot:
    if damage := file_damage(library, course, gap.file):
        raise damage.as_error()
    if sound := mended(library, course, gap):
        return sound
    damage = gap_damage(library, course, gap)
    raise EmberError(
        f"Nothing is changed, as {gap.id} cannot be told from the code around it. "
        + (damage.message if damage else "Move your other code out from between its markers."),
        gap.file,
        damage.line if damage else library.region(gap).line,
    )


def with_loans(library: Snapshot, course: Course, gaps: Iterable[Gap]) -> Snapshot:
    return library.with_bodies({gap: loan(course.lendable(library, gap)) for gap in gaps})


def lend(workspace: Workspace, judged: Snapshot, gaps: Sequence[Gap], target: Gap) -> Change | None:
    """Put finished bodies in these gaps, which were found wanting in `judged`."""
    with workspace.store.lock():
        library = workspace.read()
        if {gap.file for gap in gaps}.intersection(library.changed_files(judged)):
            raise EmberError("You saved while your gaps were being checked. Try again.")
        lent = with_loans(library, workspace.course, gaps)
        return commit(workspace, f"start {target.id}", library, lent)


def summary(gaps: Sequence[Gap]) -> str:
    if len(gaps) > 3:
        return f"{len(gaps)} gaps, from {gaps[0].id} to {gaps[-1].id}"
    return ", ".join(gap.id for gap in gaps)
