from ember.basics import polynomial_features
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, number


def test_two():
    """2 at degree 3 gives [2, 4, 8]."""
    call(polynomial_features, 2, 3).gives([2, 4, 8])


def test_degree_one():
    """Degree 1 gives a list that holds x alone."""
    call(polynomial_features, 7, 1).gives([7])


def test_negative():
    """The powers of a negative number alternate in sign."""
    call(polynomial_features, -3, 5).gives([-3, 9, -27, 81, -243])


def test_fraction():
    """The powers of a fraction shrink, and those of 0 are all 0."""
    call(polynomial_features, 0.5, 4).gives([0.5, 0.25, 0.125, 0.0625])
    call(polynomial_features, 0, 2).gives([0, 0])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more numbers and degrees."""
    x, degree = number(draw, any_unit(draw)), draw.whole(1, 2 * draw.size)
    call(polynomial_features, x, degree).gives(
        draw.reference(polynomial_features)(x, degree), tol=0
    )
