import numpy as np

from ember.losses import mse_loss
from ember_cli.kit.checks import expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import expect_lean, expect_values, leaf, send_back
from exercises.support.tensor_inputs import small_shape


def expect_loss(preds, targets, expected):
    what = f"mse_loss(x, {targets})"
    expect_values(what, lambda x: mse_loss(x, np.array(targets, float)), preds, expected)


def test_small():
    """Errors of 1, -2 and 4 score 7, as a tensor of shape ()."""
    expect_loss([2, 7, 3], [3, 5, 7], 7)


def test_perfect():
    """Perfect predictions score 0."""
    expect_loss([[1.5], [-2]], [[1.5], [-2]], 0)


def test_table():
    """With several outputs, the mean is over every element."""
    expect_loss([[1, 2, 3], [4, 5, 6]], [[2, 2, 0], [4, 9, 4]], 5)


def test_gradients():
    """Gradients reach the predictions, and targets that ask for them."""
    preds, targets = leaf([[1, 2, 3], [4, 5, 6]]), leaf([[2, 2, 0], [4, 9, 4]])
    upstream = send_back("mse_loss(preds, targets)", mse_loss(preds, targets))
    expect_slopes(
        f"{upstream} * mse_loss(preds, targets) on two (2, 3) tables",
        lambda preds, targets: upstream * np.mean((targets - preds) ** 2),
        {"preds": preds.data, "targets": targets.data},
        {"preds": preds.grad, "targets": targets.grad},
    )


def test_lean():
    """It keeps float32, and has no loop over elements."""
    expect_lean("mse_loss(x, targets)", lambda x: mse_loss(x, np.ones(x.shape)))


@generated(cases=20)
def test_generated(draw):
    """It is right on many more tensors, of any shape."""
    shape = small_shape(draw, draw.choice([0, 1, 2]), 3, elements=12)
    inputs = {"preds": draw.array(*shape), "targets": draw.array(*shape)}
    reference = draw.reference(mse_loss)
    expect_like_reference(draw, "mse_loss(preds, targets)", mse_loss, reference, **inputs)
