"""A milestone inside a lesson. A model that writes then continues what the student types."""

from concurrent.futures import Future

from ...course.lesson import Lesson
from ...errors import EmberError
from ...grading.training import Result, Training
from ...output.items import BLANK, Item, line
from ...output.milestones import progress_lines, result_lines
from ...output.printing import error_lines
from ..events import Event, Key
from ..screen import BOTTOM, Back, Request, Screen
from ..session import Session
from ..text_field import TextField


class TrainScreen(Screen):
    busy = True

    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        assert lesson.milestone
        self._training = Training(session.workspace, lesson, lesson.milestone)
        self._job: Future[Result] | None = None
        self._result: Result | None = None
        self._prompt = TextField()
        self._writing: Future[str] | None = None
        self._said: list[Item] = []
        """Shown in place of the result: an error, or what the model wrote."""

    def keys(self) -> dict[str, str]:
        if self.busy:
            return {"esc": "stop early"}
        return {"enter": "write", "esc": "back"} if self.typing else {"enter": "back", "q": "quit"}

    def takes(self, character: str) -> bool:
        return character == "q" or super().takes(character)

    def update(self, event: Event) -> Request | None:
        try:
            self._collect()
        except EmberError as error:
            self._said = error_lines(error)
        if self.busy:
            self._training.stopping |= event in (Key("esc"), Key("q"), Key("c-c"))
        elif event == Key("enter") and self.typing:
            self._write(self._prompt.take())
        elif event == Key("enter"):
            return Back()
        elif self.typing and self._prompt.update(event):
            self.scroll = BOTTOM
        else:
            return super().update(event)
        return None

    def _collect(self) -> None:
        self._job = self._job or self.session.background.submit(self._training.run)
        if self.busy and self._job.done():
            self.busy = False
            self._result = self._job.result()
            self.typing = self._result.model is not None
        if self._writing and self._writing.done():
            writing, self._writing = self._writing, None
            self._said = [line(writing.result())]

    def _write(self, prompt: str) -> None:
        self._training.seed += 1
        self._said = [line("Writing…")]
        self._writing = self.session.background.submit(lambda j: self._training.write(j, prompt))

    def body(self, height: int) -> list[Item]:
        width = self.session.width
        if self._said:
            items = [BLANK, *self._said]
        elif self._result is None:
            return progress_lines(self._training, width, height)
        else:
            items = result_lines(self._training, self._result)
            if not self.typing and len(items) + 6 <= height:
                items = progress_lines(self._training, width, height - len(items)) + items
        return [*items, BLANK, self._prompt.render("Your prompt: ")] if self.typing else items
