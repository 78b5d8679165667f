"""Show, record and compare the values that checks see."""

import math
import numbers
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from .observations import Recorded

LONGEST = 280
MOST_ITEMS = 36
"""A list or an array with more than this is shown by its first items."""
MOST_RECORDED = 400

_quiet = False


@contextmanager
def quietly() -> Iterator[None]:
    """Inside, values are compared but neither shown nor recorded, which is several times faster."""
    global _quiet
    before, _quiet = _quiet, True
    try:
        yield
    finally:
        _quiet = before


def is_quiet() -> bool:
    return _quiet


def show(value: Any) -> str:
    """The value on one short line, the same in every run."""
    if _quiet:
        return ""
    text = _spell(value, depth=0)
    return text if len(text) <= LONGEST else text[: LONGEST - 3] + "..."


def _spell(value: Any, depth: int) -> str:
    if isinstance(value, np.generic):
        value = float(str(value)) if isinstance(value, np.floating) else value.item()
    if isinstance(value, float):
        return repr(float(f"{value:.10g}") + 0.0)  # The sum turns -0.0 into 0.0.
    if isinstance(value, int) and value.bit_length() > 1000:
        return "<a huge whole number>"
    if isinstance(value, np.ndarray):
        if value.size > MOST_ITEMS:
            first = ", ".join(_spell(number, depth) for number in value.flat[:6])
            return f"array({first}, ... of shape {value.shape})"
        return f"array({_spell_axes(value)})"
    if type(value) in (list, tuple):
        items = [_spell(item, depth + 1) for item in value[:MOST_ITEMS]] if depth < 4 else ["..."]
        if len(value) > MOST_ITEMS:
            items.append("...")
        inside = ", ".join(items)
        if type(value) is list:
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__).replace("<lambda>", "<a function>")
    if type(value).__repr__ is object.__repr__:  # type: ignore[comparison-overlap]
        return f"<a {type(value).__name__}>"
    return re.sub(r" at 0x\w+", "", re.sub(r"\n\s*", " ", repr(value)))


def _spell_axes(array: Any) -> str:
    if array.ndim == 0:
        return _spell(array[()], depth=3)
    items = (_spell_axes(array[index, ...]) for index in range(len(array)))
    return f"[{', '.join(items)}]"


def is_number(value: Any) -> bool:
    return isinstance(value, float | int | numbers.Real) and not isinstance(value, bool)


def as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def record(value: Any, depth: int = 0) -> Recorded:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if is_number(value):
        return Recorded("number", numbers=(as_float(value),))
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return Recorded("array", value.shape, tuple(value.flat[:MOST_RECORDED].tolist()))
    if isinstance(value, dict):
        return replace(record(sorted(value.items(), key=show), depth), kind="dict")
    if isinstance(value, list | tuple) and depth < 4:
        parts = [record(item, depth + 1) for item in value[:MOST_RECORDED]]
        found = [number for part in parts for number in part.numbers][:MOST_RECORDED]
        text = "".join(f"{list(part.shape) or ''}{part.text}" for part in parts)
        return Recorded(type(value).__name__, (len(value),), tuple(found), text)
    return Recorded(type(value).__name__, text=show(value))


def closeness(got: Any, expected: Any) -> float:
    """From 0 to 1, how much of a wrong value is right: its kind, its shape, and its numbers."""
    a, b = record(got), record(expected)
    same = sum(math.isclose(*pair, rel_tol=1e-5) for pair in zip(a.numbers, b.numbers))
    form = [a.kind == b.kind, a.shape == b.shape].count(True)
    return (form + same / max(len(b.numbers), 1)) / 3


def contents(value: Any, depth: int = 0) -> Any:
    """A copy of what the value holds now, which later tells whether it has been changed."""
    if isinstance(value, float | int | str):
        return value
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    if isinstance(value, dict) and depth < 4:
        return {key: contents(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple) and depth < 4:
        return [contents(item, depth + 1) for item in value]
    return _spell(value, depth)


def difference(got: Any, expected: Any, rel: float, tol: float) -> str | None:
    """None when the two agree. Otherwise what the eye may miss about how they differ, or ""."""
    if isinstance(expected, np.ndarray):
        return _array_difference(got, expected, rel, tol)
    if is_number(expected):
        if isinstance(got, np.ndarray) and got.ndim == 0:
            got = got.item()
        close = is_number(got) and math.isclose(as_float(got), expected, rel_tol=rel, abs_tol=tol)
        return None if close else ""
    if isinstance(expected, bool | np.bool_):
        return None if isinstance(got, bool | np.bool_) and got == expected else ""
    if not isinstance(got, dict if isinstance(expected, dict) else type(expected)):
        return ""
    if not isinstance(expected, list | tuple | dict):
        # What is hashed by identity is compared by it too: its == may mean something else.
        by_identity = type(expected).__hash__ is object.__hash__  # type: ignore[comparison-overlap]
        return None if (got is expected if by_identity else got == expected) else ""
    if len(got) != len(expected):
        return f"It has {len(got)} item{'' if len(got) == 1 else 's'}, not {len(expected)}."
    for key in expected if isinstance(expected, dict) else range(len(expected)):
        if isinstance(expected, dict) and key not in got:
            return f"It lacks the key {key!r}."
        if (inner := difference(got[key], expected[key], rel, tol)) is not None:
            detail = inner or f"{show(got[key])}, not {show(expected[key])}."
            return f"At [{key!r}]: {detail}" if inner or len(expected) > 3 else ""
    return None


def _array_difference(got: Any, expected: Any, rel: float, tol: float) -> str | None:
    if not (isinstance(got, np.ndarray | np.generic) or (is_number(got) and expected.ndim == 0)):
        return f"It is a {type(got).__name__}, not a NumPy array."
    got = np.asarray(got)
    if got.dtype.kind not in "biuf":
        return "The array does not hold plain numbers."
    if got.shape != expected.shape:
        return f"Its shape is {got.shape}, not {expected.shape}."
    if (got == expected).all():
        return None
    wrong = ~np.isclose(got, expected, rtol=rel, atol=tol)
    if not wrong.any():
        return None
    if not expected.ndim:
        return ""
    place = tuple(np.argwhere(wrong)[0].tolist())
    return f"First difference at {list(place)}: {show(got[place])}, not {show(expected[place])}."
