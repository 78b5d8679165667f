import numpy as np

from ember.tables import TextColumn
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show

WORDS = ["red", "blue", "green", "", "Red", "dark red", "0"]


def expect_rows(training, cells, rows):
    column = TextColumn(training)
    places = dict(column.places)
    what = f"encode({show(cells)}), with the places {show(places)}"
    result = call(column.encode, cells).result()
    expect(what, result, np.array(rows, float).reshape(len(cells), len(places)))
    require(result.dtype.kind == "f", f"{what}\nThe array should hold floats, not {result.dtype}.")
    expect(f"self.places, after {what}", column.places, places)


def test_small():
    """Each cell gets a row, with a 1 in its category's place."""
    expect_rows(["red", "blue"], ["blue", "red", "blue"], [[0, 1], [1, 0], [0, 1]])


def test_training_places():
    """Every category of the training cells keeps its place, used or not."""
    expect_rows(["red", "blue", "red", "green"], ["green"], [[0, 0, 1]])


def test_unknown():
    """A category that training never saw gives a row of zeros."""
    expect_rows(["red", "blue"], ["blue", "green", "red"], [[0, 1], [0, 0], [1, 0]])


def test_empty_cell():
    """The empty cell is a category like any other."""
    expect_rows(["red", ""], ["", "red"], [[0, 1], [1, 0]])
    expect_rows(["red", "blue"], [""], [[0, 0]])


def test_no_cells():
    """No cells give no rows, but still a column for each category."""
    expect_rows(["red", "blue"], [], [])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more columns."""
    training, cells = ([draw.choice(WORDS) for _ in range(draw.count())] for _ in range(2))
    expect_rows(training, cells, draw.reference(TextColumn)(training).encode(cells))
