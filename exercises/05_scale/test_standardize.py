from ember.basics import standardize
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, number, sequence


def test_four_values():
    """With mean 8 and spread 5, 1 becomes -1.4 and 15 becomes 1.4."""
    call(standardize, [1, 7, 9, 15], 8, 5).gives([-1.4, -0.2, 0.2, 1.4])


def test_borrowed_ruler():
    """The mean and spread are used as given, even if from other values."""
    call(standardize, [60, 44, 50, 60], 50, 4).gives([2.5, -1.5, 0, 2.5])


def test_small_spread():
    """A negative mean and a spread below 1 work, without rounding."""
    call(standardize, (-1.0, -4.0), -2.0, 0.75).gives([4 / 3, -8 / 3])


def test_no_values():
    """No values give an empty list."""
    call(standardize, [], 3, 2).gives([])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more lists, with tiny and huge spreads too."""
    unit = any_unit(draw)
    values = sequence(draw, draw.count(0), unit)
    mean, spread = number(draw, unit), draw.positive() * unit
    call(standardize, values, mean, spread).gives(draw.reference(standardize)(values, mean, spread))
