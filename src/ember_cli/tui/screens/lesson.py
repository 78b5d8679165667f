"""A lesson, a page at a time: its header, its text, and its ending."""

from concurrent.futures import Future

from ...course.lesson import Lab, Lesson
from ...course.snapshot import Gap, Snapshot
from ...grading.lending import gaps_to_lend
from ...output.items import BLANK, FAINT, KEY, NOTE, Item, bar, line, say
from ...output.outline import lesson_ending, lesson_header
from ...output.paging import lesson_pages
from ..background import was_stopped
from ..events import ONWARD, Event, Key, Tick
from ..screen import BOTTOM, Back, Learn, Open, Request, Screen
from ..session import Session
from ..widgets import widgets_for
from ..widgets.links import LabWidget
from ..widgets.widget import Widget
from .changes import ask_to_lend
from .glossary import GlossaryScreen


class LessonScreen(Screen):
    guarded = "be"

    def __init__(self, session: Session, lesson: Lesson, after_labs: bool) -> None:
        super().__init__(session)
        self.lesson = lesson
        text = widgets_for(session, lesson, lesson_pages(session.watch.course, lesson))
        self._pages: list[list[Widget]] = [[], *text, []]
        self._lending: tuple[Snapshot, Future[list[Gap]]] | None = None
        place = session.workspace.store.state.places.get(lesson.id, 0)
        labs = (n for n, page in enumerate(self._pages) for w in page if isinstance(w, LabWidget))
        self._go(max(place, max(labs, default=0) + 1) if after_labs else place)

    def _go(self, page: int) -> None:
        self._at, self.scroll = max(0, min(page, len(self._pages) - 1)), 0
        self.session.workspace.store.remember(lambda state: state.places, self.lesson.id, self._at)
        if self._is_ending:
            self.session.ended.add(self.lesson)

    def turn_page(self) -> None:
        self._go(self._at + 1)

    @property
    def _widgets(self) -> list[Widget]:
        return self._pages[self._at]

    @property
    def _is_ending(self) -> bool:
        return self._at == len(self._pages) - 1

    @property
    def open_lab(self) -> Lab | None:
        return next((w.lab for w in self._widgets if isinstance(w, LabWidget) and not w.done), None)

    @property
    def _can_borrow(self) -> bool:
        """Whether an earlier gap is known not to pass."""
        progress = self.session.watch.progress
        gap = progress.first_open(progress.course.before(self.lesson.gaps[0]))
        return gap in progress.verdicts and not self.takes_text

    @property
    def takes_text(self) -> bool:
        return any(widget.takes_text for widget in self._widgets)

    def keys(self) -> dict[str, str]:
        keys = {"enter": "next", "←": "back"}
        for widget in self._widgets:
            keys |= widget.keys()
        if self._can_borrow:
            keys["b"] = "borrow"
        glossary = {} if self.takes_text else {"g": "glossary"}
        return keys | glossary | {"esc": "gaps", "q": "quit"}

    def takes(self, character: str) -> bool:
        return character in " 123456789p" or super().takes(character)

    def update(self, event: Event) -> Request | None:
        if event in ONWARD and self.more_below:
            return super().update(Key("pagedown"))
        for widget in self._widgets:
            if (response := widget.update(event)) is True:
                self.scroll = BOTTOM if widget.replies_below else 0
                return None
            if response:
                return response
        match event:
            case Tick():
                return self._offer_loans()
            case Key("b") if self._can_borrow:
                self._look_for_loans()
            case Key() if event in ONWARD and self._is_ending:
                return self._leave()
            case Key() if event in ONWARD:
                self.turn_page()
            case Key("left"):
                self._go(self._at - 1)
            case Key("g"):
                return Open(GlossaryScreen(self.session, self.lesson))
            case Key("home"):
                self._go(0)
        return super().update(event)

    def _look_for_loans(self) -> None:
        library, target = self.session.watch.library, self.lesson.gaps[0]
        job = self.session.background.submit(lambda judge: gaps_to_lend(judge, library, target))
        self._lending, self.session.message = (library, job), [line("Checking the earlier gaps…")]

    def _offer_loans(self) -> Request | None:
        if self._lending is None or not self._lending[1].done():
            return None
        (library, job), self._lending, self.session.message = self._lending, None, []
        if was_stopped(job):
            return None
        return ask_to_lend(self.session, library, job.result(), self.lesson.gaps[0])

    def _leave(self) -> Request:
        """On to the next lesson or, with a lab still open or the course over, to the gaps."""
        watch = self.session.watch
        following = watch.course.lessons[watch.course.lessons.index(self.lesson) + 1 :]
        if following and watch.progress.is_done(*self.lesson.gaps):
            return Learn(following[0])
        return Back()

    def title(self) -> list[Item]:
        place = (f" {self._at + 1}/{len(self._pages)}", FAINT)
        progress = bar(self._at + 1, len(self._pages), 12)
        return [line((self.lesson.name, FAINT), "  ", *progress, place, wrap=False), BLANK]

    def body(self, height: int) -> list[Item]:
        watch = self.session.watch
        if self._is_ending:
            return lesson_ending(watch.course, self.lesson, watch.progress.finished_labs())
        if self._at:
            return [item for widget in self._widgets for item in (BLANK, *widget.render())][1:]
        items = lesson_header(watch.course, self.lesson)
        if self._can_borrow:
            early = "You are early: this lesson builds on gaps that do not pass yet."
            offer = "borrows finished code for the earlier gaps that you have not written."
            items += [BLANK, say(early, NOTE), say(offer, lead=("b ", KEY))]
        return items
