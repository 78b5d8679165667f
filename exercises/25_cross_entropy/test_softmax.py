from functools import partial

import numpy as np

from ember.losses import softmax
from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.own_rule import expect_one_link
from exercises.support.tensor_inputs import any_axis, scores, small_shape


def plain(x, axis=-1):
    return np.exp(x) / np.exp(x).sum(axis=axis, keepdims=True)


def test_one_link():
    """It is one operation, linked straight to x."""
    expect_one_link("softmax(x)", softmax, [2, -1, 1])


def test_one_row():
    """With p of 0.5, 0.3, 0.2, the gradient 10, 20, 40 gives -4.5, 0.3, 4.2."""
    expect_example(
        "softmax(x)",
        softmax,
        at={"x": np.log([5, 3, 2]).tolist()},
        gives=[0.5, 0.3, 0.2],
        grad=[10, 20, 40],
        shares={"x": [-4.5, 0.3, 4.2]},
    )


def test_rows():
    """In a table, each row's shares match the measured slopes."""
    expect_operation("softmax(x)", softmax, plain, x=(3, 3))
    expect_operation("softmax(x)", softmax, plain, x=(2, 3))


def test_any_axis():
    """The shares match the measured slopes along any axis."""
    for dim, shape in [(0, (3, 3)), (1, (2, 3, 2)), (-3, (2, 3, 2))]:
        what = f"softmax(x, dim={dim})"
        expect_operation(what, partial(softmax, dim=dim), partial(plain, axis=dim), x=shape)


def test_ruled_out():
    """A score of minus infinity has the share 0, and huge scores do no harm."""
    expect_example(
        "softmax(x)",
        softmax,
        at={"x": [1000, -np.inf, 1000]},
        gives=[0.5, 0, 0.5],
        grad=[2, 7, 6],
        shares={"x": [-1, 0, 1]},
    )


def test_promises():
    """It keeps the four promises of every operation."""
    expect_promises("softmax(x)", softmax, grow=40, x=(3, 2))


@generated(cases=20)
def test_generated(draw):
    """It is right on many more tensors, along any axis."""
    shape = small_shape(draw, draw.choice([1, 2, 3]))
    dim = any_axis(draw, shape)
    yours, theirs = (partial(each, dim=dim) for each in (softmax, draw.reference(softmax)))
    what = f"softmax(x, dim={dim})"
    expect_like_reference(draw, what, yours, theirs, x=scores(draw, shape, dim))
