"""All lessons and gaps, to move through and go to. A search finds terms too."""

from ...course.glossary import terms_named
from ...course.lesson import Lesson
from ...course.snapshot import Gap
from ...course.summary import Term
from ...output.items import KEY, Item, Line, line
from ...output.outline import course_bar, gap_row, lesson_row
from ...output.terms import term_row
from ..events import Event, Key
from ..screen import Back, Learn, Open, Request, Screen
from ..session import Session
from ..text_field import TextField
from .glossary import GlossaryScreen

MOVES = {"up": -1, "down": 1, "k": -1, "j": 1, "pageup": -15, "pagedown": 15}
MOVES |= {"home": -9999, "end": 9999}


class ListScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search = TextField()
        shown = session.watch.shown
        self._cursor = self._entries().index(shown) if shown else 0

    def _entries(self) -> list[Lesson | Gap | Term]:
        wanted = self._search.text.lower()
        found: list[Lesson | Gap | Term] = []
        for lesson in self.session.watch.course.lessons:
            if wanted in lesson.name.lower():
                found.append(lesson)
            found += [gap for gap in lesson.gaps if wanted in gap.id.lower()]
        return [*found, *terms_named(self.session.watch.course.terms, wanted)] if wanted else found

    def keys(self) -> dict[str, str]:
        common = {"↑↓": "move", "enter": "go there"}
        return common | ({"esc": "end search"} if self.typing else {"/": "search"} | super().keys())

    def takes(self, character: str) -> bool:
        return character in "jkl" or super().takes(character)

    def update(self, event: Event) -> Request | None:
        entries = self._entries()
        if self.typing and self._search.update(event):
            self._cursor = 0
            return None
        match event:
            case Key("/"):
                self.typing, self._cursor = True, 0
            case Key("esc") if self.typing:
                self.typing, self._cursor = False, 0
                self._search.take()
            case Key("esc" | "l"):
                return Back()
            case Key(move) if move in MOVES:
                self._cursor = max(0, min(self._cursor + MOVES[move], len(entries) - 1))
            case Key("enter") if entries:
                return self._go_to(entries[self._cursor])
        return None

    def _go_to(self, entry: Lesson | Gap | Term) -> Request:
        if isinstance(entry, Lesson):
            return Learn(entry)
        if isinstance(entry, Term):
            return Open(GlossaryScreen(self.session, entry.lesson, entry.name))
        self.session.watch.picked = entry
        return Back()

    def _row(self, entry: Lesson | Gap | Term) -> Line:
        if isinstance(entry, Gap):
            return gap_row(self.session.watch.progress, entry)
        return lesson_row(entry) if isinstance(entry, Lesson) else term_row(entry)

    def title(self) -> list[Item]:
        bar = course_bar(self.session.watch.progress)
        search = [("   Search: ", KEY), *self._search.render("").spans] if self.typing else []
        return [line(*bar, *search, wrap=False)]

    def body(self, height: int) -> list[Item]:
        entries = self._entries()
        first = max(0, min(self._cursor - height // 2, len(entries) - height))
        items: list[Item] = []
        for index, entry in list(enumerate(entries))[first : first + height]:
            cursor = "» " if index == self._cursor else "  "
            items.append(line(*self._row(entry).spans, lead=(cursor, KEY), wrap=False))
        return items or [line("Nothing has that name.")]
