"""Host a scene: pass it the keys, and show what it draws."""

import time
from concurrent.futures import Future

from ...course.lesson import Lesson
from ...course.snapshot import Snapshot
from ...errors import EmberError
from ...grading.judge import Judge
from ...grading.scenes import PlayLibrary, Scene, find_scene, next_frame, play_library
from ...kit.play import TICK, Frame
from ...output.items import Item, line, picture
from ...output.printing import error_lines
from ..background import was_stopped
from ..events import Event, Key, Text
from ..screen import Back, Request, Screen
from ..session import Session

FRAME_SECONDS = 0.05
"""A moving scene is drawn no more often than this."""
LONGEST_PASTE = 200


class PlayScreen(Screen):
    def __init__(self, session: Session, scene: Scene | str, near: Lesson | None = None) -> None:
        """A scene that is given by its name is looked for, first in the lesson `near`."""
        super().__init__(session)
        self._scene, self._near = scene, near
        self._last = Frame(None, "", {})
        self._shown: list[Item] = [line("Getting ready…")]
        self._waiting_keys: list[str] = []
        self._on: tuple[Snapshot, PlayLibrary] | None = None
        self._drawn_for: tuple[tuple[int, int], PlayLibrary] | None = None
        self._job: Future[Frame] | None = None
        self._asked_at = 0.0

    def keys(self) -> dict[str, str]:
        return self._last.keys | ({"esc": "back"} if self.typing else super().keys())

    def takes(self, character: str) -> bool:
        return True

    def update(self, event: Event) -> Request | None:
        if event == Key("esc"):
            return Back()
        if isinstance(event, Key):
            self._waiting_keys.append(event.name)
        elif isinstance(event, Text) and self.typing:
            self._waiting_keys += " ".join(event.text.splitlines())[:LONGEST_PASTE]
        if self._job and self._job.done():
            self._take_frame(self._job)
        if self._job is None:
            self._ask_for_frame()
        return None

    def _take_frame(self, job: Future[Frame]) -> None:
        self._job = None
        if was_stopped(job):
            self._drawn_for = None
            return
        try:
            self._last = job.result()
            self._shown, self.typing = picture(self._last.picture), self._last.typing
        except EmberError as error:
            self._shown, self._last = error_lines(error), self._last._replace(moving=False)

    def _library(self) -> PlayLibrary:
        watch = self.session.watch
        passed = [v.gap for v in watch.progress.verdicts.values() if v.status == "passed"]
        if self._on is None or (self._on[0], self._on[1].own) != (watch.library, passed):
            self._on = watch.library, play_library(watch.course, watch.library, passed)
        return self._on[1]

    def _ask_for_frame(self) -> None:
        """After a key, when the room or the library has changed, and when the scene is due."""
        size, on = (self.session.width, self.room), self._library()
        if self._waiting_keys:
            key = self._waiting_keys.pop(0)
        elif self._drawn_for != (size, on):
            key = ""
        elif self._last.moving and time.monotonic() - self._asked_at >= FRAME_SECONDS:
            key = TICK
        else:
            return
        self._drawn_for, self._asked_at, state = (size, on), time.monotonic(), self._last.state
        self._job = self.session.background.submit(
            lambda judge: next_frame(judge, self._found(judge), on, state, key, size)
        )

    def _found(self, judge: Judge) -> Scene:
        if isinstance(name := self._scene, str):
            if not (scene := find_scene(judge, name, self._near)):
                raise EmberError(f"This course has no scene {name}.")
            self._scene = scene
            return scene
        return name

    @property
    def wakes_at(self) -> float | None:
        is_waiting = self._last.moving and self._job is None
        return self._asked_at + FRAME_SECONDS if is_waiting else None

    def body(self, height: int) -> list[Item]:
        return self._shown
