import numpy as np

from ember.arrays import batch_errors
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated


def column(*numbers):
    return np.array(numbers).reshape(-1, 1)


def test_both_flat():
    """Fares 8.5, 13, 12 and predictions 7.5, 11, 13 give 1, 2, -1."""
    ys, preds = np.array([8.5, 13.0, 12.0]), np.array([7.5, 11.0, 13.0])
    call(batch_errors, ys, preds).gives(np.array([1.0, 2.0, -1.0]))


def test_predictions_in_a_column():
    """Flat targets and a column of predictions give n errors, not n * n."""
    ys, preds = np.array([4.0, 1.0, 9.0]), column(3.5, 3.0, 2.0)
    call(batch_errors, ys, preds).gives(np.array([0.5, -2.0, 7.0]))


def test_targets_in_a_column():
    """A column of targets and flat predictions give n errors too."""
    call(batch_errors, column(-1.0, 6.0), np.array([2.0, 0.5])).gives(np.array([-3.0, 5.5]))


def test_two_columns():
    """Two columns give a flat array."""
    ys, preds = column(1.0, 2.0, 8.0, 0.0), column(3.0, 2.0, 1.0, -4.0)
    call(batch_errors, ys, preds).gives(np.array([-2.0, 0.0, 7.0, 4.0]))


def test_one_example():
    """One example gives an array of shape (1,)."""
    call(batch_errors, np.array([5.0]), column(2.0)).gives(np.array([3.0]))


def test_no_loop():
    """No Python loop runs over the examples."""
    expect_no_loop(
        lambda: batch_errors(np.ones(3), np.zeros((3, 1))),
        lambda: batch_errors(np.ones(300), np.zeros((300, 1))),
    )


@generated(cases=40)
def test_generated(draw):
    """It is right on many more arrays, flat or in a column."""
    n = draw.count()
    ys, preds = (
        draw.array(*draw.choice([(n,), (n, 1)])).astype(draw.choice([float, float, int]))
        for _ in range(2)
    )
    call(batch_errors, ys, preds).gives(ys.ravel() - preds.ravel())
