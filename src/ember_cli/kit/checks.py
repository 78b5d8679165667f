"""The comparisons that checks are written with. Each records what it saw, for the diagnosis."""

import copy
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from .observations import Comparison, Note, Observation, Role
from .values import contents, difference, is_quiet, record, show

__tracebackhide__ = True

GRADIENT = re.compile(
    r"(?im)^(the (grads?|gradients?|local slopes?|share of \w+,)|\S+\.grad\b)"
    r"|\.(grad|local_slopes)$"
)
"""How the `what` of a comparison tells that it is about a gradient."""

seen: list[Observation] = []
"""What the running check has looked at so far."""

latest_call: list[str] = []
"""The call in progress, to show beside an exception."""


@dataclass
class Tally:
    agreed: int = 0
    """Rises with each demand that the student's code meets, even in a quiet run."""


tally = Tally()


class Mismatch(AssertionError):
    """A check's complaint. `advice` names the mistake, when the comparison alone makes it sure."""

    def __init__(
        self, message: str, advice: str | None = None, compared: tuple[Any, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.advice, self.compared = advice, compared


def note(value: Any) -> None:
    """Record a value without judging it, so that mistakes that fail alike can be told apart."""
    if not is_quiet():
        seen.append(Note(record(value)))


def _note_comparison(got: Any, expected: Any, agrees: bool, role: Role) -> None:
    if agrees:
        tally.agreed += 1
    if not is_quiet():
        seen.append(Comparison(record(got), record(expected), agrees, role))


def require(condition: Any, message: str) -> None:
    """Fail with the message unless the condition holds."""
    note(bool(condition))
    if not condition:
        raise Mismatch(message)
    tally.agreed += 1


def expect(what: str, got: Any, expected: Any, *, rel: float = 1e-9, tol: float = 1e-12) -> None:
    """Fail unless `got` equals `expected`: numbers, arrays, or lists, tuples and dicts of them."""
    _compare(what, got, expected, rel, tol, "gradient" if GRADIENT.search(what) else "value")


def _compare(what: str, got: Any, expected: Any, rel: float, tol: float, role: Role) -> None:
    detail = difference(got, expected, rel, tol)
    _note_comparison(got, expected, detail is None, role)
    if detail is not None:
        raise Mismatch(
            f"{what}\ngot       {show(got)}\nexpected  {show(expected)}\n{detail}".strip(),
            compared=(got, expected),
        )


class call:
    """A call of the student's function, to be judged by one of the methods."""

    def __init__(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self._run = partial(function, *args, **kwargs)
        self._inputs = [
            value
            for value in (*args, *kwargs.values())
            if isinstance(value, list | dict | np.ndarray)
        ]
        spelled = [*map(show, args), *(f"{name}={show(value)}" for name, value in kwargs.items())]
        self._text = f"{show(function)}({', '.join(spelled)})"

    def result(self) -> Any:
        """What the call returns. It must leave its list, dict and array arguments unchanged."""
        before = [(contents(value), copy.copy(value)) for value in self._inputs]
        latest_call[:] = [self._text]
        result = self._run()
        latest_call.clear()
        for value, (held, original) in zip(self._inputs, before):
            if contents(value) != held:
                raise Mismatch(
                    f"{self._text}\nchanged   {show(original)}\ninto      {show(value)}",
                    "Your code changes an input, and the caller still needs it as it was. "
                    "Build a new value instead of altering the one you were given.",
                )
        return result

    def gives(self, expected: Any, *, rel: float = 1e-9, tol: float = 1e-12) -> Any:
        """The call must return `expected`."""
        result = self.result()
        _compare(self._text, result, expected, rel, tol, "result")
        return result

    def raises(self, kind: type[Exception]) -> None:
        """The call must raise this kind of exception."""
        try:
            result = self.result()
        except kind:
            latest_call.clear()
            return
        note(result)
        raise Mismatch(f"{self._text}\ngot       {show(result)}\nexpected  a {kind.__name__}")


def expect_slopes(
    what: str, function: Callable[..., Any], at: Mapping[str, Any], got: Mapping[str, Any]
) -> None:
    """Compare the student's slopes with measured ones.

    `function(**at)` is the check's own arithmetic and returns one number. `at` holds floats or
    arrays, and `got` the student's slope for each input that is to be judged.
    """
    for name, slope in got.items():
        measured = _measure(function, at, name)
        detail = difference(slope, measured, rel=1e-5, tol=1e-6)
        _note_comparison(slope, measured, detail is None, "gradient")
        if detail is not None:
            rounded = np.round(measured, 6)
            shown = show(rounded if isinstance(measured, np.ndarray) else rounded.tolist())
            raise Mismatch(
                f"{what}: the slope for {name}\nyours     {show(slope)}\n"
                f"measured  {shown}\n{detail}".strip(),
                compared=(slope, measured),
            )


def _measure(function: Callable[..., Any], at: Mapping[str, Any], name: str) -> Any:
    point = np.array(at[name], dtype=float)
    slopes = np.zeros_like(point)
    is_array = isinstance(at[name], np.ndarray)
    for place in np.ndindex(point.shape):
        nudge = np.zeros_like(point)
        nudge[place] = 1e-6 * max(1.0, abs(float(point[place])))
        above, below = (
            float(function(**{**at, name: moved if is_array else moved.tolist()}))
            for moved in (np.array(point + nudge), np.array(point - nudge))
        )
        slopes[place] = (above - below) / (2 * nudge[place])
    return slopes if is_array else slopes.tolist()


def expect_no_loop(small: Callable[[], Any], large: Callable[[], Any]) -> None:
    """Fail if `large` takes many more Python steps than `small`: the mark of a loop over elements.

    The two do the same work, `large` on a few hundred more elements along every free axis.
    """
    small()  # Anything that is set up on first use is not counted.
    few, many = _count_steps(small), _count_steps(large)
    note(many <= few + 100)
    if many > few + 100:
        raise Mismatch(
            f"A small input took {few} Python steps and a larger one {many}.",
            "Your code loops over the elements in Python. Training calls it thousands of times on "
            "large arrays and would crawl, so let NumPy work on the whole array at once.",
        )


def _count_steps(work: Callable[[], Any]) -> int:
    steps = 0

    def count(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal steps
        steps += 1
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(previous)
    return steps


def expect_float32(what: str, array: Any) -> None:
    """Fail unless the array, computed from float32 inputs, is still float32."""
    kind = str(getattr(array, "dtype", type(array).__name__))
    note(kind)
    if kind != "float32":
        raise Mismatch(
            f"{what}\ngot       {kind}\nexpected  float32",
            "This should have stayed float32, but is float64, which doubles the memory and time of "
            "every later step. Look for a float64 array or NumPy number that gets mixed in."
            if kind == "float64"
            else None,
        )
