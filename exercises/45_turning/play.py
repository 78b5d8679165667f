"""Move a query and a key along a text, and watch their pairs turn and their score."""

from collections.abc import Sequence

import numpy as np

from ember.arrays import Array
from ember.rotary import rotary_angles, turn
from ember_cli.kit.play import Frame
from exercises.support.scenes import ACROSS, UPWARDS, State, credit, first_that_fits, fit
from exercises.support.sketch import Sketch

SCENES = ["turning"]
GAPS = ["L45.rotary_angles", "L45.turn"]
KEYS = {"←→": "move both", "↑↓": "move the query", "tab": "jump 100"}
PAIRS, BASE = 3, 27.0
SPEEDS = ["1", "1/3", "1/9"]
FURTHEST, JUMP, PLACES = 20, 100, 1000
FAVOURITE = 2
# Before any turn, each pair of the query lags the key's by what it gains in FAVOURITE places.
LAGS = -FAVOURITE * BASE ** -(np.arange(PAIRS) / PAIRS)
QUERY = np.concatenate([np.cos(LAGS), np.sin(LAGS)])
KEY = np.repeat([1.0, 0.0], PAIRS)
EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
ROOMY_WIDTH, ROOMY_HEIGHT = 64, 18
CHART_ROWS, ROWS_OF_TEXT = 3, 8
WELCOME = "The query Q seeks a key K two back. A * is where they overlap."
BOTH_MOVED = "Both turned alike, so the angles between them stay the same."
ONE_MOVED = "Only the query turned: most in pair 0, and least in pair 2."


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    state = press(state or {"place": 0, "apart": 4, "note": WELCOME}, key)
    place, apart = state["place"], state["apart"]
    queries = points(QUERY, place + np.arange(FURTHEST + 1))
    (keys,) = points(KEY, np.array([place]))
    products = (queries * keys).sum(-1)
    parts, scores = products[apart], products.sum(-1)
    headline = first_that_fits(
        width,
        f"key at {place}   query at {place + apart}   {apart} apart   score {scores[apart]:z.2f}",
        f"K {place} Q {place + apart} score {scores[apart]:z.2f}",
        f"{place} {place + apart}: {scores[apart]:z.2f}",
    )
    if width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT:
        cell = min(width // PAIRS, 26)
        labels = (f"pair {pair}, speed {speed}" for pair, speed in enumerate(SPEEDS))
        rows = [
            headline,
            credit(GAPS, own, width),
            *dials(queries[apart], keys, cell, height - CHART_ROWS - ROWS_OF_TEXT),
            "".join(label.center(cell) for label in labels),
            "".join(f"adds {part:z.2f}".center(cell) for part in parts),
            "",
            "The score at each distance",
            *chart(scores, apart),
            state["note"],
        ]
    else:
        cell = width // PAIRS
        rows = [
            headline,
            *dials(queries[apart], keys, cell, height - 3),
            "".join(f"{part:z.2f}".center(cell) for part in parts),
            credit(GAPS, own, width),
        ]
    return Frame(state, fit(rows, width, height), KEYS)


def press(state: State, key: str) -> State:
    place = min(max(state["place"] + ACROSS.get(key, 0), 0), PLACES - 1)
    apart = min(max(state["apart"] + UPWARDS.get(key, 0), 0), FURTHEST)
    if key == "tab":
        place = (place + JUMP) % PLACES
    if (place, apart) == (state["place"], state["apart"]):
        return state
    note = BOTH_MOVED if apart == state["apart"] else ONE_MOVED
    return {"place": place, "apart": apart, "note": note}


def points(row: Array, positions: Array) -> Array:
    """The row's pairs as they are turned at each position, in the shape (positions, pairs, 2)."""
    turned = turn(np.tile(row, (len(positions), 1)), rotary_angles(positions, 2 * PAIRS, BASE))
    return turned.reshape(-1, 2, PAIRS).swapaxes(1, 2)


def dials(queries: Array, keys: Array, cell: int, height: int) -> list[str]:
    """A circle for each pair, side by side. A character is about twice as tall as it is wide."""
    height = max(min(height, (cell - 2) // 2), 1)
    round_ = np.linspace(0, 2 * np.pi, 33)
    pictures = []
    for query, key in zip(queries.tolist(), keys.tolist()):
        sketch = Sketch(2 * height, height, (-1.1, 1.1), (-1.1, 1.1))
        sketch.line(zip(np.cos(round_), np.sin(round_)))
        for tip, letter in (key, "K"), (query, "Q"):
            sketch.line([(0, 0), tip])
            sketch.write(tip, letter)
        if len(sketch.characters) == 1:
            sketch.write(query, "*")
        pictures.append([row.center(cell) for row in sketch.rows()])
    return ["".join(row) for row in zip(*pictures)]


def chart(scores: Array, apart: int) -> list[str]:
    """A column for each distance, from the lowest score that could be to the highest."""
    eighths = np.rint(8 * CHART_ROWS * (scores + PAIRS) / (2 * PAIRS)).astype(int).tolist()
    rows = [
        "".join(EIGHTHS_UP[min(max(size - 8 * row, 0), 8)] * 2 + " " for size in eighths)
        for row in reversed(range(CHART_ROWS))
    ]
    labels = ("▲▲" if distance == apart else str(distance) for distance in range(len(scores)))
    return [*rows, "".join(label.ljust(3) for label in labels)]
