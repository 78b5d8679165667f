"""How wrong a whole batch is, as a tensor with a gradient: lessons 24 and 25."""

import numpy as np

from .arrays import Array
from .guards import as_classes, at_least
from .tensor import Tensor, record


def mse_loss(preds: Tensor, targets: Tensor | Array) -> Tensor:
    """Return the MSE of lesson 02, taken over every element, as a tensor of shape ().

    The predictions [[1, 4], [0, 0]] score 2.5 against the targets
    [[2, 1], [0, 0]]. As in PyTorch, the predictions come first. Use tensor
    operations, so that gradients flow.

    Raises:
        ValueError: If the shapes differ. The given lines see to that.
    """
    targets = preds.wrap(targets)
    if preds.shape != targets.shape:
        raise ValueError(f"The predictions have shape {preds.shape}, the targets {targets.shape}.")
    # --- gap L24.mse_loss ---
    return ((targets - preds) ** 2).mean()
    # --- end ---


def stable_softmax(scores: Array, axis: int = -1) -> Array:
    """Return the softmax of the scores along `axis`: their probabilities.

    The scores 2, -1, 1 give about 0.705, 0.035, 0.259, and so do 1002,
    999, 1001: nothing may overflow, however far apart the rows are. A
    score of minus infinity gets probability 0; every row has a finite
    score. This works on plain arrays of floats, with no Python loop.

    Returns:
        A new array with the shape and dtype of `scores`, that adds up to 1
        along `axis`.
    """
    # --- gap L25.stable_softmax ---
    powers = np.exp(scores - scores.max(axis=axis, keepdims=True))
    powers /= powers.sum(axis=axis, keepdims=True)
    return powers
    # --- end ---


def softmax(x: Tensor, dim: int = -1) -> Tensor:
    """Return `stable_softmax` of a tensor along `dim`, as one operation with a rule of its own.

    The result has one link, straight to x, and keeps the four promises of
    `tensor.py`. If a row's probabilities are 0.5, 0.3, 0.2 and its
    gradient is 10, 20, 40, the scores' shares are -4.5, 0.3, 4.2. A score
    of minus infinity has the share 0. x may have any number of axes.
    """
    at_least(1, axes=x.ndim)
    probabilities = stable_softmax(x.data, dim)

    # --- gap L25.softmax ---
    def rule(grad: Array) -> Array:
        # What one class gains, its row gives up, so each price counts against the row's average.
        prices, rows = grad.swapaxes(dim, -1), probabilities.swapaxes(dim, -1)
        share = prices - np.expand_dims(np.vecdot(prices, rows), -1)
        share *= rows
        return share.swapaxes(dim, -1)

    return record(probabilities, (x, rule))
    # --- end ---


def log_softmax(x: Tensor, dim: int = -1) -> Tensor:
    """Return the logarithm of the softmax along `dim`, even where the softmax would round to 0.

    The scores 2, -1, 1 give about -0.35, -3.35, -1.35. The scores 1000,
    -1000 give 0, -2000, however far away the other rows are. Gradients
    reach every score. Use no Python loop.

    Returns:
        A tensor with the shape and dtype of x.
    """
    # --- gap L25.log_softmax ---
    shifted = x - x.data.max(axis=dim, keepdims=True)
    return shifted - shifted.exp().sum(dim, keepdim=True).log()
    # --- end ---


def cross_entropy(logits: Tensor, targets: Array) -> Tensor:
    """Return the cross-entropy of a batch: how surprised the model is, on average, by the truth.

    Two examples whose right classes get the probabilities 0.5 and 0.25
    score about 1.04. It stays finite even when the model is very sure and
    wrong. Use tensor operations, so that gradients flow, and no Python
    loop.

    Args:
        logits: The raw scores, before any softmax, of shape (n, classes).
        targets: Each example's right class, a whole number from 0 to
            classes - 1, of shape (n,).

    Returns:
        A tensor of shape (), with the dtype of `logits`.

    Raises:
        ValueError: If the shapes are not those. The given lines see to
            that.
    """
    targets = as_classes(targets, logits.shape)
    # --- gap L25.cross_entropy ---
    log_probabilities = log_softmax(logits)
    return -log_probabilities[np.arange(len(targets)), targets].mean()
    # --- end ---
