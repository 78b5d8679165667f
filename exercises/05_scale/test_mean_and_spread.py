from ember.basics import mean_and_spread
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import sequence


def test_four_values():
    """1, 7, 9 and 15 have mean 8 and spread 5."""
    call(mean_and_spread, [1, 7, 9, 15]).gives((8, 5))


def test_lopsided():
    """Repeats all count, and one far value pulls on both numbers."""
    call(mean_and_spread, [2, 12, 2, 2, 2]).gives((4, 4))


def test_negative_fractions():
    """Negative values and fractions work, and nothing is rounded."""
    call(mean_and_spread, (-3.5, 0.5, -1.0)).gives((-4 / 3, (49 / 18) ** 0.5))


def test_no_variety():
    """Equal values, or a single value, have spread 0."""
    call(mean_and_spread, [3, 3, 3, 3]).gives((3, 0))
    call(mean_and_spread, [-6]).gives((-6, 0))


def test_cities():
    """The cities' populations have mean 1885700.2 and spread 1470657."""
    populations = [4366508, 337318, 879277, 1133193, 2712205]
    call(mean_and_spread, populations).gives((1885700.2, 1470656.976034))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more lists, of tiny values too."""
    # A power of 2 keeps the sums exact, so that equal values have spread 0 by any formula.
    unit = 2**-40 if draw.size > 4 and draw.chance() else 1
    values = sequence(draw, draw.count(), unit)
    call(mean_and_spread, values).gives(draw.reference(mean_and_spread)(values), tol=1e-6 * unit)
