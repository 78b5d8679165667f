import numpy as np

from ember.arrays import batch_cost
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated


def test_taxi():
    """The taxi's errors of 1, 2 and -1 give a loss of 1."""
    xs = np.array([[2.0, 1.0], [3.0, 4.0], [5.0, 0.0]])
    call(batch_cost, xs, np.array([8.5, 13.0, 12.0]), np.array([2.0, 0.5]), 3.0).gives(1.0)


def test_targets_in_a_column():
    """With the targets in a column, errors of 3, 0, -1 and 5 give 35 / 8."""
    xs, ys = np.array([[1.0], [2.0], [4.0], [7.0]]), np.array([[4.0], [3.0], [6.0], [18.0]])
    call(batch_cost, xs, ys, np.array([2.0]), -1.0).gives(35 / 8)


def test_perfect_fit():
    """A perfect fit gives 0, whether the targets are flat or a column."""
    xs, ws = np.array([[1.0, 2.0], [5.0, -3.0]]), np.array([2.0, -1.0])
    call(batch_cost, xs, np.array([0.5, 13.5]), ws, 0.5).gives(0.0)
    call(batch_cost, xs, np.array([[0.5], [13.5]]), ws, 0.5).gives(0.0)


def test_one_example():
    """One example with three features and an error of -3 gives 4.5."""
    xs, ws = np.array([[1.0, 2.0, 4.0]]), np.array([3.0, -2.0, 0.5])
    call(batch_cost, xs, np.array([3.0]), ws, 5.0).gives(4.5)


def test_no_loop():
    """No Python loop runs over the examples or the features."""
    expect_no_loop(
        lambda: batch_cost(np.ones((3, 2)), np.ones(3), np.ones(2), 1.0),
        lambda: batch_cost(np.ones((200, 150)), np.ones(200), np.ones(150), 1.0),
    )


@generated(cases=40)
def test_generated(draw):
    """It is right on many more tables, of whole numbers too."""
    n, features = draw.shape(2, 2)
    xs, ys, ws = (
        draw.array(*shape).astype(draw.choice([float, int]))
        for shape in [(n, features), draw.choice([(n,), (n, 1)]), (features,)]
    )
    b = draw.number()
    call(batch_cost, xs, ys, ws, b).gives(draw.reference(batch_cost)(xs, ys, ws, b))
