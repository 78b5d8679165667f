from ember.basics import fit_linear
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import any_unit, examples


def test_no_steps():
    """With no steps, there is a 0 for each feature and a bias of 0."""
    call(fit_linear, [[1, 2], [3, 4], [5, 7]], [1, 2, 3], 0.1, 0).gives(([0, 0], 0))


def test_one_step():
    """One step at rate 0.1 on [1, 2] with target 5 gives [0.5, 1] and 0.5."""
    call(fit_linear, [[1, 2]], [5], 0.1, 1).gives(([0.5, 1], 0.5))


def test_two_steps():
    """The second step uses the slopes at the place the first one reached."""
    call(fit_linear, [[1, 2]], [5], 0.1, 2).gives(([0.7, 1.4], 0.7))


def test_other_gradient():
    """The slopes come from the gradient function that is passed in."""

    def towards_targets(rows, ys, weights, bias):
        return [w - x for w, x in zip(weights, rows[0])], bias - ys[0]

    call(fit_linear, [[8, -16, 24]], [32], 0.5, 3, towards_targets).gives(([7, -14, 21], 28))


def test_finds_rule():
    """Enough steps find the rule behind four rows: [2, -3] and 1."""
    rows, ys = [[1, 0], [0, 1], [-1, -1], [1, 1]], [3, -2, 2, 0]
    call(fit_linear, rows, ys, 0.8, 100).gives(([2, -3], 1), tol=1e-5)


def knobs_minus_last_example(rows, ys, weights, bias):
    return [w - x for w, x in zip(weights, rows[-1])], bias - ys[-1]


@generated(cases=30)
def test_generated(draw):
    """It is right on many more rows, rates and numbers of steps."""
    unit = any_unit(draw)
    rows, ys = examples(draw, draw.count(1, 5), draw.count(1, 4), unit)
    # Few steps, because knobs that blow up also blow up their rounding.
    rate, steps = draw.choice([0.01, 0.05, 0.1]), draw.count(0, 4)
    gradient = [knobs_minus_last_example] if draw.chance(0.3) else []
    knobs = draw.reference(fit_linear)(rows, ys, rate, steps, *gradient)
    call(fit_linear, rows, ys, rate, steps, *gradient).gives(knobs, tol=1e-6 * unit)
