"""Spell a variable's value for the trace: arrays by shape, small ones in full, and gradients."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from ...course.snapshot import PACKAGE

LONGEST = 240
MOST_ITEMS = 12
"""Of a list or a dict. An array is shown in full up to twice as many."""


def brief_all(variables: Mapping[str, Any]) -> dict[str, str]:
    return {name: brief(value) for name, value in variables.items() if name.isidentifier()}


def brief(value: Any) -> str:
    try:
        text = _spell(value, depth=0)
    except Exception:  # The student's objects can be in any state.
        text = f"<a {type(value).__name__}>"
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _spell(value: Any, depth: int) -> str:
    kind = type(value).__name__
    if isinstance(value, float | np.floating):
        return repr(float(f"{value:.6g}") + 0.0)
    if isinstance(value, int) and value.bit_length() > 200:
        return "<a huge whole number>"
    if isinstance(value, np.generic):
        return repr(value.item())
    if isinstance(value, np.ndarray):
        return f"array({_array(value)})"
    if isinstance(value, list | tuple | set | dict):
        return _collection(value, depth)
    if callable(value) and hasattr(value, "__name__"):
        return f"<function {value.__name__.strip('<>')}>"
    if hasattr(value, "data") and hasattr(value, "grad"):
        data, grad = (
            _array(it) if isinstance(it, np.ndarray) else _spell(it, depth + 1)
            for it in (value.data, value.grad)
        )
        return f"{kind}({data})" if value.grad is None else f"{kind}({data}, grad={grad})"
    if type(value).__module__.partition(".")[0] == PACKAGE:
        fields = () if depth else vars(value).items()
        return f"{kind}({', '.join(f'{name}={_spell(it, 1)}' for name, it in fields) or '…'})"
    if type(value).__repr__ is object.__repr__:  # type: ignore[comparison-overlap]
        return f"<a {kind}>"
    return re.sub(r" at 0x\w+", "", " ".join(repr(value).split()))


def _array(array: np.ndarray) -> str:
    if array.size <= 2 * MOST_ITEMS:
        numbers = _numbers(array)
        return f"{numbers}, shape={array.shape}" if array.ndim > 1 else numbers
    has_nan = array.dtype.kind == "f" and np.isnan(array).any()
    return f"shape={array.shape}, holds nan" if has_nan else f"shape={array.shape}"


def _numbers(array: np.ndarray) -> str:
    if array.ndim == 0:
        return _spell(array[()], depth=2)
    return f"[{', '.join(_numbers(array[index, ...]) for index in range(len(array)))}]"


def _collection(value: Any, depth: int) -> str:
    first = islice(value, MOST_ITEMS if depth < 3 else 0)
    items = [_spell(item, depth + 1) for item in first]
    if isinstance(value, dict):
        items = [f"{key}: {_spell(it, depth + 1)}" for key, it in zip(items, value.values())]
    if len(value) > len(items):
        items.append(f"… {len(value)} in all")
    inside = ", ".join(items)
    if isinstance(value, tuple):
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if isinstance(value, list):
        return f"[{inside}]"
    return f"{{{inside}}}" if value or isinstance(value, dict) else "set()"
