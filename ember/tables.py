"""From the columns of a table to numbers that a model can read: lesson 42.

A column is made from the training rows, and remembers what it saw there.
It then encodes any rows by that alone, and learns nothing from them. An
empty cell is nan in a column of numbers, and "" in a column of text.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import Array
from .guards import as_cells, at_least


class NumberColumn:
    """A column of measurements, some of which may be missing."""

    def __init__(self, cells: Array) -> None:
        """Set `self.mean` and `self.spread` from the training cells that are not empty.

        The spread is that of lesson 05 (over n, not n - 1). The cells 2,
        nan, 8 have the mean 5 and the spread 3. If the filled cells are
        all alike, the spread counts as 1. If none is filled, the mean is 0
        and the spread 1. `cells` is a flat array of floats: leave it
        unchanged.
        """
        cells = as_cells(cells)
        # --- gap L42.NumberColumn.__init__ ---
        raise NotImplementedError("Measure the mean and spread of the training cells that are filled.")
        # --- end ---

    def encode(self, cells: Array) -> Array:
        """Return two numbers for each cell: its standardised value, and 1 if it was empty, else 0.

        An empty cell is taken to hold `self.mean`. With the mean 5 and the
        spread 3, the cells 11, nan give [[2, 0], [0, 1]]. Use no loop, and
        leave `cells` unchanged.

        Returns:
            An array of floats, of shape (n, 2).
        """
        cells = as_cells(cells)
        # --- gap L42.NumberColumn.encode ---
        raise NotImplementedError("Turn each cell into its standardised value and a flag for being empty.")
        # --- end ---


class TextColumn:
    """A column of categories, such as colours or towns.

    Attributes:
        places: A dict from each category of the training cells to its
            place, counted from 0 in the order in which they first came.
            The empty cell is a category like any other.
    """

    def __init__(self, cells: Sequence[str]) -> None:
        self.places = {category: place for place, category in enumerate(dict.fromkeys(cells))}

    def encode(self, cells: Sequence[str]) -> Array:
        """Return a row for each cell, with a 1 in its category's place and 0 in the others.

        With the places {"red": 0, "blue": 1}, the cells "blue", "green",
        "red" give [[0, 1], [0, 0], [1, 0]]: a category that training never
        saw has no place. A loop over the cells is fine.

        Returns:
            An array of floats, of shape (n, categories), even if n is 0.
        """
        # --- gap L42.TextColumn.encode ---
        raise NotImplementedError("Turn each cell into a one-hot row.")
        # --- end ---


def baseline(seen: Array, held_out: Array, are_classes: bool) -> float:
    """Return the held-out score of a model that ignores its inputs, and always gives one answer.

    That answer is the one that does best on `seen`, the training targets.
    For classes, which are whole numbers from 0, the score is the accuracy,
    and a tie goes to the lowest class. For numbers it is the root of the
    MSE. Having seen 1, 1, 4, it scores 0.5 on the classes 1, 4, and about
    1.58 on the numbers 1, 4. Both arrays are flat, and stay unchanged.
    """
    at_least(1, seen=len(seen), held_out=len(held_out))
    # --- gap L42.baseline ---
    raise NotImplementedError("Score the best single answer on the held-out targets.")
    # --- end ---
