import math

import numpy as np

from ember.losses import cross_entropy
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import expect_gradient, expect_lean, expect_values
from exercises.support.tensor_inputs import scores

LOGITS, TARGETS = [[2, -1, 1], [0, 3, 0.5], [1, 1, -2], [4, 0, 2]], [2, 1, 2, 0]


def against(targets):
    return lambda x: cross_entropy(x, np.array(targets))


def plain(x):
    losses = [math.log(sum(map(math.exp, row))) - row[right] for row, right in zip(x, TARGETS)]
    return sum(losses) / len(losses)


def test_even():
    """Four equal scores cost log(4), about 1.39, as a tensor of shape ()."""
    expect_values("cross_entropy(x, [2])", against([2]), [[3, 3, 3, 3]], math.log(4))


def test_batch():
    """Each row is scored on its own right class, and the losses averaged."""
    expect_values(f"cross_entropy(x, {TARGETS})", against(TARGETS), LOGITS, plain(LOGITS))


def test_sure():
    """Sure and right costs 0; sure and wrong costs a lot, but not infinity."""
    expect_values("cross_entropy(x, [0])", against([0]), [[1000, -1000]], 0)
    expect_values("cross_entropy(x, [1])", against([1]), [[1000, -1000]], 2000)


def test_gradient():
    """The gradient reaches every score."""
    expect_gradient(f"cross_entropy(x, {TARGETS})", against(TARGETS), plain, LOGITS)


def test_lean():
    """It keeps float32, and has no loop over examples or classes."""
    expect_lean("cross_entropy(x, targets)", lambda x: cross_entropy(x, np.arange(len(x)) % 3))


@generated(cases=18)
def test_generated(draw):
    """It is right on many more batches of scores."""
    n, classes = draw.count(1, 4), draw.count(1, 4)
    targets = [draw.whole(0, classes - 1) for _ in range(n)]
    given, what = np.array(targets), f"cross_entropy(x, {targets})"
    expect_like_reference(
        draw,
        what,
        lambda x: cross_entropy(x, given),
        lambda x: draw.reference(cross_entropy)(x, targets),
        x=scores(draw, (n, classes), 1),
    )
    expect(f"The targets, after {what}", given.tolist(), targets)
