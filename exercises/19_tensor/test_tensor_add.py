import numpy as np

from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import shapes_that_broadcast


def add(a, b):
    return a + b


def test_same_shape():
    """[1, 2] + [10, 30] is [11, 32], and each input gets the gradient."""
    expect_example(
        "a + b",
        add,
        at={"a": [1, 2], "b": [10, 30]},
        gives=[11, 32],
        grad=[3, -5],
        shares={"a": [3, -5], "b": [3, -5]},
    )


def test_bias():
    """A row that is added to a table gets the sum down each column."""
    expect_example(
        "a + b",
        add,
        at={"a": [[1, 0, 2], [5, 3, 4]], "b": [10, 20, 30]},
        gives=[[11, 20, 32], [15, 23, 34]],
        grad=[[1, 2, 3], [4, 5, 6]],
        shares={"a": [[1, 2, 3], [4, 5, 6]], "b": [5, 7, 9]},
    )


def test_either_side():
    """The left input may be broadcast too, or both at once."""
    expect_operation("a + b", add, a=(), b=(3,))
    expect_operation("a + b", add, a=(2, 1), b=(3,))


def test_reuse_and_constants():
    """A tensor can be added to itself, to a number or to an array."""
    expect_operation("a + a", lambda a: a + a, a=(3,))
    expect_operation("2 + a", lambda a: 2 + a, a=(3,))
    expect_operation("a + np.ones((2, 3))", lambda a: a + np.ones((2, 3)), a=(3,))


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a + b", add, a=(2, 3), b=(3,))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more pairs of shapes."""
    a, b = (draw.array(*shape) for shape in shapes_that_broadcast(draw))
    if draw.chance(0.15):
        expect_like_reference(draw, "a + a", lambda a: a + a, a=a)
    else:
        expect_like_reference(draw, "a + b", add, a=a, b=b)
