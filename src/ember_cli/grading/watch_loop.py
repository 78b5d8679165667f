"""Judge every save in the background: the edited gap first, then the rest. The last save wins."""

__lazy_modules__ = ["ember_cli.grading.pool"]

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Self

from ..course.bodies import is_blank
from ..course.snapshot import Gap, Snapshot
from ..course.version import version_of
from ..execution.messages import Position
from ..execution.runner import Interrupted
from ..tutor.finding import Suspect
from ..workspace.damage import file_damage, gap_damage
from ..workspace.saves import Saves
from ..workspace.updates import update_notice
from ..workspace.workspace import Workspace
from .judge import Judge
from .pointing import has_suspect_to_find, suspect_of
from .pool import helping
from .progress import is_worth_a_pool
from .verdict import Verdict

PAINT_SECONDS = 0.002
"""A pause for the screen's thread to draw the checks in, as only one thread runs at a time."""
GRACE_SECONDS = 0.7
"""A file may be empty or half written for this long before it counts as damaged."""
QUIET_SECONDS = 0.4
"""Work that the next save would interrupt waits this long for one."""


@dataclass(frozen=True)
class Saved:
    library: Snapshot
    edited: Gap | None


@dataclass(frozen=True)
class Judged:
    verdict: Verdict
    complete: bool
    """Whether it has its blame and diagnosis, or only its checks so far."""


@dataclass(frozen=True)
class Running:
    """The gap's checks are taking long, and this is where its code is."""

    gap: Gap
    position: Position


@dataclass(frozen=True)
class Pointed:
    """Where the gap's mistake is. A long search may follow this with a better place."""

    gap: Gap
    suspect: Suspect | None


@dataclass(frozen=True)
class Settled:
    """Every gap has its verdict."""

    notice: str | None = None
    """Why `ember update` is due."""


@dataclass(frozen=True)
class Failed:
    """No gap can be judged."""

    error: Exception


@dataclass(frozen=True)
class Updated:
    """The library is now of another version of the course, so the workspace must be opened anew."""


WatchEvent = Saved | Running | Judged | Pointed | Settled | Failed | Updated


class WatchLoop:
    """Two threads: one waits for saves, and one judges. `tell` is called from the second."""

    def __init__(
        self,
        workspace: Workspace,
        judge: Judge,
        library: Snapshot,
        tell: Callable[[WatchEvent], None],
    ) -> None:
        self._workspace, self._judge, self._tell = workspace, judge, tell
        self._version, self._saves = version_of(library), Saves(workspace.folder)
        self._at_start = self._newest = self._judged = library
        self._last_bodies = {gap: library.text(gap) for gap in library.gaps}
        self._lock, self._woken = threading.Lock(), threading.Event()
        # A signal can cut `__exit__` short, and these must not keep ember alive then.
        self._threads = [
            threading.Thread(target=it, daemon=True) for it in (self._watch, self._work)
        ]
        self._first: Gap | None = None
        self._edited_at = 0.0
        self.focus: Gap | None = None
        """The gap on the screen, which the next save most likely changes."""

    def __enter__(self) -> Self:
        self._woken.set()
        try:
            self._saves.start()
            for thread in self._threads:
                thread.start()
        except BaseException:
            self._saves.stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._saves.stop()
        self.wake()
        for thread in self._threads:
            thread.join()
        self._judge.runner.close()

    def wake(self, library: Snapshot | None = None) -> None:
        """Drop the work in progress, and judge this library, or else the last one again."""
        with self._lock:
            self._newest = library or self._newest
            self._woken.set()
            self._judge.runner.interrupt()

    def _watch(self) -> None:
        for library in self._saves.since(self._newest):
            self.wake(library)

    def _work(self) -> None:
        gc.freeze()  # What has been imported stays, so collecting need not look at it.
        while self._woken.wait():
            with self._lock:
                if self._saves.is_stopped:
                    return
                self._woken.clear()
                self._judge.runner.resume()
                library = self._newest
            try:
                with suppress(Interrupted):
                    self._sweep(library)
            except Exception as error:
                self._tell(Failed(error))

    def _sweep(self, library: Snapshot) -> None:
        course, judge = self._workspace.course, self._judge
        if version_of(library) not in (None, self._version):
            self._tell(Updated())
            return
        reshaped = self._reshaped_files(library)
        if self._is_damaged(library, reshaped):
            self._wait_for_quiet(GRACE_SECONDS)
            reshaped = []
        edited = None
        if library != self._judged:
            edited = self._edited(library)
            self._judged = library
            self._tell(Saved(library, edited))
        self._first = first = edited or self.focus
        is_hurried = time.monotonic() - self._edited_at < QUIET_SECONDS
        if edited:
            self._edited_at = time.monotonic()
        with self._help_with(library):
            for gap in self._in_turn(library, bool(edited), is_hurried):
                if self._woken.is_set():
                    return
                verdict = judge.verdict(library, gap, partial(self._tell_early, gap))
                if verdict.damage and verdict.damage.file in reshaped:
                    self._wait_for_quiet(GRACE_SECONDS)
                    reshaped = []
                self._tell(Judged(verdict, True))
                if gap == first:
                    self._point(library, verdict)
        self._tell(Settled(update_notice(self._workspace, library)))
        if is_hurried:
            self._wait_for_quiet(self._edited_at + QUIET_SECONDS - time.monotonic())
        judge.get_ready_for(library, self.focus or first or course.gaps[0])
        gc.collect()  # Python does it seldom here, and a save leaves few objects, but large ones.

    def _help_with(self, library: Snapshot) -> AbstractContextManager[None]:
        """Only at the start, as a save would have to wait for the help to end."""
        judge, gaps = self._judge, self._workspace.course.gaps
        is_needed = library is self._at_start and is_worth_a_pool(judge, library, gaps)
        return helping(judge, library) if is_needed else nullcontext()

    def _in_turn(self, library: Snapshot, is_edit: bool, is_hurried: bool) -> Iterator[Gap]:
        """A save that interrupts a run has to wait for a new worker. So after an edit, projects
        run again only after a pause, and while saves come quickly all gaps do.
        """
        course, later = self._workspace.course, []
        if self._first:
            yield self._first
        for gap in (gap for gap in course.gaps if gap != self._first):
            may_wait = is_edit and (is_hurried or course.lab_of(gap).is_project)
            if may_wait and not (is_blank(library.text(gap)) or self._judge.recall(library, gap)):
                later.append(gap)
            else:
                yield gap
        if later:
            self._wait_for_quiet(QUIET_SECONDS)
            yield from later

    def _tell_early(self, gap: Gap, news: Verdict | Position) -> None:
        if isinstance(news, Position):
            self._tell(Running(gap, news))
        elif gap == self._first:
            self._tell(Judged(news, complete=False))
            time.sleep(PAINT_SECONDS)

    def _point(self, library: Snapshot, verdict: Verdict) -> None:
        told: list[Suspect | None] = []

        def tell(suspect: Suspect | None) -> None:
            if suspect not in told:
                told.append(suspect)
                self._tell(Pointed(verdict.gap, suspect))

        if has_suspect_to_find(verdict):
            tell(suspect_of(self._judge, library, verdict, tell))

    def _wait_for_quiet(self, seconds: float) -> None:
        """Another save may follow. What looks like damage may be one that is half written."""
        if self._woken.wait(seconds):
            raise Interrupted

    def _reshaped_files(self, library: Snapshot) -> list[str]:
        """Those in which this save changed more than bodies."""
        changed = library.changed_files(self._judged)
        return [file for file in changed if library.skeleton(file) != self._judged.skeleton(file)]

    def _is_damaged(self, library: Snapshot, files: list[str]) -> bool:
        course = self._workspace.course
        gaps = (gap for file in files for gap in course.gaps_by_file.get(file, ()))
        return any(file_damage(library, course, file) for file in files) or any(
            gap_damage(library, course, gap) for gap in gaps
        )

    def _edited(self, library: Snapshot) -> Gap | None:
        """The gap whose body this save changed. Of several, the one on screen or else the first."""
        changed, edited = library.changed_files(self._judged), []
        for gap in self._workspace.course.gaps:
            if (
                gap.file in changed
                and library.has(gap)
                and library.body(gap) != self._judged.body(gap)
            ):
                if self._last_bodies.get(gap) != library.text(gap):
                    edited.append(gap)
                self._last_bodies[gap] = library.text(gap)
        return self.focus if self.focus in edited else next(iter(edited), None)
