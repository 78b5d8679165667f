from ember.basics import linear_gradient
from ember_cli.kit.checks import call, expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, examples, number, sequence


def test_one_row():
    """An error of 2 on the row [4, 2] gives slopes [-8, -4] and -2."""
    call(linear_gradient, [[4, 2]], [12], [1.5, 1], 2).gives(([-8, -4], -2))


def test_five_rides():
    """The lesson's five rides give slopes [-6.8, -2] and -1.2."""
    rows = [[2, 0], [2, 6], [4, 2], [6, 8], [8, 4]]
    call(linear_gradient, rows, [7, 10, 12, 19, 21], [1.5, 1], 2).gives(([-6.8, -2], -1.2))


def test_perfect_fit():
    """A perfect fit has no slope for any knob."""
    call(linear_gradient, [[1], [2], [5]], [5, 7, 13], [2], 3).gives(([0], 0))


def test_measured():
    """With more features than rows, the slopes match those from nudging."""
    rows, ys = [[1, -2, 0.5, 3], [4, 0, -1, 2], [-3, 1, 2, 2]], [2, -5, 0.5]

    def cost(weights, bias):
        preds = [sum(x * w for x, w in zip(row, weights)) + bias for row in rows]
        return sum((y - pred) ** 2 for y, pred in zip(ys, preds)) / (2 * len(rows))

    knobs = {"weights": [0.5, -1.0, 2.0, 0.25], "bias": -1.5}
    slopes = call(linear_gradient, rows, ys, **knobs).result()
    expect_slopes("Three rows of four features", cost, knobs, dict(zip(knobs, slopes)))


@generated(cases=36)
def test_generated(draw):
    """The slopes are right on many more rows and weights."""
    features, unit = draw.count(1, 5), any_unit(draw)
    rows, ys = examples(draw, draw.count(), features, unit)
    weights, bias = sequence(draw, features, unit), number(draw, unit)
    slopes = draw.reference(linear_gradient)(rows, ys, weights, bias)
    call(linear_gradient, rows, ys, weights, bias).gives(slopes, tol=1e-9 * unit)
