"""The reference beside the student's body, after asking if the gap has not passed."""

from ...course.snapshot import Gap
from ...output.items import BLANK, Item, say
from ...output.verdicts import solution
from ..events import Event, Key, Text
from ..screen import Back, Request, Screen
from ..session import Session


class SolutionScreen(Screen):
    guarded = "y"

    def __init__(self, session: Session, gap: Gap) -> None:
        super().__init__(session)
        self._gap, self._agreed = gap, session.watch.progress.is_done(gap)

    def keys(self) -> dict[str, str]:
        return super().keys() if self._agreed else {"y": "show it", "n": "back", "q": "quit"}

    def takes(self, character: str) -> bool:
        return character == "s" or super().takes(character)

    def update(self, event: Event) -> Request | None:
        match event:
            case Key("y"):
                self._agreed = True
            case Key("n" | "s" | "enter") | Text():
                return Back()
        return super().update(event)

    def body(self, height: int) -> list[Item]:
        if not self._agreed:
            question = f"{self._gap.id} has not passed yet, and a hint may be all you need."
            return [BLANK, say(question), say("Show the solution?", "bold")]
        return solution(self.session.watch.course, self.session.watch.library, self._gap)
