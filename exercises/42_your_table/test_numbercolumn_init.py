import warnings

import numpy as np
from numpy import nan

from ember.tables import NumberColumn
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.plain_inputs import any_unit


def expect_ruler(cells, mean, spread, unit=1):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        column = call(NumberColumn, np.array(cells, float)).result()
    what = f"NumberColumn({show(cells)})"
    for name, expected in {"mean": mean, "spread": spread}.items():
        require(hasattr(column, name), f"{what} has no `{name}`. Set `self.{name}`.")
        expect(f"{what}.{name}", getattr(column, name), expected, tol=1e-12 * unit)


def test_small():
    """The cells 2 and 8 have the mean 5 and the spread 3."""
    expect_ruler([2, 8], 5, 3)


def test_empty_cell():
    """An empty cell counts for neither the mean nor the spread."""
    expect_ruler([2, nan, 8], 5, 3)


def test_zeros_and_repeats():
    """A 0 is a filled cell, and a value that comes again counts again."""
    expect_ruler([0, 0, nan, 0, 0, -5], -1, 2)


def test_alike():
    """Filled cells that are all alike have the spread 1."""
    expect_ruler([7, nan, 7], 7, 1)
    expect_ruler([-4], -4, 1)


def test_alike_but_for_rounding():
    """So do three cells of 0.1, whose mean is rounded."""
    expect_ruler([0.1, 0.1, 0.1], 0.1, 1)


def test_small_spread():
    """Cells that differ keep their own spread, however small."""
    expect_ruler([1, 1.5], 1.25, 0.25)
    expect_ruler([2e-15, 8e-15], 5e-15, 3e-15, unit=1e-15)


def test_none_filled():
    """With no filled cell, the mean is 0 and the spread 1."""
    expect_ruler([nan, nan], 0, 1)
    expect_ruler([], 0, 1)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more columns."""
    unit = any_unit(draw)
    cells = [nan if draw.chance(0.3) else x * unit for x in draw.numbers(draw.count())]
    right = draw.reference(NumberColumn)(cells)
    expect_ruler(cells, right.mean, right.spread, min(unit, 1) if right.spread == 1 else unit)
