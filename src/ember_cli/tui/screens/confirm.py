"""Ask before a key changes the student's library."""

from collections.abc import Callable

from ...errors import EmberError, as_error
from ...output.items import BLANK, Item, say
from ...output.printing import error_lines
from ..events import Event, Key, Text
from ..screen import Back, Request, Screen, Wrote
from ..session import Session


class ConfirmScreen(Screen):
    guarded = "y"

    def __init__(
        self, session: Session, question: str, details: list[Item], act: Callable[[], Wrote]
    ) -> None:
        super().__init__(session)
        self._question, self._details, self._act = question, details, act

    def body(self, height: int) -> list[Item]:
        return [BLANK, say(self._question, "bold"), BLANK, *self._details]

    def keys(self) -> dict[str, str]:
        return {"y": "yes", "n": "no", "q": "quit"}

    def update(self, event: Event) -> Request | None:
        match event:
            case Key("y"):
                try:
                    return self._act()
                except (EmberError, OSError) as error:
                    return Wrote(None, error_lines(as_error(error)))
            case Key("n" | "enter") | Text():
                return Back()
        return super().update(event)
