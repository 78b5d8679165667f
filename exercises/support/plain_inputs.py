"""Generated inputs for the first lessons: plain numbers, lists, tuples and small functions."""

from collections.abc import Callable, Sequence

from ember_cli.kit.generated import Draw

Function = Callable[[float], float]


def number(draw: Draw, unit: float = 1) -> float:
    """So many units. A whole number is often an int."""
    value = draw.number()
    return (int(value) if value.is_integer() and draw.chance() else value) * unit


def any_unit(draw: Draw) -> float:
    """1 at first. In later cases it may be tiny or huge, to expose rounding and limits."""
    return draw.choice([1, 1e-15, 1e15]) if draw.size > 4 else 1


def list_or_tuple[T](draw: Draw, items: list[T]) -> Sequence[T]:
    return tuple(items) if draw.chance(0.3) else items


def sequence(draw: Draw, count: int, unit: float = 1) -> Sequence[float]:
    return list_or_tuple(draw, [number(draw, unit) for _ in range(count)])


def examples(
    draw: Draw, count: int, features: int, unit: float = 1
) -> tuple[Sequence[Sequence[float]], Sequence[float]]:
    """Rows, and a target in this unit for each. Now and then a row comes twice."""
    rows: list[Sequence[float]] = []
    for _ in range(count):
        rows.append(draw.choice(rows) if rows and draw.chance(0.25) else sequence(draw, features))
    return list_or_tuple(draw, rows), sequence(draw, count, unit)


def _link(name: str, function: Function, slope: Function) -> tuple[Function, Function]:
    function.__name__, slope.__name__ = name, f"{name}_slope"
    return function, slope


LINKS = [
    _link("square", lambda x: x * x, lambda x: 2 * x),
    _link("one_minus_square", lambda x: 1 - x * x, lambda x: -2 * x),
    _link("double", lambda x: 2 * x, lambda x: 2),
    _link("divide_by_3", lambda x: x / 3, lambda x: 1 / 3),
    _link("add_1", lambda x: x + 1, lambda x: 1),
    _link("flip_sign", lambda x: -x, lambda x: -1),
]
"""Pairs (function, the function that gives its slope). A failure shows them by these names."""
