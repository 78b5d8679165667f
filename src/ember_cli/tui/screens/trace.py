"""Step forwards and back through a gap's body, beside its values."""

from bisect import bisect_left
from concurrent.futures import Future
from itertools import accumulate

from ...course.snapshot import Gap
from ...errors import EmberError
from ...grading.tracing import GapTrace, trace_gap
from ...output.items import BLANK, FAINT, Item, counted, line
from ...output.printing import error_lines
from ...output.traces import ending, moment_lines
from ...tutor.trace import Moment, moments
from ..events import Event, Key
from ..screen import Back, Request, Screen
from ..session import Session

MOVES = {"right": 1, "enter": 1, " ": 1, "left": -1, "backspace": -1, "home": -9999, "end": 9999}


class TraceScreen(Screen):
    def __init__(self, session: Session, gap: Gap) -> None:
        super().__init__(session)
        self._gap = gap
        self._job: Future[GapTrace] | None = None
        self._traced: GapTrace | None = None
        self._instead: list[Item] = [line("Running it…")]
        self._moments: list[Moment] = []
        self._at, self._folded = 0, True

    def keys(self) -> dict[str, str]:
        loops = "unfold loops" if self._folded else "fold loops"
        own = {"→": "next", "←": "back", "end": "last", "f": loops} if self._traced else {}
        return own | {"esc": "leave", "q": "quit"}

    def takes(self, character: str) -> bool:
        return character in " t" or super().takes(character)

    def update(self, event: Event) -> Request | None:
        if self._job is None:
            self._job = self._start()
        elif self._job.done() and self._traced is None:
            self._collect(self._job)
        match event:
            case Key("t"):
                return Back()
            case Key(move) if move in MOVES:
                self._at = max(0, min(self._at + MOVES[move], len(self._moments) - 1))
                self.scroll = 0
            case Key("f") if self._traced:
                self._toggle_folding(self._traced)
        return super().update(event)

    def _toggle_folding(self, traced: GapTrace) -> None:
        """It stays on the same step or, if that is folded away, on the next."""
        steps_so_far = sum(moment.skipped + 1 for moment in self._moments[: self._at + 1])
        self._folded = not self._folded
        self._moments = moments(traced.trace.steps, self._folded)
        reached = list(accumulate(moment.skipped + 1 for moment in self._moments))
        self._at = bisect_left(reached, steps_so_far)

    def _start(self) -> Future[GapTrace]:
        library, gap = self.session.watch.library, self._gap
        return self.session.background.submit(
            lambda judge: trace_gap(judge, library, judge.verdict(library, gap))
        )

    def _collect(self, job: Future[GapTrace]) -> None:
        try:
            self._traced = job.result()
            self._moments = moments(self._traced.trace.steps)
        except EmberError as error:
            self._instead = error_lines(error)

    def title(self) -> list[Item]:
        if self._traced is None:
            return [line((self._gap.id, "bold")), BLANK]
        place = f"  step {self._at + 1} of {len(self._moments)}"
        if skipped := self._moments[self._at].skipped:
            place += f", after {counted(skipped, 'folded step')}"
        return [line((self._gap.id, "bold"), (place, FAINT)), line(self._traced.trace.call), BLANK]

    def body(self, height: int) -> list[Item]:
        if self._traced is None:
            return self._instead
        items = moment_lines(
            self._traced, self._moments[: self._at + 1], self.session.width, height
        )
        return (
            [*items, BLANK, *ending(self._traced)] if self._at == len(self._moments) - 1 else items
        )
