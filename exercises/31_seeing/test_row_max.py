import numpy as np

from ember.tensor import Tensor
from ember.vision import row_max
from ember_cli.kit.checks import expect, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.picture_checks import (
    expect_gradients,
    expect_like_reference,
    expect_stays_float32,
    ones,
    result_of,
    send_back,
    shuffled,
)


def test_two_rows():
    """The rows 1, 3, 8, 2 and 5, 0, 4, 1 give 8 and 5."""
    result = result_of(row_max, Tensor([[1, 3, 8, 2], [5, 0, 4, 1]]))
    expect("row_max of [[1, 3, 8, 2], [5, 0, 4, 1]]", result.data, np.array([8, 5]))


def test_negative():
    """The largest may be negative, and there may be more rows than columns."""
    result = result_of(row_max, Tensor([[-7, -2], [-1, -9], [3, -4]]))
    expect("row_max of [[-7, -2], [-1, -9], [3, -4]]", result.data, np.array([-2, -1, 3]))


def test_gradient():
    """The winner gets all of its row's gradient, and the others none."""
    table = {"table": shuffled(3, 4)}
    expect_gradients("A table of shape (3, 4)", row_max, lambda table: table.max(axis=1), table)


def test_ties():
    """In a tie, only the first wins."""
    table = Tensor([[1, 5, 5], [0, 0, 0]], requires_grad=True)
    result = result_of(row_max, table)
    expect("row_max of [[1, 5, 5], [0, 0, 0]]", result.data, np.array([5, 0]))
    send_back(result, [4, 7])
    what = "The shares of [[1, 5, 5], [0, 0, 0]] in the gradient [4, 7]"
    expect(what, table.grad, np.array([[0, 4, 0], [7, 0, 0]]))


def test_whole_arrays():
    """It has no loop over rows, and float32 stays float32."""
    small, large = ones(2, 2), ones(200, 200)
    expect_no_loop(lambda: row_max(small), lambda: row_max(large))
    expect_stays_float32(row_max, small)


@generated(cases=24)
def test_generated(draw):
    """Results and gradients are right on many more tables, full of ties."""
    table = draw.array(draw.count(), draw.count())
    for row in table:
        row[draw.whole(0, len(row) - 1)] = row.max() - draw.choice([0, 0, 1e-7, 1])
    expect_like_reference(draw, row_max, {"table": table})
