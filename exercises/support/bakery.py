"""A baker's notebook for the project of lesson 16. The loaves are made up."""

import math
from random import Random

Loaves = tuple[list[list[float]], list[float]]

FLAT, RISE, NOISE = 60, 70, 3  # in mm


def notebook() -> Loaves:
    """The 80 loaves that the baker wrote down."""
    return bake(80, Random(16))


def bake(count: int, rng: Random) -> Loaves:
    """Each loaf's [degrees in the room, minutes left to rise], and its height in mm."""
    rows, heights = [], []
    for _ in range(count):
        degrees, minutes = round(rng.uniform(18, 30), 1), float(rng.randint(40, 200))
        best_minutes = 115 * 2 ** ((24 - degrees) / 12)
        miss = (minutes - best_minutes) / 48
        rows.append([degrees, minutes])
        heights.append(float(round(FLAT + RISE * math.exp(-(miss**2)) + rng.gauss(0, NOISE))))
    return rows, heights
