"""A short review: a few questions, and one body to mend or write again."""

from concurrent.futures import Future
from datetime import UTC, datetime

from ...grading.judge import Judge
from ...grading.progress import Progress, judge_all
from ...grading.schedule import Asked, Rewrite, due_now
from ...output.items import BLANK, FAINT, GOOD, Item, bar, line, say
from ...output.review import NOTHING_DUE
from ..background import was_stopped
from ..events import ONWARD, Event
from ..screen import BOTTOM, Back, Request, Screen
from ..session import Session
from ..widgets.questions import QuestionWidget, question_widget
from ..widgets.rewrite import RewriteWidget


class ReviewScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job: Future[tuple[Progress, list[Asked | Rewrite]]] | None = None
        self._widgets: list[QuestionWidget | RewriteWidget] | None = None
        self._at = 0

    @property
    def _current(self) -> QuestionWidget | RewriteWidget | None:
        return self._widgets[self._at] if self._widgets and self._at < len(self._widgets) else None

    @property
    def takes_text(self) -> bool:
        return self._current is not None and self._current.takes_text

    def takes(self, character: str) -> bool:
        return character in " 123456789" or super().takes(character)

    def keys(self) -> dict[str, str]:
        if self._current is None:
            return super().keys()
        return {"enter": "next"} | self._current.keys() | {"esc": "stop", "q": "quit"}

    def update(self, event: Event) -> Request | None:
        if self._widgets is None:
            self._prepare()
        elif self._current is None:
            return Back() if event in ONWARD else super().update(event)
        elif (response := self._current.update(event)) is True:
            self.scroll = BOTTOM if self._current.replies_below else 0
            return None
        elif response:
            return response
        elif event in ONWARD:
            self._at, self.scroll = self._at + 1, 0
        return super().update(event)

    def _prepare(self) -> None:
        session = self.session
        if self._job is None or was_stopped(self._job):
            library, state = session.watch.library, session.workspace.store.state

            def choose(judge: Judge) -> tuple[Progress, list[Asked | Rewrite]]:
                progress = judge_all(judge, library, judge.course.gaps)
                return progress, due_now(progress, state, datetime.now(UTC))

            self._job = session.background.submit(choose)
        elif self._job.done():
            progress, due = self._job.result()
            session.offers_review = False
            self._widgets = [
                question_widget(session, it.lesson, it.question, afresh=True)
                if isinstance(it, Asked)
                else RewriteWidget(session, progress, it)
                for it in due
            ]

    def title(self) -> list[Item]:
        if not (widget := self._current) or not self._widgets:
            return [line(("Review", FAINT)), BLANK]
        number, total = self._at + 1, len(self._widgets)
        place = (f" {number}/{total}  {widget.lesson.name}", FAINT)
        return [line(("Review  ", FAINT), *bar(number, total, 8), place, wrap=False), BLANK]

    def body(self, height: int) -> list[Item]:
        if self._widgets is None:
            return [line("Finding what is due…")]
        if self._current:
            return self._current.render()
        if not self._widgets:
            return [say(NOTHING_DUE)]
        right = sum(widget.result == "right" for widget in self._widgets)
        items: list[Item] = [
            line((f"You had {right} of {len(self._widgets)} right.", "bold " + GOOD))
        ]
        if right < len(self._widgets):
            items.append(say("What you missed or skipped comes back in your next review."))
        return [*items, say("Each right answer puts its next review further off.")]
