"""`ember check`, `list` and `report`."""

from functools import partial
from pathlib import Path

from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError
from ..execution.messages import Position
from ..grading.judge import Judge
from ..grading.pointing import has_suspect_to_find, suspect_of
from ..grading.progress import judge_all, judge_until_open, judging
from ..grading.verdict import Verdict
from ..output import outline, verdicts
from ..output.checked import checked_lines
from ..output.items import NOTE, line, say
from ..output.printing import show, show_json
from ..workspace.damage import first_damage
from .common import current_gap, named_gaps, open_workspace, refuse_both

MOST_SEARCHES = 5
"""Of the failing gaps that are named, this many are searched for their mistake."""


def check(targets: list[str], everything: bool, json: bool, pdb: bool, course: Path | None) -> int:
    refuse_both(targets, everything)
    workspace = open_workspace(course)
    library, gaps = workspace.read(), workspace.course.gaps
    if pdb and json:
        raise EmberError("`--pdb` needs the terminal, so it cannot go with `--json`.")
    with judging(workspace) as judge:
        if targets:
            gaps = named_gaps(workspace, *targets)
        elif not everything:
            gaps = _where_it_stands(judge, library) or gaps
        if pdb:
            from ..execution.foreground import debug

            return debug(workspace.course, library, gaps)
        if len(gaps) == 1 and not json:
            judge.verdict(library, gaps[0], partial(_show_if_slow, library))
        progress = judge_all(judge, library, gaps)
        damaged = [gap for gap in gaps if progress.verdicts[gap].damage]
        if damaged == gaps:
            progress.raise_if_damaged(gaps)
        if not damaged and (elsewhere := first_damage(library, workspace.course)):
            show(say(str(elsewhere.as_error()), NOTE), error=True)
        if not json:
            show(*checked_lines(workspace.root, progress))
        failing = [it for it in progress.verdicts.values() if has_suspect_to_find(it)]
        asked = [] if everything else failing[:MOST_SEARCHES]
        suspects = {verdict.gap: suspect_of(judge, library, verdict) for verdict in asked}
    if json:
        show_json(
            gaps=[verdicts.as_json(progress.verdicts[gap], suspects.get(gap)) for gap in gaps]
        )
    for gap, suspect in suspects.items():
        if suspect and not json:
            show(
                *([line((gap.id, "bold"))] if len(gaps) > 1 else []),
                *verdicts.suspect_lines(library, gap, suspect),
            )
    return 0 if progress.is_done(*gaps) else 1


def _show_if_slow(library: Snapshot, news: Verdict | Position) -> None:
    if isinstance(news, Position):
        show(*verdicts.running_lines(library, news), error=True)


def _where_it_stands(judge: Judge, library: Snapshot) -> list[Gap]:
    """The current gap. If it is to blame but passes its own checks, also the gap that shows it."""
    progress = judge_until_open(judge, library, judge.course.gaps)
    current, first_open = progress.current(), progress.first_open(judge.course.gaps)
    if current is None or first_open is None:
        return []
    return [current, first_open] if judge.verdict(library, current).done else [current]


def list_gaps(json: bool) -> None:
    workspace = open_workspace()
    with judging(workspace) as judge:
        progress = judge_all(judge, workspace.read(), workspace.course.gaps)
    if json:
        show_json(gaps=[verdicts.as_json(v, brief=True) for v in progress.verdicts.values()])
    else:
        show(*outline.outline(progress), *outline.damage_lines(progress))


def report(target: str | None) -> None:
    from ..output.report import report as draw

    workspace = None
    try:
        workspace = open_workspace()
        library = workspace.read()
        named = named_gaps(workspace, target) if target else [current_gap(workspace)]
        with judging(workspace) as judge:
            found = [(judge.verdict(library, gap), library.text(gap)) for gap in named if gap]
    except EmberError as error:
        if workspace and target:
            named_gaps(workspace, target)  # A mistyped target is a wrong call, not the problem.
        show(*draw(workspace, error))
    else:
        show(*draw(workspace, found))
