"""`ember check`, `list` and `report`."""

__lazy_modules__ = ["ember_cli.execution.messages", "ember_cli.workspace.edits"]

from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..course.course import Course
from ..course.snapshot import PACKAGE, Gap, Snapshot
from ..course.targets import find_all
from ..errors import EmberError
from ..execution.messages import Position
from ..execution.runner import Runner
from ..grading.cache import Cache
from ..grading.judge import Judge
from ..grading.pointing import has_suspect_to_find, suspect_of
from ..grading.progress import judge_all, judge_until_open, judging, new_judge
from ..grading.verdict import Verdict
from ..output import outline, verdicts
from ..output.checked import checked_lines
from ..output.items import NOTE, line, say
from ..output.printing import show, show_json
from ..workspace.damage import first_damage
from ..workspace.edits import summary
from .common import current_gap, named_gaps, open_workspace, refuse_both

MOST_SEARCHES = 5
"""Of the failing gaps that are named, this many are searched for their mistake."""


class _Subject(NamedTuple):
    """What is checked: a student's own workspace, or a hand-in against a teacher's course."""

    root: Path
    library: Snapshot
    judge: Judge


def _subject(teachers: Path | None) -> _Subject:
    if teachers is None:
        workspace = open_workspace()
        return _Subject(workspace.root, workspace.read(), new_judge(workspace))
    from ..classroom.handins import read_library, up_to_date

    course, here = Course(teachers.resolve()), Path.cwd()
    root = next((it.parent for it in (here, *here.parents) if it.name == PACKAGE), here)
    root = root if (root / PACKAGE / "__init__.py").is_file() else here
    library = up_to_date(read_library(root), course)
    return _Subject(root, library, Judge(course, Runner(course.root), Cache(course)))


def check(
    targets: list[str], everything: bool, json: bool, pdb: bool, own: bool, teachers: Path | None
) -> int:
    refuse_both(targets, everything)
    if pdb and json:
        raise EmberError("`--pdb` needs the terminal, so it cannot go with `--json`.")
    subject = _subject(teachers)
    library, judge = subject.library, subject.judge
    course, gaps = judge.course, judge.course.gaps
    with judge.runner:
        if targets:
            gaps = find_all(course, targets, library)
        elif not everything:
            gaps = _where_it_stands(judge, library) or gaps
        if pdb:
            from ..execution.foreground import debug

            return debug(course, library, gaps)
        if len(gaps) == 1 and not json:
            judge.verdict(library, gaps[0], partial(_show_if_slow, library))
        progress = judge_all(judge, library, gaps)
        damaged = [gap for gap in gaps if progress.verdicts[gap].damage]
        if damaged == gaps:
            progress.raise_if_damaged(gaps)
        if not damaged and (elsewhere := first_damage(library, course)):
            show(say(str(elsewhere.as_error()), NOTE), error=True)
        if not json:
            show(*checked_lines(subject.root, progress))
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
    borrowed = [gap for gap in gaps if own and progress.verdicts[gap].status == "borrowed"]
    if borrowed:
        show(say(f"Borrowed, and so not done: {summary(borrowed)}.", NOTE), error=True)
    return 0 if progress.is_done(*gaps) and not borrowed else 1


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
