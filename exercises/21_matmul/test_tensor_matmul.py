from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import matrix_shapes


def product(a, b):
    return a @ b


def test_vector_on_the_right():
    """Three rides times the rates [2, 1] give the flat fares [5, 10, 10]."""
    expect_example(
        "a @ b",
        product,
        at={"a": [[2, 1], [3, 4], [5, 0]], "b": [2, 1]},
        gives=[5, 10, 10],
        grad=[1, 2, 0],
        shares={"a": [[2, 1], [4, 2], [0, 0]], "b": [8, 9]},
    )


def test_vector_on_the_left():
    """(k,) @ (k, m) gives (m,), and two vectors give a single number."""
    expect_operation("a @ b", product, a=(2,), b=(2, 3))
    expect_operation("a @ b", product, a=(3,), b=(3,))


def test_no_vector():
    """Matrices and batches are multiplied as by matrix_product."""
    expect_operation("a @ b", product, a=(3, 2), b=(2, 4))
    expect_operation("a @ b", product, a=(2, 2, 3), b=(3, 2))


def test_vector_and_batch():
    """A vector on either side may meet a batch of matrices."""
    expect_operation("a @ b", product, a=(2,), b=(4, 2, 3))
    expect_operation("a @ b", product, a=(4, 3, 2), b=(2,))


def test_other_ones_stay():
    """An axis of size 1 that an input already had stays in the result."""
    expect_operation("a @ b", product, a=(1, 3), b=(3,))
    expect_operation("a @ b", product, a=(3,), b=(1, 3, 1))
    expect_operation("a @ b", product, a=(1, 2), b=(2, 1))


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a @ b", product, a=(2, 3), b=(3,))
    expect_promises("a @ b", product, a=(3,), b=(3, 2))


@generated(cases=28)
def test_generated(draw):
    """It is right on many more vectors, matrices and batches."""
    left, right = matrix_shapes(draw)
    vector = (left[-1],)
    left, right = draw.choice(
        [(vector, right), (left, vector)] * 2 + [(vector, vector), (left, right)]
    )
    expect_like_reference(draw, "a @ b", product, a=draw.array(*left), b=draw.array(*right))
