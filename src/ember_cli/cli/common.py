"""What most commands begin with: the workspace, and the gaps that are meant."""

from collections.abc import Sequence
from pathlib import Path

from ..course.snapshot import Gap
from ..course.targets import find_all
from ..errors import EmberError
from ..grading.progress import judge_until_open, judging
from ..output.items import NOTE, say
from ..output.printing import show
from ..workspace.updates import update_notice
from ..workspace.workspace import Workspace

INTERRUPTED = 130


def open_workspace() -> Workspace:
    workspace = Workspace.open(Path.cwd())
    if notice := update_notice(workspace, workspace.read()):
        show(say(notice, NOTE), error=True)
    return workspace


def named_gaps(workspace: Workspace, *targets: str) -> list[Gap]:
    return find_all(workspace.course, targets, workspace.read())


def current_gap(workspace: Workspace, among: Sequence[Gap] | None = None) -> Gap | None:
    """Damage is raised, since it hides whether the gaps that it reaches are done."""
    among = among or workspace.course.gaps
    with judging(workspace) as judge:
        progress = judge_until_open(judge, workspace.read(), among)
    progress.raise_if_damaged(among)
    return progress.current(among)


def one_gap(workspace: Workspace, target: str | None) -> Gap:
    """The gap named, or the current one of the gaps named or of the course."""
    gaps = named_gaps(workspace, target) if target else None
    if gaps and len(gaps) == 1:
        return gaps[0]
    if gap := current_gap(workspace, gaps):
        return gap
    example = (gaps or workspace.course.gaps)[-1].id
    raise EmberError(f"Every gap there passes, so none is current. Name one, such as {example}.")


def refuse_both(targets: object, everything: bool) -> None:
    if targets and everything:
        raise EmberError("Name a gap or a lesson, or say `--all`, but not both.")
