"""`ember hint` and `solution`."""

from ..output import verdicts
from ..output.items import NOTE, line
from ..output.printing import confirm, show
from .common import current_gap, one_gap, open_workspace


def hint(target: str | None) -> None:
    workspace = open_workspace()
    gap = one_gap(workspace, target)
    hints = verdicts.hint_lines(workspace.course, gap, workspace.reveal_hint(gap))
    show(line((gap.id, "bold")), *hints)
    if unsaved := workspace.store.unsaved:
        said = f"{unsaved.filename}: {unsaved.strerror}. So this hint is not counted as seen."
        show(line((said, NOTE)), error=True)


def solution(target: str | None, yes: bool) -> None:
    workspace = open_workspace()
    gap = one_gap(workspace, target)
    if not yes and current_gap(workspace, [gap]):
        confirm(f"{gap.id} has not passed yet. Show its solution?")
    show(*verdicts.solution(workspace.course, workspace.read(), gap))
