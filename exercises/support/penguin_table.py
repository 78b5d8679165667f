"""The penguins' whole table, with its words and empty cells, for the cells of lesson 42."""

import csv
from collections.abc import Callable

import numpy as np

from ember.arrays import Array
from exercises.support.data import FOLDER

Table = dict[str, Array]
TEXT = ("species", "island", "sex")


def whole_table() -> Table:
    """Each column by its name. An empty cell is nan among numbers, and "" among words."""
    lines = (FOLDER / "penguins_whole.csv").read_text(encoding="utf-8").splitlines()
    return {name: _column(name, cells) for name, *cells in zip(*csv.reader(lines))}


def _column(name: str, cells: list[str]) -> Array:
    if name in TEXT:
        return np.array(["" if cell == "NA" else cell for cell in cells], object)
    return np.array([np.nan if cell == "NA" else float(cell) for cell in cells])


def split() -> tuple[Table, Table]:
    """The penguins that were weighed: those to train on, and every fifth one held out."""
    table = whole_table()
    rows = np.flatnonzero(~np.isnan(table["body_mass_g"]))
    training, held_out = (
        {name: cells[part] for name, cells in table.items()}
        for part in (np.setdiff1d(rows, rows[::5]), rows[::5])
    )
    return training, held_out


def best_line(inputs: Array, targets: Array) -> Callable[[Array], Array]:
    """The linear model of least squares, as a function from rows to predictions."""

    def with_ones(rows: Array) -> Array:
        return np.column_stack([rows, np.ones(len(rows))])

    knobs = np.linalg.lstsq(with_ones(inputs), targets, rcond=1e-9)[0]
    return lambda rows: with_ones(rows) @ knobs


def rmse(targets: Array, preds: Array) -> int:
    """To the nearest gram."""
    return round(np.linalg.norm(targets - preds) / len(targets) ** 0.5)
