"""Bring a newer course into a workspace, and tell when that is due."""

__lazy_modules__ = [
    "ember_cli.course.moves",
    "ember_cli.workspace.edits",
    "ember_cli.workspace.history",
    "ember_cli.workspace.merge",
]

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..course.bodies import is_blank
from ..course.course import Course, installed_course
from ..course.functions import find_definition
from ..course.given import clashes, is_as_given
from ..course.moves import moves, with_new_ids
from ..course.snapshot import Gap, Snapshot
from ..course.version import FILE, fingerprint, version_of
from ..errors import EmberError
from .damage import first_damage
from .edits import with_loans
from .history import Change, changes_called, commit
from .merge import Conflict, Merged, merge
from .workspace import NAME_THE_COURSE, Workspace

UPDATE = "update to version"


def update_notice(workspace: Workspace, library: Snapshot) -> str | None:
    """One line on why `ember update` is due, if it is."""
    if workspace.lost_course:
        return f"Your course is not at {workspace.lost_course} any more. {NAME_THE_COURSE}"
    if files := _reverted_files(workspace, library):
        return (
            f"{', '.join(files)} is as it was before the last update: did your editor save an old "
            "copy? `ember update` brings the changes back, and keeps your work."
        )
    stamp, latest = version_of(library), workspace.latest.version
    if workspace.course is workspace.latest or not stamp or not latest:
        return None
    if stamp.number > latest.number:
        return "This workspace is from a newer course than the one at hand. Get the newer one."
    if workspace.handed_out(stamp) is None:
        return f"This library is of an unknown version. Is it a teacher's? {NAME_THE_COURSE}"
    return "A newer course is here. `ember update` brings it in and keeps your work."


def update(workspace: Workspace) -> Change | None:
    """Bring in the latest course, or return None if there is nothing newer."""
    latest = workspace.latest
    if workspace.lost_course:
        raise EmberError(
            f"Your course is not at {workspace.lost_course} any more. {NAME_THE_COURSE}"
        )
    if not latest.version or latest.version.fingerprint != fingerprint(latest.handout):
        raise EmberError(
            "This course was changed without `ember dev sync`. Its author must run that."
        )
    with workspace.store.lock():
        library = workspace.read()
        for name, reason in library.unreadable.items():
            raise EmberError(reason, name)
        merged = _with_updates_again(workspace, library)
        stamp = version_of(merged.library)
        if stamp and stamp.fingerprint == latest.version.fingerprint:
            what = f"repeat of the {UPDATE} {latest.version.number}"
            return commit(workspace, what, library, merged.library, merged.orphaned)
        newest = _brought_up_to_date(workspace, merged.library)
        workspace.store.record(latest)
        what = f"{UPDATE} {latest.version.number}"
        return commit(workspace, what, library, newest.library, merged.orphaned | newest.orphaned)


def adopt_course(workspace: Workspace) -> None:
    """From now on, look for the course where this workspace was opened with it."""
    root = workspace.latest.root
    with workspace.store.changing() as state:
        state.course = "" if root == installed_course().resolve() else str(root)


def _brought_up_to_date(workspace: Workspace, library: Snapshot) -> Merged:
    stamp, latest = version_of(library), workspace.latest
    if stamp and latest.version and stamp.number > latest.version.number:
        raise EmberError("This workspace is newer than the course at hand. Get the newer course.")
    if not stamp:
        raise EmberError("The line `# Course version` is lost. Put it back, and try again.", FILE)
    if (base := workspace.handed_out(stamp)) is None:
        raise EmberError(
            "There is no record of the version that you were handed, so your edits cannot be told "
            "from its code, and nothing is changed. Bring back the `.ember/` folder. Or is this a "
            f"teacher's course? {NAME_THE_COURSE}"
        )
    try:
        merged = updated(base, library, latest)
    except Conflict as conflict:
        if conflict.line is None:
            raise
        name = conflict.file or FILE
        old = workspace.store.keep(f"{Path(name).stem}-as-given", base.files.get(name, b""))
        raise EmberError(
            f"{conflict.message}\nNothing is changed. Make those lines the course's new ones, or "
            f"as they are in {old.relative_to(workspace.root)}, and run `ember update` again.",
            conflict.file,
            conflict.line,
        ) from conflict
    if damage := first_damage(merged.library, latest):
        raise (first_damage(library, workspace.course) or damage).as_error()
    for file in merged.library.changed_files(library):
        known = clashes(library, base, file)
        if names := [it for it in clashes(merged.library, latest.handout, file) if it not in known]:
            raise EmberError(
                f"The course now has a `{names[0]}` here too, which yours would replace. Nothing "
                "is changed. Rename yours, and run `ember update` again.",
                file,
            )
    return merged


def updated(base: Snapshot, library: Snapshot, latest: Course) -> Merged:
    """The library, which was handed out as `base`, in the latest version. Nothing is written."""
    moved = moves(base, latest.handout)
    merged = merge(base, library, latest.handout)
    lent = _given_before(with_new_ids(base, moved), with_new_ids(library, moved), latest)
    return Merged(with_loans(merged.library, latest, lent), merged.orphaned)


def _given_before(base: Snapshot, library: Snapshot, latest: Course) -> Iterator[Gap]:
    """The new gaps in functions that used to be given, if the student is already past them."""
    old = {gap.id for gap in base.gaps}
    written = {gap.id for gap in library.gaps if not is_blank(library.text(gap))}
    for gap in latest.gaps:
        if gap.id not in old and find_definition(base.files.get(gap.file, b""), gap.name):
            later = {other.id for other in latest.after(gap)}
            if written & later or old <= written:
                yield gap


def _reverted_files(workspace: Workspace, library: Snapshot) -> list[str]:
    if all(is_as_given(library, workspace.course.solutions, file) for file in library.files):
        return []
    again = _with_updates_again(workspace, library).library
    return [name for name in again.changed_files(library) if not is_as_given(again, library, name)]


def _with_updates_again(workspace: Workspace, library: Snapshot) -> Merged:
    """Make each past update once more, in the files that have lost all that it changed."""
    result = Merged(library)
    for past in changes_called(workspace, UPDATE):
        names = [name for name in past.before.files if _lacks(result.library, past, name)]
        before, after = (
            Snapshot({name: each.files[name] for name in names if name in each.files})
            for each in (past.before, past.after)
        )
        with suppress(Conflict):
            merged = merge(before, result.library, after)
            result = Merged(merged.library, result.orphaned | merged.orphaned)
    return result


def _lacks(library: Snapshot, change: Change, file: str) -> bool:
    """Whether the file has each line that the change took out, and none that it put in."""
    now, before, after = (
        Counter(filter(None, map(bytes.strip, each.skeleton(file).splitlines())))
        for each in (library, change.before, change.after)
    )
    if file not in library.files or before == after:
        return False
    return all(now[line] >= before[line] for line in before - after) and all(
        now[line] <= before[line] for line in after - before
    )
