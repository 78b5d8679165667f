"""Questions that take an answer and reply to it."""

from ...course.lesson import Lesson
from ...course.questions import ChoiceQuestion, NumberQuestion, readings
from ...course.snapshot import digest
from ...output.items import BAD, BLANK, GOOD, NOTE, Item, line, say
from ...output.pages import working
from ..events import Event, Key
from ..session import Session
from ..text_field import TextField
from .widget import Widget


class QuestionWidget(Widget):
    def __init__(
        self, session: Session, lesson: Lesson, question: NumberQuestion | ChoiceQuestion
    ) -> None:
        super().__init__(session, lesson, question)
        self._name = f"{lesson.id}.{digest(question.text.encode())[:8]}"

    @property
    def answer(self) -> int:
        """What the student last gave: a choice's number, or 1 once a number is settled."""
        return self.session.workspace.store.state.answers.get(self._name, 0)

    def give(self, answer: int) -> None:
        self.session.workspace.store.remember(lambda state: state.answers, self._name, answer)


class NumberWidget(QuestionWidget):
    def __init__(self, session: Session, lesson: Lesson, question: NumberQuestion) -> None:
        super().__init__(session, lesson, question)
        self._question, self._field = question, TextField()
        self._reply: list[Item] = []

    @property
    def takes_text(self) -> bool:
        return not self.answer

    def keys(self) -> dict[str, str]:
        return {} if self.answer else {"enter": "answer", "tab": "show me", "→": "skip"}

    def update(self, event: Event) -> bool:
        if self.answer:
            return False
        if event == Key("tab"):
            self._reply = []
            self.give(1)
        elif event == Key("enter"):
            self._judge(self._field.take().strip())
        else:
            return self._field.update(event)
        return True

    def _judge(self, typed: str) -> None:
        if not (numbers := readings(typed[:100])):
            self._reply = [say("Type a number, such as 8, 0.25 or 1/4.", NOTE)]
        elif any(map(self._question.accepts, numbers)):
            self._reply = [line((f"{typed} is right.", GOOD), lead=("✓ ", GOOD))]
            self.give(1)
        else:
            self._reply = [line(f"Not {typed}. Try again, or see the working.", lead=("✗ ", BAD))]

    def render(self) -> list[Item]:
        ending = working(self._question) if self.answer else [self._field.render("Your answer: ")]
        return [*super().render(), BLANK, *self._reply, *ending]


class ChoiceWidget(QuestionWidget):
    def __init__(self, session: Session, lesson: Lesson, question: ChoiceQuestion) -> None:
        super().__init__(session, lesson, question)
        self._choices = dict(enumerate(question.choices, 1))

    def keys(self) -> dict[str, str]:
        return {f"1-{len(self._choices)}": "choose"}

    def update(self, event: Event) -> bool:
        for number in self._choices:
            if event == Key(str(number)):
                self.give(number)
                return True
        return False

    def render(self) -> list[Item]:
        if not (chosen := self._choices.get(self.answer)):
            return super().render()
        mark = (f"✓ {self.answer}  ", GOOD) if chosen.right else (f"✗ {self.answer}  ", BAD)
        return [*super().render(), BLANK, say(chosen.reply, lead=mark)]
