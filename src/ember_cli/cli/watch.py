"""`ember watch`, `learn`, `play`, `review` and `trace`, which take over the terminal."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from ..errors import EmberError
from ..execution.system import is_git_bash
from ..grading.progress import judge_all, judging
from ..output.items import NOTE, line, say
from ..output.plain_watch import watch_plainly
from ..output.printing import is_terminal, show, show_json
from ..tui.app import App
from ..tui.screen import Learn, Open, Request
from ..tui.session import Session
from ..workspace.workspace import Workspace
from .common import current_gap, named_gaps, one_gap, open_workspace

GIT_BASH = (
    "Git Bash's own window passes no keys to ember. Put `winpty` before the command, or use "
    "PowerShell or Windows Terminal."
)


def _interactive() -> bool:
    if is_git_bash():
        show(say(GIT_BASH, NOTE), error=True)
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def _host(workspace: Workspace, first: Callable[[Session], Request] | None = None) -> None:
    with suppress(KeyboardInterrupt):
        app = App(workspace)
        if first:
            app.navigator.follow(first(app.session))
        while app.run():
            report, app = app.session.report, App(Workspace.open(workspace.root))
            app.session.report = report


def watch() -> None:
    if _interactive():
        return _host(Workspace.open(Path.cwd()))
    with suppress(KeyboardInterrupt):
        while True:
            watch_plainly(Workspace.open(Path.cwd()))


def learn(target: str | None) -> None:
    from ..output.pages import whole_lesson

    workspace = open_workspace()
    course = workspace.course
    gap = named_gaps(workspace, target)[0] if target else current_gap(workspace) or course.gaps[-1]
    lesson = course.lesson_of(gap)
    if _interactive():
        _host(workspace, lambda session: Learn(lesson))
    else:
        show(*whole_lesson(course, lesson), prose=True)


def play(name: str | None, listing: bool) -> None:
    from ..grading.scenes import Scene, find_scene, scenes
    from ..tui.screens.play import PlayScreen

    workspace = open_workspace()
    course = workspace.course
    if not course.playgrounds:
        raise EmberError("This course has no playground.")
    with judging(workspace) as judge:
        if listing:
            lessons = {lesson.folder: lesson.name for lesson in course.lessons}
            return show(*(line(f"{it.name:<12} {lessons[it.path.parent]}") for it in scenes(judge)))
        scene = find_scene(judge, name) if name else Scene(course.playgrounds[0], None)
        if scene is None:
            known = ", ".join(str(each.name) for each in scenes(judge))
            raise EmberError(f"There is no scene {name}. This course has: {known}.")
    if not _interactive():
        raise EmberError("`ember play` needs a terminal with a keyboard. Run it without a pipe.")
    _host(workspace, lambda session: Open(PlayScreen(session, scene)))


def review() -> None:
    from ..grading.schedule import due_now
    from ..output.review import due_lines
    from ..tui.screens.review import ReviewScreen

    workspace = open_workspace()
    if _interactive():
        return _host(workspace, lambda session: Open(ReviewScreen(session)))
    with judging(workspace) as judge:
        progress = judge_all(judge, workspace.read(), workspace.course.gaps)
    due = due_now(progress, workspace.store.state, datetime.now(UTC))
    show(*due_lines(workspace.course, due), prose=True)


def trace(target: str | None, json: bool) -> None:
    from ..grading.tracing import trace_gap
    from ..output.traces import trace_json, trace_text
    from ..tui.screens.trace import TraceScreen

    workspace = open_workspace()
    gap, library = one_gap(workspace, target), workspace.read()
    if _interactive() and not json:
        return _host(workspace, lambda session: Open(TraceScreen(session, gap)))
    with judging(workspace) as judge:
        traced = trace_gap(judge, library, judge.verdict(library, gap))
    if json:
        show_json(**trace_json(traced))
    else:
        show(*trace_text(traced))
