"""`check --pdb`: open Python's debugger in the student's own frame, on the call that fails."""

import bdb
import pdb
import sys
import tempfile
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

import pytest

from ..course.course import Course
from ..course.snapshot import Gap
from ..kit import checks
from ..kit.values import is_quiet
from .worker.checks import Checker, with_pytest
from .worker.failures import describe, is_students


def debug(course: Course, gaps: list[Gap]) -> bool:
    """Run the checks until one fails, and debug that. Returns whether all passed."""
    outcomes: list[bool | Exception] = []

    def run(checker: Checker) -> None:
        try:
            outcomes.append(all(_debug_gap(checker, course, gap) for gap in gaps))
        except Exception as error:  # pytest would keep it to itself.
            outcomes.append(error)

    # Python's own hook answers `q` with a question about killing the process.
    sys.breakpointhook = lambda *_, **__: pdb.Pdb().set_trace(sys._getframe(1))
    with tempfile.TemporaryDirectory(prefix="ember-") as scratch:
        with_pytest(Path(scratch, "work"), run)
    if outcomes and isinstance(outcomes[0], Exception):
        print(f"{type(outcomes[0]).__name__}: {outcomes[0]}")
    return outcomes == [True]


def _debug_gap(checker: Checker, course: Course, gap: Gap) -> bool:
    for check in checker.collect(course.lesson_of(gap).checks_path(gap)):
        calls = _Calls(gap)
        sys.setprofile(calls.count)
        error = checker.error_of(check)
        sys.setprofile(None)
        if error is None:
            continue
        if not isinstance(error, bdb.BdbQuit):
            _stop_at(error, check, checker, calls)
        return False
    print(f"{gap.id} passed every check.")
    return True


def _stop_at(error: BaseException, check: pytest.Function, checker: Checker, calls: _Calls) -> None:
    failure = describe(error)
    print(*filter(None, [failure.call, f"{failure.kind}: {failure.text}"]), sep="\n")
    if own := _innermost_own(error.__traceback__):
        print("You are where it stopped. `p NAME` shows a value, and `q` leaves.")
        pdb.post_mortem(own)
    elif calls.failing:
        print("You are at the start of that call: `n` runs a line, and `p NAME` shows a value.")
        sys.settrace(_Calls(calls.gap, stop_at=calls.failing).stop)
        checker.error_of(check)
        sys.settrace(None)


def _innermost_own(traceback: TracebackType | None) -> TracebackType | None:
    found = None
    while traceback:
        if is_students(traceback.tb_frame.f_code.co_filename):
            found = TracebackType(None, traceback.tb_frame, traceback.tb_lasti, traceback.tb_lineno)
        traceback = traceback.tb_next
    return found


class _Calls:
    """Counts the calls of a gap's function in one run of a check, to stop at one in the next."""

    def __init__(self, gap: Gap, stop_at: int = 0) -> None:
        self.gap, self._stop_at = gap, stop_at
        self._made, self._agreed = 0, -1
        self.failing = 0
        """The first call since the last comparison that agreed."""

    def count(self, frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        is_the_gaps = (code.co_filename, code.co_qualname) == (self.gap.file, self.gap.name)
        if event == "call" and is_the_gaps and not is_quiet():
            self._made += 1
            if checks.tally.agreed != self._agreed:
                self.failing, self._agreed = self._made, checks.tally.agreed

    def stop(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.count(frame, event, arg)
        if self._made != self._stop_at:
            return None
        pdb.Pdb().set_trace(frame)
        return frame.f_trace
