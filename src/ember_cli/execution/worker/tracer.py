"""Record a gap's lines and their values, in the call on which a check fails."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from ...kit import checks
from ...kit.values import is_quiet
from ..actions import TraceCheck
from ..results import Step, Trace
from .brief import brief, brief_all
from .checks import Checker
from .failures import is_students

MOST_STEPS = 1_000

Hook = Callable[[FrameType, str, Any], Any]


class _Enough(BaseException):
    pass


class _Tracer:
    def __init__(self, action: TraceCheck) -> None:
        self._action = action
        self._depth, self._agreed = 0, -1
        self.trace = Trace("", [])

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Hook | None:
        if is_quiet() or not self._follows(frame):
            return None
        if frame.f_trace is None and self._depth == 0 and self._is_the_gaps(frame):
            self._begin_call(frame)
        self._depth += 1
        return frame.f_trace or self._line_hook(
            brief_all(frame.f_locals) if self._is_the_gaps(frame) else {}
        )

    def _is_the_gaps(self, frame: FrameType) -> bool:
        gap, code = self._action.gap, frame.f_code
        return (code.co_filename, code.co_qualname) == (gap.file, gap.name)

    def _follows(self, frame: FrameType) -> bool:
        """The gap's function, what it defines, and the rules of other gaps that it calls."""
        gap, code = self._action.gap, frame.f_code
        if not is_students(code.co_filename):
            return False
        is_inside = code.co_filename == gap.file and code.co_qualname.startswith(f"{gap.name}.")
        is_rule = "<locals>" in code.co_qualname and frame.f_back and frame.f_back.f_trace
        return self._is_the_gaps(frame) or is_inside or bool(is_rule)

    def _begin_call(self, frame: FrameType) -> None:
        """If a comparison has agreed since the last call, that was not the one that fails."""
        first = not self.trace.steps and not self.trace.call
        if first or (checks.tally.agreed != self._agreed and self._action.fails):
            arguments = ", ".join(f"{name}={it}" for name, it in brief_all(frame.f_locals).items())
            spelt = f"{self._action.gap.name}({arguments})"
            self.trace = Trace("".join(checks.latest_call) or spelt, [])
        self._agreed = checks.tally.agreed

    def _line_hook(self, before: dict[str, str]) -> Hook:
        """Python says when a line begins. Its values are known when the next event comes."""
        line, raised = 0, False

        def hook(frame: FrameType, event: str, arg: Any) -> Hook:
            nonlocal line, raised
            if event == "exception":
                raised = True
                self._record(frame, line, before, {"raised": f"{arg[0].__name__}: {arg[1]}"[:200]})
            elif line and not raised:
                self._record(
                    frame, line, before, {"return": brief(arg)} if event == "return" else {}
                )
            if event == "line":
                line, raised = frame.f_lineno, False
            elif event == "return":
                line, self._depth = 0, self._depth - 1
            return hook

        return hook

    def _record(
        self, frame: FrameType, line: int, before: dict[str, str], outcome: dict[str, str]
    ) -> None:
        """`before` holds the frame's values at its last step, and is brought up to date."""
        steps, code = self.trace.steps, frame.f_code
        if len(steps) >= MOST_STEPS:
            self.trace.cut_short = True
            if self._action.is_endless:
                raise _Enough
            return
        variables = brief_all(frame.f_locals)
        changed = (*(name for name in variables if before.get(name) != variables[name]), *outcome)
        before.update(variables)
        steps.append(Step(code.co_filename, line, code.co_name, variables | outcome, changed))


def trace_check(action: TraceCheck, checker: Checker) -> Trace:
    check, tracer = checker.collect(action.path)[action.place], _Tracer(action)
    sys.settrace(tracer.on_call)
    try:
        checker.error_of(check)
    finally:
        sys.settrace(None)
    return tracer.trace
