from functools import partial

import numpy as np

from ember.losses import log_softmax
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import expect_gradient, expect_lean, expect_values
from exercises.support.tensor_inputs import any_axis, scores, small_shape

TABLE = [[2, -1, 1], [0, 3, 0.5]]
down_columns = partial(log_softmax, dim=0)


def plain(x, axis=-1):
    return np.log(np.exp(x) / np.exp(x).sum(axis=axis, keepdims=True))


def test_small():
    """The scores 2, -1 and 1 give about -0.35, -3.35 and -1.35."""
    expect_values("log_softmax(x)", log_softmax, TABLE[0], plain(TABLE[0]))


def test_rows():
    """Each row has its own total, or each column if dim is 0."""
    expect_values("log_softmax(x)", log_softmax, TABLE, plain(TABLE))
    expect_values("log_softmax(x, dim=0)", down_columns, TABLE, plain(TABLE, 0))
    cube = np.arange(12).reshape(2, 3, 2) ** 2 % 7
    expect_values("log_softmax(x, dim=1)", partial(log_softmax, dim=1), cube, plain(cube, 1))


def test_huge():
    """The scores 1000 and -1000 give 0 and -2000."""
    expect_values("log_softmax(x)", log_softmax, [1000, -1000], [0, -2000])


def test_far_apart():
    """Each row subtracts its own largest score, however far apart they are."""
    scores, halves = np.array([[1000, 1000], [-1000, -1000]]), np.full((2, 2), np.log(0.5))
    expect_values("log_softmax(x)", log_softmax, scores, halves)
    expect_values("log_softmax(x, dim=0)", down_columns, scores.T, halves)


def test_gradient():
    """The gradient reaches every score, through the total as well."""
    expect_gradient("log_softmax(x)", log_softmax, plain, TABLE)
    expect_gradient("log_softmax(x, dim=0)", down_columns, partial(plain, axis=0), TABLE)


def test_lean():
    """It keeps float32, and has no loop over rows or elements."""
    expect_lean("log_softmax(x)", log_softmax)


@generated(cases=20)
def test_generated(draw):
    """It is right on many more tensors, along any axis."""
    shape = small_shape(draw, draw.choice([1, 2, 3]))
    dim = any_axis(draw, shape)
    yours, theirs = (partial(each, dim=dim) for each in (log_softmax, draw.reference(log_softmax)))
    what = f"log_softmax(x, dim={dim})"
    expect_like_reference(draw, what, yours, theirs, x=scores(draw, shape, dim))
