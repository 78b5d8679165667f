"""What every screen has in common, and what it can ask for."""

from dataclasses import dataclass
from pathlib import Path

from ..course.lesson import Lab, Lesson
from ..output.items import FAINT, Item, key_line, line
from ..output.printing import lay_out
from ..workspace.history import Change
from .events import Event, Key
from .session import Session

BOTTOM = 10**6
"""As a scroll position, the end of any body."""


@dataclass(frozen=True)
class Open:
    screen: Screen


@dataclass(frozen=True)
class Back:
    pass


@dataclass(frozen=True)
class Learn:
    lesson: Lesson
    after_labs: bool = False


@dataclass(frozen=True)
class StartLab:
    lab: Lab


@dataclass(frozen=True)
class Wrote:
    """This screen has changed the library and is done. So the next save is not the student's."""

    change: Change | None
    report: list[Item]


@dataclass(frozen=True)
class Edit:
    path: Path
    line: int


@dataclass(frozen=True)
class Command:
    """Hand the terminal to another of ember's commands, and come back when it ends."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class CheckAll:
    pass


@dataclass(frozen=True)
class Quit:
    pass


Request = Open | Back | Learn | StartLab | Wrote | Edit | Command | CheckAll | Quit


@dataclass(frozen=True)
class _Rows:
    top: list[str]
    body: list[str]
    bottom: list[str]
    room: int
    """How many rows of the body fit."""

    @property
    def last_scroll(self) -> int:
        return max(0, len(self.body) - self.room)


class Screen:
    typing = False
    """Whether letters are text here, so that q does not quit."""
    busy = False
    """Whether it must be told before the app quits or a save replaces it."""
    guarded = ""
    """The keys that lead to a change of code. They count only when pressed on their own."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.scroll = 0

    def title(self) -> list[Item]:
        return []

    def body(self, height: int) -> list[Item]:
        raise NotImplementedError

    def keys(self) -> dict[str, str]:
        """Each key's label with what it does, for the last line."""
        return {"esc": "back", "q": "quit"}

    @property
    def takes_text(self) -> bool:
        """Whether there is a field, into which typed and pasted text goes."""
        return self.typing

    @property
    def wakes_at(self) -> float | None:
        """When, on the monotonic clock, it needs a `Tick` ahead of the regular one."""
        return None

    def takes(self, character: str) -> bool:
        """Whether it means something here. If not, the student is taken to be typing words."""
        return character in self.keys()

    def update(self, event: Event) -> Request | None:
        if event == Key("esc"):
            return Back()
        if isinstance(event, Key) and event.name in ("up", "down", "pageup", "pagedown"):
            rows = self._rows()
            step = max(1, rows.room - 2) if event.name.startswith("page") else 1
            wanted = min(self.scroll, rows.last_scroll) + (step if "down" in event.name else -step)
            self.scroll = max(0, min(wanted, rows.last_scroll))
        return None

    @property
    def more_below(self) -> bool:
        return self.scroll < self._rows().last_scroll

    def render(self) -> list[str]:
        """The title, as much of the body as fits, any messages, and the keys."""
        rows = self._rows()
        first = min(self.scroll, rows.last_scroll)
        body = rows.body[first : first + rows.room]
        if first < rows.last_scroll and rows.room > 1:
            body[-1:] = lay_out([line(("↓ for more", FAINT), wrap=False)], self.session.width)
        return [*rows.top, *body, *[""] * (rows.room - len(body)), *rows.bottom]

    def _frame(self) -> tuple[list[str], list[str]]:
        """The rows above the body, and those below it."""
        session = self.session
        footer = [*session.report, *session.message, key_line(self.keys(), session.width)]
        bottom = lay_out(footer, session.width)[-max(1, session.height * 2 // 3) :]
        room_for_title = max(0, session.height - len(bottom) - 3)
        return lay_out(self.title(), session.width)[:room_for_title], bottom

    @property
    def room(self) -> int:
        return max(0, self.session.height - sum(map(len, self._frame())))

    def _rows(self) -> _Rows:
        top, bottom = self._frame()
        room = max(0, self.session.height - len(top) - len(bottom))
        return _Rows(top, lay_out(self.body(room), self.session.width), bottom, room)
