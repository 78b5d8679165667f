from ember.basics import dot
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, sequence


def test_one_ride():
    """[4, 2] and [1.5, 1] give 6 + 2, which is 8."""
    call(dot, [4, 2], [1.5, 1]).gives(8)


def test_signs():
    """Negative products count against positive ones."""
    call(dot, [3, -1, 2, -5], [2, 4, -7, -1]).gives(-7)


def test_tuples():
    """Tuples work too, and nothing is rounded."""
    call(dot, (0.125, 3, 3), (1 / 3, 2, 2)).gives(12 + 1 / 24)


def test_short():
    """One pair gives its product, and no pairs give 0."""
    call(dot, [7], [-3]).gives(-21)
    call(dot, [], []).gives(0)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more lists."""
    count, unit = draw.count(0), any_unit(draw)
    left = sequence(draw, count, unit)
    right = left if unit == 1 and draw.chance(0.15) else sequence(draw, count)
    call(dot, left, right).gives(draw.reference(dot)(left, right), tol=1e-9 * unit)
