"""The event loop, which connects the screens to the terminal and to the watch loop."""

import asyncio
import sys
import time
from collections.abc import Callable
from pathlib import Path

from ..course.snapshot import Gap
from ..errors import EmberError, as_error
from ..grading.progress import new_judge
from ..grading.watch_loop import Judged, Saved, Updated, WatchEvent, WatchLoop
from ..grading.watch_state import WatchState
from ..output.items import Item
from ..output.printing import WIDEST, error_lines
from ..workspace.state import State
from ..workspace.workspace import Workspace
from .background import Background
from .editor import edit
from .events import Event, Key, Text, Tick
from .handover import hand_over
from .key_guard import ALONE_SECONDS, KeyGuard
from .navigator import Navigator
from .screen import CheckAll, Command, Edit, Quit
from .session import Session
from .terminal import Terminal

TICK_SECONDS = 0.25
BATCH_SECONDS = 0.02
"""The verdicts of the gaps that are not on screen are painted in batches this far apart."""
SLOW_SECONDS = 0.2
"""After a save, the screen waits this long for its verdict before it says that it is checking."""


def _is_about(event: WatchEvent, gap: Gap | None) -> bool:
    return (event.verdict.gap if isinstance(event, Judged) else getattr(event, "gap", None)) == gap


class App:
    def __init__(self, workspace: Workspace) -> None:
        self._judge, self._terminal, self._guard = new_judge(workspace), Terminal(), KeyGuard()
        self._loop = asyncio.new_event_loop()
        self._updated: asyncio.Future[bool] = self._loop.create_future()
        watch = WatchState(workspace.course, workspace.read())
        background = Background(self._judge, lambda: self._post(self._handle, Tick()))
        self.session = Session(workspace, watch, background, after_break=workspace.is_after_break())
        self.navigator = Navigator(self.session)
        self._watch_loop = WatchLoop(
            workspace, self._judge, watch.library, lambda event: self._post(self._hear, event)
        )
        self._saved_at = 0.0
        self._seen: tuple[tuple[int, int], State] | None = None
        self._batch: asyncio.TimerHandle | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def run(self) -> bool:
        """Returns whether the course was updated meanwhile, so that it should be run anew."""
        sys.setswitchinterval(0.0002)  # A save crosses three threads, and a fourth may be busy.
        self._loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))
        watch = self.session.watch
        for gap in watch.course.gaps:
            if verdict := self._judge.recall(watch.library, gap):
                watch.update(Judged(verdict, complete=True))
        with self._terminal:
            try:
                self._tick()
                with self._watch_loop:
                    self._post(self._terminal.listen, self._press)
                    return self._loop.run_until_complete(self._updated)
            finally:
                self.session.background.stop()

    def _end(self, updated: bool) -> None:
        if not self._updated.done():
            self._updated.set_result(updated)

    def _fail(self, error: BaseException | None) -> None:
        if error and not self._updated.done():
            self._updated.set_exception(error)

    def _post(self, callback: Callable[..., None], *args: object) -> None:
        self._loop.call_soon_threadsafe(callback, *args)

    def _hear(self, event: WatchEvent) -> None:
        if isinstance(event, Updated):
            return self._end(updated=True)
        watch = self.session.watch
        awaited = watch.awaited
        self.navigator.hear(event)
        self._watch_loop.focus = watch.shown
        if isinstance(event, Saved):
            self._saved_at = time.monotonic()
            self._guard.forget()
        elif (awaited and not watch.awaited) or _is_about(event, watch.shown):
            self._handle(Tick())
        elif self._batch is None:
            self._batch = self._loop.call_later(BATCH_SECONDS, self._handle, Tick())

    def _press(self, press: Key | Text) -> None:
        if isinstance(press, Text):
            self._guard.forget()
            self._handle(press)
        elif event := self._guard.press(press.name, self.navigator.top, time.monotonic()):
            self._handle(event)
        else:
            self._loop.call_later(ALONE_SECONDS + 0.02, self._release_key)

    def _release_key(self) -> None:
        if key := self._guard.release(time.monotonic()):
            self._handle(key)

    def _tick(self) -> None:
        """Notice a new size, a hint taken in another terminal, and the progress of slow work."""
        session, store = self.session, self.session.workspace.store
        store.reload()
        if only_watching := len(self.navigator.screens) == 1:
            session.background.stop()
        seen, self._seen = self._seen, (self._terminal.size, store.state)
        if not (only_watching and session.watch.settled and seen == self._seen):
            self._handle(Tick())
        self._loop.call_later(TICK_SECONDS, self._tick)

    def _edit(self, path: Path, line: int) -> None:
        def say(message: list[Item]) -> None:
            self.session.message = message
            self._handle(Tick())

        try:
            message = edit(self._terminal, self.session.workspace, path, line)
        except (EmberError, OSError) as error:
            message = error_lines(as_error(error))
        if message:
            self._post(say, message)  # After the saves that came meanwhile, which would clear it.
        self.navigator.update(Tick())

    def _set_alarm(self, at: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if at is None else self._loop.call_at(at, self._handle, Tick())

    def _handle(self, event: Event) -> None:
        session, self._batch = self.session, None
        width, session.height = self._terminal.size
        session.width = min(width, WIDEST)
        match self.navigator.update(event):
            case Quit():
                self._end(updated=False)
            case CheckAll():
                self._watch_loop.wake(session.workspace.read())
            case Edit(path, line):
                self._edit(path, line)
            case Command(words):
                hand_over(self._terminal, session.workspace.root, words)
        self._set_alarm(self.navigator.top.wakes_at)
        self._watch_loop.focus = session.watch.shown
        if session.watch.needs_pointing:
            session.watch.settled = False
            self._watch_loop.wake()
        # Rather no frame for a moment than one with the verdict of the save before.
        if not session.watch.awaited or time.monotonic() - self._saved_at > SLOW_SECONDS:
            self._terminal.paint(self.navigator.top.render())
