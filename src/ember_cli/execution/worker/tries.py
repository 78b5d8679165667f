"""Try many bodies for one gap in quick succession, by swapping its function's code."""

import _thread
import marshal
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any, Self

import pytest

from ...course.snapshot import PACKAGE
from ...kit import checks, generated
from ...kit.values import closeness, quietly
from ..actions import TryBodies
from ..results import Score
from .channel import Channel
from .checks import Checker, function_of
from .failures import is_students

LOOK_SECONDS = 0.005
SLACK = 10
"""A body gets this many times as long for a check as the solution took, and a moment more."""

_allowed: dict[tuple[Path, str], float] = {}
"""The seconds that each check may take. They are measured once in a worker's life."""


class _TooSlow(BaseException):
    pass


class _Timer:
    """Stops code that has had its share of CPU time, or is cancelled, without ending the worker."""

    def __init__(self, look_for_cancel: Callable[[], bool]) -> None:
        self._look_for_cancel, self.is_cancelled = look_for_cancel, False
        self._deadline = float("inf")
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._ring, daemon=True)

    def __enter__(self) -> Self:
        self._usual = signal.signal(signal.SIGINT, self._look)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._thread.join()
        signal.signal(signal.SIGINT, self._usual)

    def _ring(self) -> None:
        while not self._done.wait(LOOK_SECONDS):
            # Not in `_look`, whose steps a check for loops would count as the student's.
            self.is_cancelled = self._look_for_cancel()
            _thread.interrupt_main()

    def _look(self, number: int, frame: FrameType | None) -> None:
        must_stop = time.process_time() > self._deadline or self.is_cancelled
        while must_stop and frame:
            if is_students(frame.f_code.co_filename):
                raise _TooSlow
            frame = frame.f_back

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        self._deadline = time.process_time() + seconds
        try:
            yield
        finally:
            self._deadline = float("inf")


class _Bench:
    def __init__(
        self, action: TryBodies, checker: Checker, function: FunctionType, timer: _Timer
    ) -> None:
        self._action, self._checker, self._function = action, checker, function
        self._timer, self._classes = timer, _class_attributes()

    def time(self, found: list[pytest.Function]) -> None:
        """Learn how long each check takes with the body that the library came with."""
        for check in found:
            if (key := (check.path, check.name)) not in _allowed:
                began = time.process_time()
                self._checker.error_of(check)
                if self._timer.is_cancelled:
                    return
                _allowed[key] = 2 * LOOK_SECONDS + SLACK * (time.process_time() - began)

    def put_in(self, code: bytes | None) -> bool:
        """Returns whether the function can take this code."""
        if code is None:
            return False
        try:
            self._function.__code__ = marshal.loads(code)
        except ValueError:  # It uses other variables from around it.
            return False
        return True

    def run(self, check: pytest.Function) -> float | None:
        """None if the check passes. Otherwise how far it got: the comparisons that agreed."""
        if self._timer.is_cancelled:
            return 0
        checks.tally.agreed = 0
        with self._timer.allowing(_allowed[check.path, check.name] * self._action.times_the_cases):
            error = self._checker.error_of(check)
        for owner, attributes in self._classes:  # A wrong body may leave one changed.
            for name in [
                name for name in attributes if vars(owner).get(name) is not attributes[name]
            ]:
                setattr(owner, name, attributes[name])
        if error is None:
            return None
        if isinstance(error, checks.Mismatch):
            return checks.tally.agreed + 0.5 + 0.4 * closeness(*error.compared or (0, 1))
        return checks.tally.agreed


def try_bodies(action: TryBodies, checker: Checker, channel: Channel) -> None:
    """Send a score for each body. The first is the one that the others are edits of."""
    found = checker.collect(action.path)
    if not (function := function_of(action.gap)):
        return
    original, *edited = action.codes
    with (
        quietly(),
        _Timer(channel.is_cancelled) as timer,
        generated.more_cases(action.times_the_cases),
    ):
        bench = _Bench(action, checker, function, timer)
        bench.time(found)
        bench.put_in(original)
        failures = ((check, got) for check in found if (got := bench.run(check)) is not None)
        first, reached = next(failures, (found[0], 0.0))
        channel.send(Score(passed=False, reached=reached))
        rest = [check for check in found if check is not first]
        for code in edited:
            if channel.is_cancelled():
                return
            channel.send(_score(bench, first, rest) if bench.put_in(code) else Score(False, -1))


def _score(bench: _Bench, first: pytest.Function, rest: list[pytest.Function]) -> Score:
    if (reached := bench.run(first)) is not None:
        return Score(False, reached)
    for place, check in enumerate(rest):
        if bench.run(check) is not None:
            rest.insert(0, rest.pop(place))  # It is likely to stop the next body too.
            return Score(False, float("inf"))
    return Score(True, float("inf"))


def _class_attributes() -> list[tuple[type, dict[str, Any]]]:
    """The library's classes that hold plain data, each with that data."""
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == PACKAGE]
    classes = {it for module in modules for it in vars(module).values() if isinstance(it, type)}
    found = []
    for owner in (each for each in classes if each.__module__.split(".")[0] == PACKAGE):
        items = vars(owner).items()
        if data := {
            name: it for name, it in items if isinstance(it, int | float) and name[0] != "_"
        }:
            found.append((owner, data))
    return found
