"""Describe an exception by the student's own lines, with none of pytest's or ours."""

import builtins
import traceback
from collections.abc import Iterable
from dataclasses import replace
from types import FrameType

from ...course.snapshot import PACKAGE
from ...kit import checks
from ...kit.milestone import Refusal
from ..actions import CELL_FILE
from ..results import Failure, Frame

MOST_FRAMES = 12


class Interactive(BaseException):
    """The student's code asked for the keyboard."""


def is_students(file: str) -> bool:
    return file.startswith((f"{PACKAGE}/", CELL_FILE))


def frames_of_stack(frame: FrameType) -> tuple[Frame, ...]:
    return _own(reversed(list(traceback.walk_stack(frame))))


def _own(stack: Iterable[tuple[FrameType, int]]) -> tuple[Frame, ...]:
    """The student's frames. One that a recursion repeats is kept where it is innermost."""
    frames = [
        Frame(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in stack
        if line and is_students(frame.f_code.co_filename)
    ]
    return tuple(reversed(dict.fromkeys(reversed(frames))))[-MOST_FRAMES:]


def describe(error: BaseException) -> Failure:
    if isinstance(error, Refusal):
        return Failure("Refusal", str(error))
    if isinstance(error, checks.Mismatch):
        return Failure("Mismatch", str(error), advice=error.advice)
    stack = list(traceback.walk_tb(error.__traceback__))
    call = "".join(checks.latest_call)
    failure = Failure(type(error).__name__, str(error)[:500], _own(stack), call)
    if stack and not is_students(stack[-1][0].f_code.co_filename):
        failure = replace(failure, in_own_code=False)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(f"{PACKAGE}/"):
        return replace(failure, kind="SyntaxError", text=error.msg, uncompiled=error.filename)
    if type(error) is AssertionError and not str(error):
        return replace(failure, text=traceback.extract_tb(error.__traceback__)[-1].line or "")
    if isinstance(error, NameError):
        nearby = [name for outer, _ in stack[-2:] for name in outer.f_locals]
        return replace(failure, names=(*nearby, *stack[-1][0].f_globals, *dir(builtins)))
    if isinstance(error, AttributeError) and error.name:
        return replace(failure, names=tuple(dir(error.obj)))
    return failure
