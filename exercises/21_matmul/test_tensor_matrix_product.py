import numpy as np

from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import matrix_shapes


def product(a, b):
    return a.matrix_product(b)


def expect_product(left, right):
    expect_operation("a.matrix_product(b)", product, lambda a, b: np.matmul(a, b), a=left, b=right)


def test_square():
    """Two 2 by 2 matrices give the right product and the right shares."""
    expect_example(
        "a.matrix_product(b)",
        product,
        at={"a": [[2, 1], [3, 4]], "b": [[2, 5], [1, 3]]},
        gives=[[5, 13], [10, 27]],
        grad=[[1, 0], [2, 1]],
        shares={"a": [[2, 1], [9, 5]], "b": [[8, 3], [9, 4]]},
    )


def test_not_square():
    """For (3, 2) times (2, 4), each share has its own input's shape."""
    expect_product((3, 2), (2, 4))


def test_two_batches():
    """In two batches, each matrix is multiplied by its partner."""
    expect_product((2, 3, 4), (2, 4, 1))


def test_one_matrix_for_a_batch():
    """A matrix that serves a whole batch gets the sum of the shares."""
    expect_product((4, 3, 2), (2, 3))
    expect_product((3, 2), (4, 2, 1))


def test_both_batches_stretch():
    """The batch axes of both sides may stretch at once."""
    expect_product((2, 1, 2, 3), (3, 3, 1))


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a.matrix_product(b)", product, grow=40, a=(3, 2), b=(2, 4))
    expect_promises("a.matrix_product(b)", product, a=(3, 1, 1), b=(1, 1))


@generated(cases=20)
def test_generated(draw):
    """It is right on many more matrices and batches."""
    a, b = (draw.array(*shape) for shape in matrix_shapes(draw))
    if a.shape[-1] == a.shape[-2] and draw.chance(0.3):
        expect_like_reference(draw, "a.matrix_product(a)", lambda a: product(a, a), a=a)
    else:
        expect_like_reference(draw, "a.matrix_product(b)", product, a=a, b=b)
