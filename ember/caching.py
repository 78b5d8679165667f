"""Remembering keys and values, so that no position is worked out twice: lesson 47."""

import numpy as np

from .arrays import Array

SPARE_ROOM = 256


class Cache:
    """The keys and values that one block has made so far. They are plain arrays, with no gradient.

    Attributes:
        keys: Of shape (batch, groups, room, size).
        values: Of the same shape.
        length: How many of the `room` positions are in use, from the
            first on. The rest hold nothing that matters.
    """

    def __init__(self) -> None:
        self.keys = self.values = np.zeros((0, 0, 0, 0))
        self.length = 0

    def extend(self, keys: Array, values: Array) -> tuple[Array, Array]:
        """Store the keys and values of new positions after the old, and return those of them all.

        The new ones have the shape (batch, groups, new, size). If 5
        positions were in use and 2 are new, `length` becomes 7, and both
        results have the shape (batch, groups, 7, size). The given lines
        make room. Copy no old position: the results are slices of
        `self.keys` and `self.values`.
        """
        if self.length + keys.shape[2] > self.keys.shape[2]:
            self.keys = self._with_room(self.keys, keys)
            self.values = self._with_room(self.values, values)
        # --- gap L47.Cache.extend ---
        raise NotImplementedError("Store new keys and values after the old, and return them all.")
        # --- end ---

    def _with_room(self, old: Array, new: Array) -> Array:
        batch, groups, count, size = new.shape
        larger = np.zeros((batch, groups, self.length + count + SPARE_ROOM, size), new.dtype)
        if self.length:
            larger[:, :, : self.length] = old[:, :, : self.length]
        return larger


def mask_after(old: int, new: int) -> Array:
    """Return the causal mask for `new` positions that come after `old` ones in a cache.

    There may be no old positions, or thousands, so build nothing that has
    a row for each of them. Use no loop.

    Returns:
        An array of floats, of shape (new, old + new), with a row for each
        new position and a column for every position. For 1 old and 2 new
        it is [[0, 0, -np.inf], [0, 0, 0]].
    """
    # --- gap L47.mask_after ---
    raise NotImplementedError("Build the causal mask for new positions that follow cached ones.")
    # --- end ---
