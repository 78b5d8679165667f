from ember.basics import measure_slope
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import number


def hill(w):
    return (3 - w) ** 2


def falling_line(x):
    return 7 - 2.5 * x


def cube(x):
    return x**3


def test_hill():
    """With a nudge of 0.1, the slope of (3 - w) ** 2 at w = 1 is -4."""
    call(measure_slope, hill, 1, 0.1).gives(-4)


def test_rising_and_flat():
    """The slope is positive where the hill rises, and 0 at the bottom."""
    call(measure_slope, hill, 8, 0.25).gives(10)
    call(measure_slope, hill, 3, 0.25).gives(0)


def test_line():
    """A straight line has the same slope everywhere."""
    call(measure_slope, falling_line, -6, 0.5).gives(-2.5)
    call(measure_slope, falling_line, 0, 4).gives(-2.5)


def test_given_nudge():
    """It goes exactly one nudge each way, even if the nudge is large."""
    call(measure_slope, cube, 2, 3).gives(21)


def test_default_nudge():
    """The nudge is 1e-5 if none is given, and the slope is not rounded."""
    call(measure_slope, cube, 2).gives(12, rel=1e-7)
    call(measure_slope, cube, 0).gives(1e-10, rel=1e-7, tol=0)


def square(x):
    return x * x


@generated(cases=40)
def test_generated(draw):
    """It is right on many more functions, places and nudges."""
    f, x = draw.choice([square, cube, abs]), number(draw)
    nudge = [draw.positive()] if draw.chance(0.8) else []
    slope = draw.reference(measure_slope)(f, x, *nudge)
    call(measure_slope, f, x, *nudge).gives(slope, rel=1e-7, tol=1e-9)
