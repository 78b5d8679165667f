import math

import numpy as np

from ember.binary import binary_cross_entropy
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_example, expect_like_reference, expect_promises
from exercises.support.probes import expect_values

LOG_3 = math.log(3)


def against(targets):
    what = f"binary_cross_entropy(x, {targets})"
    return what, lambda x: binary_cross_entropy(x, np.array(targets))


def expect_shares(x, targets, loss, grad, shares):
    expect_example(*against(targets), at={"x": x}, gives=loss, grad=grad, shares={"x": shares})


def test_even():
    """A logit of 0 costs log(2), about 0.69, as a tensor of shape ()."""
    expect_values(*against([1]), [0], math.log(2))


def test_both_answers():
    """With 3/4 for yes, a yes costs about 0.29 and a no about 1.39."""
    expect_values(*against([1]), [LOG_3], -math.log(3 / 4))
    expect_values(*against([0]), [LOG_3], -math.log(1 / 4))


def test_batch():
    """The loss of a batch is the mean of its surprises."""
    expect_values(*against([0, 1]), [0, -LOG_3], math.log(8) / 2)


def test_gradient():
    """Every logit gets its share of the mean's slope."""
    loss = -math.log(3 / 4 * 1 / 4 * 1 / 4 * 3 / 4) / 4
    x = [LOG_3, LOG_3, -LOG_3, -LOG_3]
    expect_shares(x, [1, 0, 1, 0], loss, 1, [-1 / 16, 3 / 16, -3 / 16, 1 / 16])


def test_arriving():
    """The gradient that arrives multiplies the shares."""
    expect_shares([LOG_3], [0], math.log(4), -8, [-6])


def test_undecided():
    """A logit of exactly 0 is pushed towards its answer too."""
    expect_shares([0, 0], [1, 0], math.log(2), 1, [-0.25, 0.25])


def test_sure():
    """Sure and right costs 0; sure and wrong costs a lot, but not infinity."""
    with np.errstate(all="ignore"):
        expect_shares([1000, -1000], [1, 0], 0, 1, [0, 0])
        expect_shares([1000, -1000], [0, 1], 1000, 1, [0.5, -0.5])


def test_promises():
    """It keeps the four promises at the top of tensor.py."""
    expect_promises(
        "binary_cross_entropy(x, targets)",
        lambda x: binary_cross_entropy(x, np.arange(len(x)) % 2),
        x=(4,),
    )


@generated(cases=16)
def test_generated(draw):
    """It is right on many more batches."""
    targets = [draw.whole(0, 1) for _ in range(draw.count())]
    given, what = np.array(targets), f"binary_cross_entropy(x, {targets})"
    expect_like_reference(
        draw,
        what,
        lambda x: binary_cross_entropy(x, given),
        lambda x: draw.reference(binary_cross_entropy)(x, targets),
        tol=1e-8,
        x=draw.array(len(targets)) * draw.choice([1, 1, 10, 300]),
    )
    expect(f"The targets, after {what}", given.tolist(), targets)
