"""What is known while watching: the latest verdicts, and which gap to show."""

from ..course.course import Course
from ..course.lesson import Lab
from ..course.snapshot import Gap, Snapshot
from ..errors import EmberError, as_error
from ..tutor.finding import Suspect
from ..workspace.damage import Damage
from .pointing import has_suspect_to_find
from .progress import Progress
from .verdict import Verdict
from .watch_loop import Failed, Judged, Pointed, Running, Saved, Settled, WatchEvent


class WatchState:
    def __init__(self, course: Course, library: Snapshot) -> None:
        self.course, self.library = course, library
        self.progress = Progress(course)
        self.settled = False
        self.update_notice: str | None = None
        self.edited: Gap | None = None
        self.picked: Gap | None = None
        """The gap that was chosen in the list."""
        self.lab: Lab | None = None
        """The lab that a lesson handed over."""
        self.success: Verdict | None = None
        """The last save that passed."""
        self.awaited: Gap | None = None
        """The gap whose verdict on the last save is still to come."""
        self.running: Running | None = None
        self.suspects: dict[Gap, Suspect | None] = {}
        """For each gap that has been searched since the last save."""
        self._failure: EmberError | None = None
        self._once_done: set[Gap] = set()

    def update(self, event: WatchEvent) -> None:
        match event:
            case Saved(library, edited):
                self.awaited = edited or self.shown
                self.library, self._failure, self.settled = library, None, False
                self.running, self.suspects = None, {}
                if edited:
                    self.edited, self.picked = edited, None
            case Judged(verdict, complete) if complete or verdict.gap == self.awaited:
                self._take(verdict)
            case Running():
                self.running = event
            case Pointed(gap, suspect):
                self.suspects[gap] = suspect
            case Settled(notice):
                self.settled, self.update_notice = True, notice
                self.awaited = self._failure = None
            case Failed(EmberError() | OSError() as error):
                self._failure, self.awaited = as_error(error), None
            case Failed(error):
                raise error

    def _take(self, verdict: Verdict) -> None:
        gap = verdict.gap
        self.progress.verdicts[gap], self.running = verdict, None
        if gap == self.awaited and verdict.status == "passed":
            self.success = verdict
        elif self.success and self.success.gap == gap and not verdict.done:
            self.success = None
        if verdict.done:
            self._once_done.add(gap)
        elif verdict.status == "todo":
            self._once_done.discard(gap)
        if gap == self.awaited:
            self.awaited = None

    @property
    def shown(self) -> Gap | None:
        """The gap picked, being edited, next in the lab, or current. None when all is done."""
        wanted = [self.edited] if self.edited else []
        wanted += self.lab.gaps if self.lab else ()
        return (
            self.picked or self.awaited or self.progress.current(wanted) or self.progress.current()
        )

    @property
    def error(self) -> EmberError | None:
        """Why the gap on screen cannot be judged."""
        verdict = self.progress.verdicts.get(self.shown) if self.shown else None
        if not self._failure and verdict and verdict.damage and not self.awaited:
            return verdict.damage.as_error()
        return self._failure

    @property
    def needs_pointing(self) -> bool:
        """Whether a failing gap has come on screen that has not been searched."""
        verdict = self.progress.verdicts.get(self.shown) if self.shown else None
        is_new = self.settled and self.shown not in self.suspects
        return is_new and verdict is not None and has_suspect_to_find(verdict)

    @property
    def damage_elsewhere(self) -> Damage | None:
        verdicts = self.progress.verdicts.values() if self.settled else ()
        return next((verdict.damage for verdict in verdicts if verdict.damage), None)

    @property
    def broken(self) -> list[Gap]:
        """The gaps that passed while we watched, and no longer do."""
        gaps = (gap for gap in self._once_done if not self.progress.is_done(gap))
        return sorted(gaps, key=lambda gap: gap.id)

    def blocked_by(self, gap: Gap) -> Verdict | None:
        """The verdict of a gap that fails because of this one: the edited gap's, if it does."""
        blocked = [verdict for verdict in self.progress.verdicts.values() if verdict.blame == gap]
        return min(blocked, key=lambda verdict: verdict.gap != self.edited, default=None)
