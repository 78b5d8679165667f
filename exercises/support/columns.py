"""Choose which of a table's columns a model can learn from, and encode them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ember.arrays import Array
from ember.tables import NumberColumn, TextColumn
from ember_cli.kit.milestone import Refusal
from exercises.support.figures import EMPTY, FEW_KINDS, Figures
from exercises.support.sheets import Sheet, plain_name

MOST_CATEGORIES = 50
MOST_CLASSES = 100
MOST_NUMBERED_CLASSES = 10
MOST_NUMBERS = 50_000_000
FARTHEST = 100
"""How many spreads from the mean a value may count as: one slip must not overflow float32."""


def categories(cells: Sequence[str]) -> list[str]:
    """Without the differences of case and spacing, and with "" for each way to say nothing."""
    plain = {cell: " ".join(cell.casefold().split()) for cell in set(cells)}
    return ["" if plain[cell] in EMPTY else plain[cell] for cell in cells]


@dataclass
class Target:
    name: str
    values: Array
    """Numbers or, if there are `labels`, places among those. nan where the cell is empty."""
    labels: list[str]


def read_target(sheet: Sheet, figures: Figures, name: str, kind: str | None) -> Target:
    if figures.holds_numbers(name) or kind == "number":
        values = figures.numbers(name)
        kinds = np.unique(values[~np.isnan(values)])
        are_codes = len(kinds) <= MOST_NUMBERED_CLASSES and (kinds == kinds.round()).all()
        if len(kinds) > 1 and (kind == "number" or not (kind or are_codes)):
            return Target(name, values, [])
        keys = ["" if np.isnan(value) else repr(value) for value in values.tolist()]
    else:
        keys = categories(sheet.column(name))
    labels: dict[str, str] = {}
    for key, cell in zip(keys, sheet.column(name)):
        if key:
            labels.setdefault(key, cell)
    if not 2 <= len(labels) <= MOST_CLASSES:
        raise Refusal(
            f"The column {name!r} has {len(labels):,} different values. A target holds numbers "
            f"that differ, or 2 to {MOST_CLASSES} classes."
        )
    places = {key: place for place, key in enumerate(labels)}
    return Target(name, np.array([places.get(key, np.nan) for key in keys]), [*labels.values()])


class Inputs:
    """The columns that the model reads. All that it knows of them is from the training rows."""

    def __init__(self, sheet: Sheet, figures: Figures, names: list[str], training: Array) -> None:
        self.columns: dict[str, NumberColumn | TextColumn] = {}
        self.left_out: list[str] = []
        for name in sorted(names, key=plain_name):  # So their order in the file changes nothing.
            is_numbers = figures.holds_numbers(name)
            column = (
                _number_column(name, figures.numbers(name), training)
                if is_numbers
                else _text_column(categories(sheet.column(name)), training)
            )
            if column:
                self.columns[name] = column
            else:
                self.left_out.append(name)
        if not self.columns:
            raise Refusal(f"{sheet.name} has no other column of numbers or of categories.")

    def encode(self, sheet: Sheet, figures: Figures) -> Array:
        sizes = [
            len(it.places) if isinstance(it, TextColumn) else 2 for it in self.columns.values()
        ]
        if len(sheet.rows) * sum(sizes) > MOST_NUMBERS:
            raise Refusal(
                f"{sheet.name} would become {len(sheet.rows):,} rows of {sum(sizes):,} numbers. "
                f"The limit is {MOST_NUMBERS:,} in all. Use fewer rows, or `--ignore` some columns."
            )
        table, start = np.empty((len(sheet.rows), sum(sizes)), np.float32), 0
        for (name, column), size in zip(self.columns.items(), sizes):
            is_text = isinstance(column, TextColumn)
            cells = categories(sheet.column(name)) if is_text else figures.numbers(name)
            table[:, start : start + size] = np.clip(column.encode(cells), -FARTHEST, FARTHEST)
            start += size
        return table


def _number_column(name: str, cells: Array, training: Array) -> NumberColumn | None:
    """None if it never differs, or only names the rows: their order is no fair clue."""
    is_id = re.search(r"(^| )id$", plain_name(name)) and len(np.unique(cells)) == len(cells)
    counts_rows = cells[0] in (0, 1) and (np.diff(cells) == 1).all()
    is_constant = len(np.unique(cells[training])) == 1
    return None if is_id or counts_rows or is_constant else NumberColumn(cells[training])


def _text_column(cells: list[str], training: Array) -> TextColumn | None:
    """None if it never differs, or if hardly any cell comes twice, as with names and dates."""
    counts = Counter(cells[row] for row in training.tolist())
    common = counts.most_common(MOST_CATEGORIES)
    filled = len(training) - counts[""]
    if not 1 < len(counts) <= max(FEW_KINDS, filled // 2):
        return None
    return TextColumn([category for category, _ in common])
