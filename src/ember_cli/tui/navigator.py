"""The stack of open screens: it hands each event to the top one, and follows its requests."""

from typing import TYPE_CHECKING

from ..course.lesson import Lesson
from ..course.snapshot import Snapshot
from ..errors import EmberError, as_error
from ..grading.watch_loop import Failed, Saved, WatchEvent
from ..output.items import FAINT, NOTE, line, say
from ..output.news import success_lines
from ..output.printing import error_lines
from ..workspace.history import Change
from .events import Event, Key, Text, Tick
from .screen import (
    Back,
    CheckAll,
    Command,
    Edit,
    Learn,
    Open,
    Quit,
    Request,
    Screen,
    StartLab,
    Wrote,
)
from .screens.watch import WatchScreen
from .session import Session

if TYPE_CHECKING:
    from .screens.lesson import LessonScreen

NO_TEXT = "This screen takes single keys, so that text did nothing. Write code in your editor."

AppRequest = Edit | Command | CheckAll | Quit
"""The requests that need the terminal or the watch loop, and are left to the app."""


class Navigator:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.screens: list[Screen] = [WatchScreen(session)]
        self._reading: LessonScreen | None = None
        self._written: Change | None = None

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def update(self, event: Event) -> AppRequest | None:
        session, screen = self.session, self.top
        if isinstance(event, Key):
            session.message = []
            if event.name == "esc" and session.report:
                session.report = []
                return None
            if not screen.busy and (
                event.name == "c-c" or (event.name == "q" and not screen.typing)
            ):
                return Quit()
        elif isinstance(event, Text) and not screen.takes_text:
            session.message = [say(NO_TEXT, NOTE)]
        try:
            request = self.follow(screen.update(event))
            if not isinstance(event, Tick) or self.top is not screen:
                self.follow(self.top.update(Tick()))
        except (EmberError, OSError) as error:
            session.message = error_lines(as_error(error))
            return None
        return request

    def follow(self, request: Request | None) -> AppRequest | None:
        watch = self.session.watch
        match request:
            case Open(screen):
                self.screens.append(screen)
            case Back():
                self.screens[1:] = self.screens[1:-1]
            case Learn(lesson, after_labs):
                self._learn(lesson, after_labs)
            case StartLab(lab):
                watch.lab, watch.picked, watch.edited = lab, None, None
                del self.screens[1:]
            case Wrote(change, report):
                self._written = change
                self.session.report = [*report, line(("Esc clears this.", FAINT))]
                self.follow(Back())
            case _:
                return request
        return None

    def _learn(self, lesson: Lesson, after_labs: bool) -> None:
        from .screens.lesson import LessonScreen  # Slow to import, and not needed to watch.

        self._reading = LessonScreen(self.session, lesson, after_labs)
        self.screens[1:], self.session.watch.lab = [self._reading], None

    def hear(self, event: WatchEvent) -> None:
        """Take in a save or a verdict. The student's own save brings up the watch screen."""
        session, watch = self.session, self.session.watch
        by_student = isinstance(event, Saved) and not self._is_ours(event.library)
        watch.update(event)
        if by_student:
            self._written, session.message, session.report = None, [], []
            session.after_break = session.offers_review = False
        if by_student or isinstance(event, Failed):
            self._show_gaps()
        if self._reading and watch.lab and watch.progress.is_done(*watch.lab.gaps):
            watch.lab, session.message = None, success_lines(watch)
            self.screens[1:] = [self._reading]
            self._reading.turn_page()

    def _is_ours(self, library: Snapshot) -> bool:
        """Whether each file that has changed is as the last key wrote it."""
        changed, written = library.changed_files(self.session.watch.library), self._written
        return written is not None and all(
            name in written.before.changed_files(written.after)
            and library.files.get(name) == written.after.files.get(name)
            for name in changed
        )

    def _show_gaps(self) -> None:
        if self._reading and self._reading in self.screens:
            self.session.watch.lab = self._reading.open_lab
        if not self.top.busy:
            del self.screens[1:]
        self.screens[0].scroll = 0
