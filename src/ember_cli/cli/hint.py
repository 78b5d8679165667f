"""`ember hint` and `solution`."""

from ..output import verdicts
from ..output.items import line
from ..output.printing import confirm, show
from .common import current_gap, one_gap, open_workspace


def hint(target: str | None) -> None:
    workspace = open_workspace()
    gap = one_gap(workspace, target)
    hints = verdicts.hint_lines(workspace.course, gap, workspace.reveal_hint(gap))
    show(line((gap.id, "bold")), *hints)


def solution(target: str | None, yes: bool) -> None:
    workspace = open_workspace()
    gap = one_gap(workspace, target)
    if not yes and current_gap(workspace, [gap]):
        confirm(f"{gap.id} has not passed yet. Show its solution?")
    show(*verdicts.solution(workspace.course, workspace.read(), gap))
