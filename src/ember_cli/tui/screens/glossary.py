"""The course's terms, narrowed down as the student types."""

from ...course.glossary import look_up
from ...course.lesson import Lesson
from ...output.items import BLANK, Item, line
from ...output.terms import entries
from ..events import Event, Text
from ..screen import Request, Screen
from ..session import Session
from ..text_field import TextField

MOST_SHOWN = 40
"""Laying out every term would make each key wait."""


class GlossaryScreen(Screen):
    typing = True

    def __init__(self, session: Session, lesson: Lesson, word: str = "") -> None:
        """Until something is typed, it shows the newest terms up to that lesson."""
        super().__init__(session)
        self._search, self._lesson = TextField(), lesson
        self._search.update(Text(word))

    def keys(self) -> dict[str, str]:
        return {"↑↓": "scroll", "esc": "back"}

    def update(self, event: Event) -> Request | None:
        if self._search.update(event):
            self.scroll = 0
            return None
        return super().update(event)

    def title(self) -> list[Item]:
        return [self._search.render("Look up: "), BLANK]

    def body(self, height: int) -> list[Item]:
        terms = self.session.watch.course.terms
        if word := self._search.text.strip():
            found = look_up(terms, word)
        else:
            met = (term for term in terms if int(term.lesson.number) <= int(self._lesson.number))
            found = sorted(met, key=lambda term: -int(term.lesson.number))
        more = [line("Type to find the others.")] if found[MOST_SHOWN:] else []
        return [*entries(found[:MOST_SHOWN]), *more] or [line("The course has no such term.")]
