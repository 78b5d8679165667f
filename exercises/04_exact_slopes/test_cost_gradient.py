from ember.basics import cost_gradient
from ember_cli.kit.checks import call, expect_slopes, require
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import number, sequence


def test_one_point():
    """An error of 4 at x = 3 gives slopes of -12 for w and -4 for b."""
    call(cost_gradient, [3], [10], 1, 3).gives((-12, -4))


def test_flat_line():
    """Errors that cancel give b a slope of 0, but can still pull on w."""
    call(cost_gradient, [1, 2, 3, 4], [3, 5, 7, 9], 0, 6).gives((-2.5, 0))


def test_perfect_fit():
    """Both slopes are 0 for a line through every point."""
    call(cost_gradient, [1, 2, 3], [3, 5, 7], 2, 1).gives((0, 0))


def test_against_nudging():
    """The slopes agree with nudging, on tuples with repeats and negatives."""
    xs, ys = (2, -1, 2, 0.5, 7), (1, 4, -3, 2, -12)

    def cost(w, b):
        return sum((y - w * x - b) ** 2 for x, y in zip(xs, ys)) / (2 * len(xs))

    slopes = call(cost_gradient, xs, ys, -1.25, 0.5).result()
    require(isinstance(slopes, tuple) and len(slopes) == 2, "Return a tuple of two slopes.")
    what = f"cost_gradient({xs}, {ys}, -1.25, 0.5)"
    expect_slopes(what, cost, {"w": -1.25, "b": 0.5}, dict(zip("wb", slopes)))


def test_exact():
    """The slopes are exact for numbers too huge or too tiny to nudge."""
    call(cost_gradient, [1, 2], [3e20, 5e20], 1e20, 2e20).gives((-1e20, -5e19))
    call(cost_gradient, [1, 2], [3e-20, 5e-20], 0, 0).gives((-6.5e-20, -4e-20), tol=0)


@generated(cases=40)
def test_generated(draw):
    """Both slopes are right on many more points and lines."""
    count = draw.count()
    xs, ys, w, b = sequence(draw, count), sequence(draw, count), number(draw), number(draw)
    call(cost_gradient, xs, ys, w, b).gives(draw.reference(cost_gradient)(xs, ys, w, b), tol=1e-9)
