import numpy as np

from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import shapes_that_broadcast


def multiply(a, b):
    return a * b


def test_same_shape():
    """In [2, 3] * [5, 7], each share is the gradient times the other input."""
    expect_example(
        "a * b",
        multiply,
        at={"a": [2, 3], "b": [5, 7]},
        gives=[10, 21],
        grad=[10, -1],
        shares={"a": [50, -7], "b": [20, -3]},
    )


def test_one_weight():
    """One weight times three distances gets one slope."""
    expect_example(
        "a * b",
        multiply,
        at={"a": 2, "b": [1, 2, 4]},
        gives=[2, 4, 8],
        grad=[3, 0, 1],
        shares={"a": 7, "b": [6, 0, 2]},
    )


def test_either_side():
    """The right input may be broadcast too, or both at once."""
    expect_operation("a * b", multiply, a=(2, 3), b=(3,))
    expect_operation("a * b", multiply, a=(2, 1), b=(3,))


def test_reuse_and_constants():
    """A tensor can be multiplied by itself, by a number or by zeros."""
    expect_operation("a * a", lambda a: a * a, a=(3,))
    expect_operation("-3 * a", lambda a: -3 * a, a=(3,))
    expect_operation("a * b", multiply, a=np.array([0.0, 2.0]), b=np.array([5.0, 0.0]))


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a * b", multiply, a=(2, 3), b=(3,))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more pairs of shapes."""
    a, b = (draw.array(*shape) for shape in shapes_that_broadcast(draw))
    if draw.chance(0.15):
        expect_like_reference(draw, "a * a", lambda a: a * a, a=a)
    else:
        expect_like_reference(draw, "a * b", multiply, a=a, b=b)
