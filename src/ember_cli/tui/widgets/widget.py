"""A block of a lesson on the screen. Prose needs no more than this."""

from ...course.lesson import Lesson
from ...output.items import Item
from ...output.pages import Piece, opening
from ..events import Event
from ..screen import Request
from ..session import Session


class Widget:
    replies_below = True
    """Whether the page should scroll to its end after a key, rather than to its start."""

    def __init__(self, session: Session, lesson: Lesson, block: Piece) -> None:
        self.session, self.lesson, self._block = session, lesson, block

    @property
    def takes_text(self) -> bool:
        return False

    def keys(self) -> dict[str, str]:
        return {}

    def update(self, event: Event) -> Request | bool:
        """A request, or else whether the event was used up. A tick never is."""
        return False

    def render(self) -> list[Item]:
        return opening(self._block, self.session.watch.course)
