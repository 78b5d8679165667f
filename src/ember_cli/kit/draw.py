"""Pictures made of text. Each function returns a string, so it reads the same in a lesson file."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

import plotille

Point = tuple[float, float]
Span = tuple[float, float]
SHADES = " ░▒▓█"
MARGIN = 9


def plot(
    points: Iterable[Point] = (),
    lines: Iterable[Iterable[Point]] = (),
    marks: dict[str, Iterable[Point]] | None = None,
    *,
    x: Span | None = None,
    y: Span | None = None,
    x_label: str = "",
    y_label: str = "",
    width: int = 64,
    height: int = 10,
) -> str:
    """Points as dots, each line through its points, and each mark's points as that character.

    `x` and `y` are the ranges shown; by default everything fits. The text is `width` wide
    and `height` + 2 high, and one more with a `y_label`.
    """
    dots = {mark: _finite(spots) for mark, spots in {"●": points, **(marks or {})}.items()}
    paths = [_finite(line) for line in lines]
    everything = [point for group in (*dots.values(), *paths) for point in group]
    left, right = x or _span([point[0] for point in everything])
    low, high = y or _span([point[1] for point in everything])
    columns = max(width - MARGIN, 4)
    canvas = plotille.Canvas(columns, height, 0, 0, 2 * columns, 4 * height)

    def place(point: Point) -> Point:
        across, up = (point[0] - left) / (right - left), (point[1] - low) / (high - low)
        return across * (2 * columns - 1), up * (4 * height - 1)

    for path in paths:
        for start, end in pairwise(map(place, path)):
            if part := _clip(start, end, (2 * columns - 1, 4 * height - 1)):
                canvas.line(*part)
    for mark, spots in dots.items():
        for spot in spots:
            if left <= spot[0] <= right and low <= spot[1] <= high:
                canvas.point(*place(spot), marker=mark)

    ticks = {0: _tick(high), height - 1: _tick(low)}
    rows = [
        f"{ticks.get(number, ''):>{MARGIN - 1}}{'┤' if number in ticks else '│'}{row}"
        for number, row in enumerate(canvas.plot().replace("\u2800", " ").split("\n"))
    ]
    first, last = _tick(left), _tick(right)
    rows.append(" " * (MARGIN - 1) + "└" + "─" * columns)
    rows.append(" " * MARGIN + first + x_label.center(columns - len(first) - len(last)) + last)
    return _join([f"{y_label:>{MARGIN}}", *rows] if y_label else rows)


def heatmap(
    grid: Iterable[Iterable[float]],
    rows: Sequence[str] = (),
    columns: Sequence[str] = (),
    *,
    span: Span | None = None,
    cell: int = 2,
) -> str:
    """A table of numbers as shades, from blank (the low end of `span`) to solid, with labels."""
    table = [[float(number) for number in row] for row in grid]
    low, high = span or _span([number for row in table for number in row if math.isfinite(number)])

    def shade(number: float) -> str:
        share = min(1.0, max(0.0, (number - low) / (high - low)))
        return SHADES[round(share * (len(SHADES) - 1))] * cell

    indent = max(map(len, rows), default=0)
    heading = " " * (indent + 1) + "".join(f"{label[:cell]:<{cell}}" for label in columns)
    body = [
        f"{label:>{indent}}│{''.join(map(shade, row))}│"
        for label, row in zip(rows or [""] * len(table), table, strict=True)
    ]
    return _join([heading, *body] if columns else body)


def bars(sizes: dict[str, float], *, width: int = 40, digits: int = 2) -> str:
    """One labelled bar for each number. None may be negative."""
    longest, indent = max(sizes.values()) or 1, max(map(len, sizes))
    return _join(
        f"{label:>{indent}} {'█' * round(width * size / longest)} {size:.{digits}f}"
        for label, size in sizes.items()
    )


def beside(*pictures: str, gap: int = 3) -> str:
    """Several pictures side by side."""
    blocks = [picture.split("\n") for picture in pictures]
    widths = [max(map(len, block)) + gap for block in blocks]
    return _join(
        "".join(line.ljust(width) for line, width in zip(row, widths))
        for row in zip_longest(*blocks, fillvalue="")
    )


def _join(rows: Iterable[str]) -> str:
    return "\n".join(row.rstrip() for row in rows)


def _finite(points: Iterable[Point]) -> list[Point]:
    return [(float(x), float(y)) for x, y in points if math.isfinite(x) and math.isfinite(y)]


def _span(numbers: list[float]) -> Span:
    low, high = min(numbers, default=0.0), max(numbers, default=1.0)
    room = 0.0 if low < high else max(1.0, abs(low) / 10)
    return low - room, high + room


def _tick(number: float) -> str:
    whole = f"{number:.0f}"
    return whole if abs(number) >= 1000 and len(whole) < MARGIN else f"{number + 0.0:.3g}"


def _clip(start: Point, end: Point, corner: Point) -> list[float] | None:
    """The part of a stroke that lies between (0, 0) and the corner, as x, y, x, y."""
    enter, leave = 0.0, 1.0
    for a, b, limit in zip(start, end, corner):
        if a != b:
            near, far = sorted((-a / (b - a), (limit - a) / (b - a)))
            enter, leave = max(enter, near), min(leave, far)
        elif not 0 <= a <= limit:
            return None
    if enter > leave:
        return None
    return [a + share * (b - a) for share in (enter, leave) for a, b in zip(start, end)]
