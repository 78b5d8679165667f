import numpy as np
from numpy import nan

from ember.tables import NumberColumn
from ember_cli.kit.checks import call, expect, expect_no_loop, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def expect_rows(mean, spread, cells, rows):
    column = NumberColumn(np.array([mean - spread, mean + spread], float))
    what = f"encode({show(cells)}), with the mean {mean} and the spread {spread}"
    result = call(column.encode, np.array(cells, float)).result()
    expect(what, result, np.array(rows, float).reshape(-1, 2))
    require(result.dtype.kind == "f", f"{what}\nThe array should hold floats, not {result.dtype}.")
    expect(f"The mean and spread, after {what}", (column.mean, column.spread), (mean, spread))


def test_filled():
    """A filled cell gives its standardised value, and the flag 0."""
    expect_rows(5, 3, [11, 2, 8], [[2, 0], [-1, 0], [1, 0]])


def test_empty():
    """An empty cell counts as the mean, and has the flag 1."""
    expect_rows(5, 3, [11, nan], [[2, 0], [0, 1]])


def test_not_empty():
    """A cell that holds 0, or the mean itself, is not flagged."""
    expect_rows(5, 2, [0, 5, nan], [[-2.5, 0], [0, 0], [0, 1]])


def test_few():
    """One cell gives one row, and no cells give the shape (0, 2)."""
    expect_rows(5, 3, [11], [[2, 0]])
    expect_rows(5, 3, [nan], [[0, 1]])
    expect_rows(5, 3, [], [])


def test_no_loop():
    """There is no loop over the cells."""
    column, small = NumberColumn(np.array([2.0, 8.0])), np.array([1, nan])
    large = np.tile(small, 200)
    expect_no_loop(lambda: column.encode(small), lambda: column.encode(large))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more cells, also far from the mean."""
    mean, spread, far = draw.number(), draw.positive(), draw.choice([1, 1, 1000])
    cells = [nan if draw.chance(0.3) else x * far for x in draw.numbers(draw.count())]
    right = draw.reference(NumberColumn)([mean - spread, mean + spread])
    expect_rows(mean, spread, cells, right.encode(cells))
