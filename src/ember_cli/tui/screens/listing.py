"""All lessons and gaps, to move through, search, and go to."""

from ...course.lesson import Lesson
from ...course.snapshot import Gap
from ...output.items import KEY, Item, line
from ...output.outline import course_bar, gap_row, lesson_row
from ..events import Event, Key
from ..screen import Back, Learn, Request, Screen
from ..session import Session
from ..text_field import TextField

MOVES = {"up": -1, "down": 1, "k": -1, "j": 1, "pageup": -15, "pagedown": 15}
MOVES |= {"home": -9999, "end": 9999}


class ListScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search = TextField()
        shown = session.watch.shown
        self._cursor = self._entries().index(shown) if shown else 0

    def _entries(self) -> list[Lesson | Gap]:
        wanted = self._search.text.lower()
        found: list[Lesson | Gap] = []
        for lesson in self.session.watch.course.lessons:
            if wanted in lesson.name.lower():
                found.append(lesson)
            found += [gap for gap in lesson.gaps if wanted in gap.id.lower()]
        return found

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
                if isinstance(entry := entries[self._cursor], Lesson):
                    return Learn(entry)
                self.session.watch.picked = entry
                return Back()
        return None

    def title(self) -> list[Item]:
        bar = course_bar(self.session.watch.progress)
        search = [("   Search: ", KEY), *self._search.render("").spans] if self.typing else []
        return [line(*bar, *search, wrap=False)]

    def body(self, height: int) -> list[Item]:
        entries, progress = self._entries(), self.session.watch.progress
        first = max(0, min(self._cursor - height // 2, len(entries) - height))
        items: list[Item] = []
        for index, entry in list(enumerate(entries))[first : first + height]:
            row = lesson_row(entry) if isinstance(entry, Lesson) else gap_row(progress, entry)
            cursor = "» " if index == self._cursor else "  "
            items.append(line(*row.spans, lead=(cursor, KEY), wrap=False))
        return items or [line("Nothing has that name.")]
