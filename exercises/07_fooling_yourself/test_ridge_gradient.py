from ember.basics import ridge_gradient
from ember_cli.kit.checks import call, expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, examples, number, sequence


def test_only_the_charge():
    """With no errors, weights [3, -4] at penalty 0.5 get slopes [1.5, -2]."""
    rows, ys = [[1, 0], [0, 1], [1, 1]], [8, 1, 4]
    call(ridge_gradient, rows, ys, [3, -4], 5, 0.5).gives(([1.5, -2], 0))


def test_no_penalty():
    """At penalty 0, the slopes are the usual ones."""
    call(ridge_gradient, [[4, 2]], [12], [1.5, 1], 2, 0).gives(([-8, -4], -2))


def test_both():
    """The charge adds to the weights' usual slopes, and not to the bias's."""
    call(ridge_gradient, [[4, 2]], [12], [1.5, 1], 2, 3).gives(([-3.5, -1], -2))


def test_measured():
    """The slopes match those from nudging the ridge loss."""
    rows, ys = [[1, -2, 0.5], [4, 0, -1]], [2, -5]

    def cost(weights, bias):
        preds = [sum(x * w for x, w in zip(row, weights)) + bias for row in rows]
        usual = sum((y - pred) ** 2 for y, pred in zip(ys, preds)) / (2 * len(rows))
        return usual + 0.3 / 2 * sum(w**2 for w in weights)

    knobs = {"weights": [0.5, -1.0, 2.0], "bias": -1.5}
    slopes = call(ridge_gradient, rows, ys, **knobs, penalty=0.3).result()
    expect_slopes("Two rows at penalty 0.3", cost, knobs, dict(zip(knobs, slopes)))


@generated(cases=36)
def test_generated(draw):
    """The slopes are right on many more rows, weights and penalties."""
    features, unit = draw.count(1, 5), any_unit(draw)
    rows, ys = examples(draw, draw.count(), features, unit)
    weights, bias = sequence(draw, features, unit), number(draw, unit)
    penalty = abs(number(draw))
    slopes = draw.reference(ridge_gradient)(rows, ys, weights, bias, penalty)
    call(ridge_gradient, rows, ys, weights, bias, penalty).gives(slopes, tol=1e-9 * unit)
