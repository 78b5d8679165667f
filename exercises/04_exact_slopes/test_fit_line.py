from ember.basics import fit_line
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import sequence


def test_one_step():
    """For the point (3, 10), one step at a rate of 0.01 gives (0.3, 0.1)."""
    call(fit_line, [3], [10], 0.01, 1).gives((0.3, 0.1))


def test_two_steps():
    """The second step uses new slopes, both found before either knob moves."""
    call(fit_line, (1, 3), (4, 2), 0.1, 2).gives((0.69, 0.47))


def test_no_steps():
    """With 0 steps, both knobs are still 0."""
    call(fit_line, [1, 3], [4, 2], 0.1, 0).gives((0, 0))


def test_finds_the_line():
    """Given enough steps, it finds y = -2x + 5 from three of its points."""
    call(fit_line, [-1, 0, 2], [7, 5, 1], 0.5, 80).gives((-2, 5), rel=1e-6)


def test_any_rate():
    """It takes every step, whether the rate is too large or tiny."""
    call(fit_line, [3], [10], 1, 3).gives((2190, 730))
    call(fit_line, [3], [10], 1e-15, 4).gives((1.2e-13, 4e-14), tol=0)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more points, rates and numbers of steps."""
    count = draw.count()
    xs, ys = sequence(draw, count), sequence(draw, count)
    # Few steps, because knobs that blow up also blow up their rounding.
    rate, steps = draw.choice([0.01, 0.1, 0.25]), draw.count(0, 5)
    line = draw.reference(fit_line)(xs, ys, rate, steps)
    call(fit_line, xs, ys, rate, steps).gives(line, tol=1e-6)
