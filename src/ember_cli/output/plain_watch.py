"""Watch without a screen or keys, for a pipe or a dumb terminal: one result for each save."""

from contextlib import suppress
from queue import Empty, SimpleQueue

from ..course.snapshot import Gap
from ..grading.progress import new_judge
from ..grading.watch_loop import (
    Failed,
    Judged,
    Pointed,
    Running,
    Saved,
    Settled,
    Updated,
    WatchEvent,
    WatchLoop,
)
from ..grading.watch_state import WatchState
from ..workspace.workspace import Workspace
from .items import BLANK, line
from .news import success_lines, warning_lines
from .outline import course_bar, finale
from .printing import error_lines, show
from .verdicts import full_verdict, running_lines, suspect_lines


def _next(events: SimpleQueue[WatchEvent]) -> WatchEvent:
    while True:
        with suppress(Empty):
            return events.get(timeout=0.25)  # On Windows, Ctrl-C is noticed only between waits.


def watch_plainly(workspace: Workspace) -> None:
    """Runs until it is interrupted, or the course is updated."""
    events: SimpleQueue[WatchEvent] = SimpleQueue()
    state = WatchState(workspace.course, workspace.read())
    awaited: Gap | None = None
    printed: Gap | None = None
    with WatchLoop(workspace, new_judge(workspace), state.library, events.put) as loop:
        while not isinstance(event := _next(events), Updated):
            state.update(event)
            loop.focus = shown = state.shown
            match event:
                case Saved():
                    awaited, printed = state.awaited, None
                case Judged(verdict, True) if verdict.gap == awaited:
                    awaited, printed = None, verdict.gap
                    show(BLANK, *full_verdict(workspace.root, state.course, verdict))
                case Running(gap, position) if gap == awaited:
                    show(BLANK, *running_lines(state.library, position))
                case Pointed(gap, suspect) if suspect and gap == printed:
                    show(*suspect_lines(state.library, gap, suspect))
                case Settled():
                    _, *after_headline = success_lines(state) or [BLANK]
                    show(*after_headline, *warning_lines(state), line(*course_bar(state.progress)))
                    state.success = None
                    if shown is None:
                        show(BLANK, *finale(state.progress))
                    elif shown != printed:
                        printed, verdict = shown, state.progress.verdicts[shown]
                        show(BLANK, *full_verdict(workspace.root, state.course, verdict))
                case Failed() if state.error:
                    show(BLANK, *error_lines(state.error))
