"""A cell that runs on the student's library, and that they may change."""

from concurrent.futures import Future

from ...course.lesson import Lesson
from ...course.snapshot import Snapshot, digest
from ...course.text import Cell
from ...errors import EmberError, as_error
from ...grading.programs import CellRun, run_cell
from ...output.items import BAD, BLANK, FAINT, NOTE, Code, Item, line, picture, say
from ...output.pages import CellPart
from ...output.printing import error_lines
from ..background import was_stopped
from ..events import Event, Key, Tick
from ..screen import Edit, Request
from ..session import Session
from .widget import Widget

RUNNING = line(("Running…", FAINT), lead="  │ ")


class CellState:
    """It runs whenever its code or the library has changed. The student's edits are in a file."""

    def __init__(self, session: Session, lesson: Lesson, cell: Cell) -> None:
        self.session, self.lesson = session, lesson
        self.source = self._original = cell.code.encode()
        self._name = f"{lesson.id}_{digest(self._original)[:6]}"
        self._has_own, self._use_own = False, True
        self._ran: tuple[bytes, Snapshot] | None = None
        self._job: Future[CellRun] | None = None
        self._usual_output = cell.output
        self.outcome: list[Item] = [RUNNING]

    @property
    def is_edited(self) -> bool:
        return self.source != self._original

    def keys(self) -> dict[str, str]:
        other = {"o": "original" if self._use_own else "yours"} if self._has_own else {}
        return {"e": "edit", "r": "run"} | other

    def update(self, event: Event) -> Request | bool:
        match event:
            case Key("e"):
                self._use_own = True
                return Edit(self.session.workspace.store.start_cell(self._name, self._original), 1)
            case Key("o"):
                self._use_own = not self._use_own
                return True
            case Key("r"):
                self._job = None
                return True
            case Tick():
                job = self._current_job()
                self.outcome = (
                    _outcome_of(job, None if self.is_edited else self._usual_output)
                    if job.done()
                    else [RUNNING]
                )
        return False

    def _current_job(self) -> Future[CellRun]:
        """A new one if the code or the library has changed."""
        path, library = (
            self.session.workspace.store.cell_path(self._name),
            self.session.watch.library,
        )
        self._has_own = path.is_file()
        self.source = source = (
            path.read_bytes() if self._has_own and self._use_own else self._original
        )
        if self._job is None or was_stopped(self._job) or self._ran != (source, library):
            self._ran = source, library
            self._job = self.session.background.submit(
                lambda judge: run_cell(judge, library, self.lesson, source)
            )
        return self._job


class CellWidget(Widget):
    """The code or the output of a cell. `is_whole` tells whether the other is on this page too."""

    replies_below = False

    def __init__(
        self, session: Session, lesson: Lesson, part: CellPart, cell: CellState, is_whole: bool
    ) -> None:
        super().__init__(session, lesson, part)
        self._cell, self._is_output, self._is_whole = cell, part.is_output, is_whole

    def keys(self) -> dict[str, str]:
        is_followed = not (self._is_whole or self._is_output)
        return ({"enter": "see the output"} if is_followed else {}) | self._cell.keys()

    def update(self, event: Event) -> Request | bool:
        return self._cell.update(event)

    def render(self) -> list[Item]:
        cell = self._cell
        if self._is_output:
            return cell.outcome
        code = Code(cell.source.decode("utf-8-sig", "replace"))
        if not cell.is_edited:
            return [code]
        outcome = [] if self._is_whole else [BLANK, *cell.outcome]
        return [line(("Your version of the cell:", NOTE)), code, *outcome]


def _outcome_of(job: Future[CellRun], usual_output: str | None) -> list[Item]:
    try:
        run = job.result()
    except (EmberError, OSError) as error:
        return error_lines(as_error(error))
    items = picture(run.output, lead="  │ ") if run.output else []
    if run.needs and not usual_output:
        items.append(say(f"This cell needs {run.needs.id}, which does not pass yet.", NOTE))
    elif run.needs and usual_output:  # The text goes on to speak of the output.
        said = f"This cell needs {run.needs.id}. With finished code, it prints:"
        items = [say(said, NOTE), *picture(usual_output, lead="  │ ")]
    if run.error:
        items.append(line(run.error, lead=("✗ ", BAD)))
    return items
