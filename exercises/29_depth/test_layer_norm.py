from functools import partial

import numpy as np

from ember.layers import layer_norm
from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.own_rule import expect_one_link
from exercises.support.tensor_inputs import small_shape


def plain(x, eps):
    return (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + eps)


def expect_measured(x, eps):
    what = f"layer_norm(x, eps={eps})"
    expect_operation(what, partial(layer_norm, eps=eps), partial(plain, eps=eps), x=x)


def test_one_link():
    """It is one operation, linked straight to x."""
    expect_one_link("layer_norm(x)", layer_norm, [3, 9, 11, 17])


def test_one_row():
    """For 3, 9, 11, 17, the gradient 10, 0, 5, 5 gives 0.58, -1.06, 0.06, 0.42."""
    expect_example(
        "layer_norm(x, eps=0)",
        partial(layer_norm, eps=0.0),
        at={"x": [3, 9, 11, 17]},
        gives=[-1.4, -0.2, 0.2, 1.4],
        grad=[10, 0, 5, 5],
        shares={"x": [0.58, -1.06, 0.06, 0.42]},
    )


def test_rows():
    """In a table, each row's shares match the measured slopes."""
    expect_measured((3, 3), 1e-5)
    expect_measured((2, 5), 1e-5)


def test_any_axes():
    """The shares match with more axes, with a large eps, and on a flat row."""
    expect_measured((2, 2, 3), 4.0)
    expect_measured(np.array([4.0, 4.0, 4.0]), 0.25)


def test_promises():
    """It keeps the four promises of every operation."""
    expect_promises("layer_norm(x)", layer_norm, grow=40, x=(2, 3))


@generated(cases=20)
def test_generated(draw):
    """It is right on many more tensors, of many shapes."""
    x = draw.array(*small_shape(draw, draw.choice([1, 2, 3])))
    eps = draw.choice([1e-5, 0.25, 1.0, 16.0])
    yours, theirs = (partial(each, eps=eps) for each in (layer_norm, draw.reference(layer_norm)))
    expect_like_reference(draw, f"layer_norm(x, eps={eps})", yours, theirs, x=x)
