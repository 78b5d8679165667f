"""A gap to mend or to write again, which is checked each time that its scratch file is saved."""

from concurrent.futures import Future
from dataclasses import replace

from ...course.snapshot import Snapshot
from ...course.text import Prose
from ...grading.progress import Progress
from ...grading.schedule import Rewrite
from ...grading.scratch import Scratch
from ...grading.verdict import Verdict
from ...output import verdicts
from ...output.items import BLANK, FAINT, Beside, Code, Item, line, say
from ...output.review import task_line
from ...tutor.finding import Suspect
from ...workspace.tries import Result, record_try
from ..events import Event, Key, Tick
from ..screen import Edit, Request
from ..session import Session
from .widget import Widget


class RewriteWidget(Widget):
    replies_below = False

    def __init__(self, session: Session, progress: Progress, task: Rewrite) -> None:
        super().__init__(session, progress.course.lesson_of(task.gap), Prose(""))
        self._progress, self._task = progress, task
        self._scratch: Scratch | None = None
        self._library = Snapshot({})
        self._job: Future[Verdict] | None = None
        self._search: Future[Suspect | None] | None = None
        self._verdict: Verdict | None = None
        self._suspect: Suspect | None = None
        self._shows_solution = False
        self.result: Result | None = None

    def keys(self) -> dict[str, str]:
        return {"e": "edit"} if self.result else {"enter": "edit", "tab": "show me", "→": "skip"}

    def update(self, event: Event) -> Request | bool:
        if self._scratch is None:
            self._scratch = Scratch.make(self.session.workspace, self._progress, self._task)
        if event == Key("e") or (event == Key("enter") and not self.result):
            return Edit(self._scratch.path, self._library.first_line(self._task.gap))
        if event == Key("tab"):
            self._shows_solution = True
            self._count("shown")
            return True
        if event == Tick():
            self._follow(self._scratch)
        return False

    def _count(self, result: Result) -> None:
        if not self.result:
            self.result = result
            record_try(self.session.workspace.store, self._task.gap.id, result)

    def _follow(self, scratch: Scratch) -> None:
        """Judge each save. The mistake that came with the task is left for the student to find."""
        background = self.session.background
        if (library := scratch.read()) != self._library:
            self._library, self._shows_solution = library, False
            self._verdict = self._suspect = self._search = None
            self._job = background.submit(lambda judge: scratch.verdict(judge, library))
        elif self._job and self._job.done():
            job, self._job = self._job, None
            self._verdict = verdict = job.result()
            if verdict.status == "passed":
                self._count("right")
            elif self._is_edited:
                self._search = background.submit(lambda it: scratch.suspect(it, library, verdict))
        elif self._search and self._search.done():
            search, self._search = self._search, None
            self._suspect = search.result()

    @property
    def _is_edited(self) -> bool:
        gap = self._task.gap
        return self._scratch is not None and self._library.body(gap) != self._scratch.start.body(
            gap
        )

    def render(self) -> list[Item]:
        gap, course, library = self._task.gap, self._progress.course, self._library
        items: list[Item] = [task_line(self._task), say(course.guide(gap).what)]
        if self._scratch:
            place = f"{self._scratch.name}:{library.first_line(gap)}"
            items.append(line((f"It is in {place}, apart from your library.", FAINT)))
        if self._shows_solution:
            sides = (
                ("This body", Code(library.text(gap))),
                ("The reference", Code(course.solution(gap))),
            )
            return [*items, BLANK, Beside(*sides)]
        if self._task.faulty or self._is_edited:
            items += [BLANK, Code(library.text(gap)), BLANK, *self._verdict_lines()]
        return items

    def _verdict_lines(self) -> list[Item]:
        if (verdict := self._verdict) is None:
            return [line("Checking…")]
        shown = verdict if self._is_edited else replace(verdict, diagnosis=None)
        items = [verdicts.headline(shown), *verdicts.check_lines(shown, every=False)]
        if self._suspect:
            items += verdicts.suspect_lines(self._library, verdict.gap, self._suspect)
        return items + verdicts.print_lines(verdict)
