"""Host the course's playground: pass it the keys, and show what it draws."""

from concurrent.futures import Future

from ...course.snapshot import Gap
from ...errors import EmberError
from ...grading.programs import PlayFrame, play
from ...output.items import Item, line, picture
from ...output.printing import error_lines
from ..events import Event, Key
from ..screen import Back, Request, Screen
from ..session import Session


class PlayScreen(Screen):
    def __init__(self, session: Session, scene: str | None) -> None:
        super().__init__(session)
        self._scene = scene
        self._last = PlayFrame(None, "", {})
        self._shown: list[Item] = [line("Getting ready…")]
        self._waiting_keys: list[str] = []
        self._drawn_for: tuple[tuple[int, int], list[Gap]] | None = None
        self._job: Future[PlayFrame] | None = None

    def keys(self) -> dict[str, str]:
        return self._last.keys | super().keys()

    def takes(self, character: str) -> bool:
        return True

    def update(self, event: Event) -> Request | None:
        if event == Key("esc"):
            return Back()
        if isinstance(event, Key):
            self._waiting_keys.append(event.name)
        if self._job and self._job.done():
            self._take_frame(self._job)
        if self._job is None:
            self._ask_for_frame()
        return None

    def _take_frame(self, job: Future[PlayFrame]) -> None:
        self._job = None
        try:
            self._last = job.result()
            self._shown = picture(self._last.picture)
        except EmberError as error:
            self._shown = error_lines(error)

    def _ask_for_frame(self) -> None:
        """After a key, and when the room or the gaps that pass have changed."""
        watch, size = self.session.watch, (self.session.width, self.room)
        passed = [v.gap for v in watch.progress.verdicts.values() if v.status == "passed"]
        if self._waiting_keys or self._drawn_for != (size, passed):
            self._drawn_for = size, passed
            key = self._waiting_keys.pop(0) if self._waiting_keys else ""
            library, state = watch.library, self._last.state
            self._job = self.session.background.submit(
                lambda judge: play(judge, library, passed, self._scene, state, key, size)
            )

    def body(self, height: int) -> list[Item]:
        return self._shown
