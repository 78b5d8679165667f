"""The commands that write to a workspace: `init`, `reset`, `start`, `update`, `undo` and `redo`."""

__lazy_modules__ = ["ember_cli.grading.lending"]

from pathlib import Path

from ..execution.system import quoted
from ..grading.lending import gaps_to_lend
from ..grading.progress import judging
from ..output import changes
from ..output.items import say
from ..output.printing import confirm, show
from ..workspace import edits, history, updates
from ..workspace.workspace import Workspace, create
from .common import named_gaps, one_gap, open_workspace, refuse_both


def init(folder: Path, course: Path | None) -> None:
    workspace = create(folder, course)
    go = "" if folder == Path() else f"`cd {quoted(str(folder))}` and "
    show(say(f"Your library is in {workspace.folder}. Run {go}`ember` to begin."))


def reset(target: str | None, everything: bool, yes: bool) -> None:
    refuse_both(target, everything)
    workspace = open_workspace()
    gaps = named_gaps(workspace, target) if target else workspace.course.gaps
    if everything and not yes:
        confirm(f"Blank all {len(gaps)} gaps? `ember undo` can bring them back.")
    files = [gap.file for gap in gaps] if target else workspace.course.gaps_by_file
    if restored := edits.restore_missing(workspace, files):
        show(say(f"Handed out again: {', '.join(restored)}."))
    if not target and not everything:
        gaps = [] if restored else [one_gap(workspace, None)]
    if (change := edits.reset(workspace, gaps)) or not restored:
        show(*changes.after_reset(change, workspace.root))


def start(target: str) -> None:
    workspace = open_workspace()
    library, first = workspace.read(), named_gaps(workspace, target)[0]
    with judging(workspace) as judge:
        gaps = gaps_to_lend(judge, library, first)
    edits.lend(workspace, library, gaps, first)
    show(*changes.after_start(gaps, first))


def update(course: Path | None) -> None:
    workspace = Workspace.open(Path.cwd(), course)
    change = updates.update(workspace)
    if course:
        updates.adopt_course(workspace)
        show(say(f"This workspace now takes its course from {workspace.latest.root}."))
    show(*changes.after_update(change, workspace.root))


def undo() -> None:
    workspace = Workspace.open(Path.cwd())
    show(*changes.after_undo(history.undo(workspace), workspace.root))


def redo() -> None:
    workspace = Workspace.open(Path.cwd())
    show(*changes.after_redo(history.redo(workspace), workspace.root))
