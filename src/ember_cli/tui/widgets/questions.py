"""Questions that take an answer and reply to it."""

from ...course.arithmetic import readings
from ...course.lesson import Lesson
from ...course.questions import ChoiceQuestion, NumberQuestion, Question, question_id
from ...output.items import BAD, BLANK, GOOD, NOTE, Item, line, say
from ...output.pages import working
from ...workspace.tries import Result, record_try
from ..events import Event, Key
from ..session import Session
from ..text_field import TextField
from .widget import Widget


class QuestionWidget(Widget):
    def __init__(self, session: Session, lesson: Lesson, question: Question, afresh: bool) -> None:
        """`afresh` asks it as if for the first time, and leaves the lesson's own answer alone."""
        super().__init__(session, lesson, question)
        self._name, self._afresh = question_id(lesson, question), afresh
        state = session.workspace.store.state
        self.answer = 0 if afresh else state.answers.get(self._name, 0)
        """What the student last gave: a choice's number, or 1 once a number is settled."""
        self.result: Result | None = None
        self._was_tried = not afresh and (bool(self.answer) or self._name in state.tries)
        self._reply: list[Item] = []

    def give(self, answer: int) -> None:
        self.answer = answer
        if not self._afresh:
            self.session.workspace.store.remember(lambda state: state.answers, self._name, answer)

    def count(self, result: Result) -> None:
        """Only the first go tells what the student knew."""
        if not self._was_tried:
            self._was_tried, self.result = True, result
            record_try(self.session.workspace.store, self._name, result)


class NumberWidget(QuestionWidget):
    def __init__(
        self, session: Session, lesson: Lesson, question: NumberQuestion, afresh: bool
    ) -> None:
        super().__init__(session, lesson, question, afresh)
        self._question, self._field = question, TextField()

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
            self.count("shown")
            self.give(1)
        elif event == Key("enter"):
            self._judge(self._field.take().strip())
        else:
            return self._field.update(event)
        return True

    def _judge(self, typed: str) -> None:
        if not (numbers := readings(typed)):
            self._reply = [
                say("That gives no number. Type one, or a sum, such as 8, 0.25 or 2*6+5.", NOTE)
            ]
        elif any(map(self._question.accepts, numbers)):
            self._reply = [line((f"{typed} is right.", GOOD), lead=("✓ ", GOOD))]
            self.count("right")
            self.give(1)
        else:
            replies = filter(None, map(self._question.reply_to, numbers))
            reply = say(next(replies, "Try again, or see the working."))
            self._reply = [line(f"Not {typed}. ", *reply.spans, lead=("✗ ", BAD))]
            self.count("wrong")

    def render(self) -> list[Item]:
        ending = working(self._question) if self.answer else [self._field.render("Your answer: ")]
        return [*super().render(), BLANK, *self._reply, *ending]


class ChoiceWidget(QuestionWidget):
    def __init__(
        self, session: Session, lesson: Lesson, question: ChoiceQuestion, afresh: bool
    ) -> None:
        super().__init__(session, lesson, question, afresh)
        self._choices = dict(enumerate(question.choices, 1))
        self._range = f"1-{len(self._choices)}"

    def keys(self) -> dict[str, str]:
        return {self._range: "choose"} | ({} if self.answer else {"enter": "", "→": "skip"})

    def update(self, event: Event) -> bool:
        if event in (Key("enter"), Key(" ")) and not self.answer:
            self._reply = [BLANK, say(f"Choose with the keys {self._range}, or skip with →.", NOTE)]
            return True
        for number, choice in self._choices.items():
            if event == Key(str(number)):
                self.count("right" if choice.right else "wrong")
                self.give(number)
                return True
        return False

    def render(self) -> list[Item]:
        if not (chosen := self._choices.get(self.answer)):
            return [*super().render(), *self._reply]
        mark = (f"✓ {self.answer}  ", GOOD) if chosen.right else (f"✗ {self.answer}  ", BAD)
        return [*super().render(), BLANK, say(chosen.reply, lead=mark)]


def question_widget(
    session: Session, lesson: Lesson, question: Question, afresh: bool
) -> QuestionWidget:
    if isinstance(question, NumberQuestion):
        return NumberWidget(session, lesson, question, afresh)
    return ChoiceWidget(session, lesson, question, afresh)
