import numpy as np

from ember.arrays import predict_batch
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated


def test_taxi():
    """The three taxi rides are predicted as 7.5, 11 and 13."""
    xs = np.array([[2.0, 1.0], [3.0, 4.0], [5.0, 0.0]])
    call(predict_batch, xs, np.array([2.0, 0.5]), 3.0).gives(np.array([7.5, 11.0, 13.0]))


def test_square_table():
    """In a square table too, each example is a row and not a column."""
    xs = np.array([[1.0, 2.0], [5.0, -3.0]])
    call(predict_batch, xs, np.array([10.0, -1.0]), -0.25).gives(np.array([7.75, 52.75]))


def test_one_example():
    """One example with three features gives an array of shape (1,)."""
    xs = np.array([[1.0, 2.0, 4.0]])
    call(predict_batch, xs, np.array([3.0, -2.0, 0.5]), 5.0).gives(np.array([6.0]))


def test_one_feature():
    """With one feature, the predictions are still flat."""
    xs = np.array([[1.0], [2.0], [7.0]])
    call(predict_batch, xs, np.array([-2.0]), 0.5).gives(np.array([-1.5, -3.5, -13.5]))


def test_no_loop():
    """No Python loop runs over the examples or the features."""
    expect_no_loop(
        lambda: predict_batch(np.ones((3, 2)), np.ones(2), 1.0),
        lambda: predict_batch(np.ones((200, 150)), np.ones(150), 1.0),
    )


@generated(cases=40)
def test_generated(draw):
    """It is right on many more tables, of whole numbers too."""
    n, features = draw.shape(2, 2)
    xs = draw.array(n, features).astype(draw.choice([float, int]))
    ws, b = draw.array(features).astype(draw.choice([float, int])), draw.number()
    call(predict_batch, xs, ws, b).gives(xs @ ws + b)
