"""A picture of fine dots and characters, quick enough to draw twenty times a second."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Span = tuple[float, float]
LONGEST_STROKE = 50_000
"""In dots. A stroke to a point that is further off is drawn with gaps."""
BRAILLE = 0x2800
DOT_CODES = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
"""A braille character has four rows of two dots. Each dot adds this much to its code."""


class Sketch:
    """`width` by `height` characters, which show the ranges `x` across and `y` upwards.

    Whatever falls outside is left out.
    """

    def __init__(self, width: int, height: int, x: Span, y: Span) -> None:
        self.width, self.height = max(width, 1), max(height, 1)
        self.x, self.y = x, y
        self.dots = np.zeros((4 * self.height, 2 * self.width), bool)
        self.characters: dict[tuple[int, int], str] = {}
        self.background: dict[tuple[int, int], str] = {}

    def places(self) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """The x of each column of dots as a row, and the y of each row of dots as a column."""
        across = (np.arange(2 * self.width, dtype=np.float32) + 0.5) / (2 * self.width)
        down = (np.arange(4 * self.height, dtype=np.float32) + 0.5) / (4 * self.height)
        (left, right), (low, high) = self.x, self.y
        return left + across[None] * (right - left), high + down[:, None] * (low - high)

    def line(self, points: Iterable[Point]) -> None:
        """Join the points with dots."""
        corners = [(4 * row, 2 * column) for row, column in map(self._spot, points)]
        rows, columns = self.dots.shape
        lengths = [
            min(max(abs(end[0] - start[0]), abs(end[1] - start[1])), LONGEST_STROKE)
            for start, end in pairwise(corners)
        ]
        reached = np.cumsum([0, *lengths])
        along = np.arange(0, reached[-1] + 0.5, 0.5)
        down, across = (np.interp(along, reached, numbers) for numbers in zip(*corners))
        seen = (down >= 0) & (down < rows) & (across >= 0) & (across < columns)
        self.dots[down[seen].astype(int), across[seen].astype(int)] = True

    def write(self, point: Point, text: str, *, behind: bool = False) -> None:
        """Put the middle of the text at the point, in front of any dots or behind them."""
        layer = self.background if behind else self.characters
        row, column = self._spot(point)
        for place, character in enumerate(text, int(column // 1) - len(text) // 2):
            if 0 <= row < self.height and 0 <= place < self.width:
                layer[int(row), place] = character

    def rows(self) -> list[str]:
        cells = self.dots.reshape(self.height, 4, self.width, 2)
        patterns = np.einsum("rdca,da->rc", cells, DOT_CODES)
        codes = np.where(patterns, BRAILLE + patterns, ord(" ")).tolist()
        for (row, column), character in self.background.items():
            if codes[row][column] == ord(" "):
                codes[row][column] = ord(character)
        for (row, column), character in self.characters.items():
            codes[row][column] = ord(character)
        return ["".join(map(chr, row)) for row in codes]

    def _spot(self, point: Point) -> Point:
        """How many characters down and across the point lies."""
        (left, right), (low, high) = self.x, self.y
        down, across = (high - point[1]) / (high - low), (point[0] - left) / (right - left)
        return down * self.height, across * self.width


def edge(region: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The dots at which a region begins or ends."""
    changes = np.zeros_like(region)
    changes[1:] |= region[1:] != region[:-1]
    changes[:, 1:] |= region[:, 1:] != region[:, :-1]
    return changes
