"""Questions whose answer is yes or no: lesson 41.

Such a model gives one score for each example, its logit. A target is 1 for
yes and 0 for no. Nothing here has a Python loop over examples.
"""

import numpy as np

from .arrays import Array
from .guards import as_answers, as_scores
from .tensor import Tensor, record


def stable_sigmoid(scores: Array) -> Array:
    """Return the probability of yes for each score, when no always scores 0.

    The scores 0, 2 and -2 give about 0.5, 0.881 and 0.119. The scores 1000
    and -1000 give 1 and 0. Nothing may overflow on the way, not even a
    number that goes unused. This works on plain arrays of floats, of any
    shape.

    Returns:
        A new array with the shape and dtype of `scores`.
    """
    # --- gap L41.stable_sigmoid ---
    raise NotImplementedError("Turn each score into the probability of yes, without overflow.")
    # --- end ---


def sigmoid(x: Tensor) -> Tensor:
    """Return `stable_sigmoid` of a tensor, as one operation with a rule of its own.

    The result has one link, straight to x, and keeps the four promises of
    `tensor.py`. If the probabilities are 0.5 and 0.9 and their gradient is
    10 and 10, the scores' shares are 2.5 and 0.9.
    """
    probabilities = stable_sigmoid(x.data)
    # --- gap L41.sigmoid ---
    raise NotImplementedError("Make the sigmoid a tensor operation, with a rule of its own.")
    # --- end ---


def binary_cross_entropy(logits: Tensor, targets: Array) -> Tensor:
    """Return how surprised the model is, on average, by answers that are yes or no.

    Two examples whose true answers get the probabilities 0.5 and 0.25
    score about 1.04. It stays finite even when the model is very sure and
    wrong: a logit of 1000 scores 1000 if the answer is no. Gradients reach
    `logits`, and the four promises of `tensor.py` are kept.

    Args:
        logits: The raw scores, before any sigmoid, of shape (n,).
        targets: 1 for yes and 0 for no, of shape (n,). The given line
            turns them into floats of the logits' dtype.

    Returns:
        A tensor of shape (), with the dtype of `logits`.
    """
    targets = as_answers(targets, logits.shape).astype(logits.dtype)
    # --- gap L41.binary_cross_entropy ---
    raise NotImplementedError("Return the mean surprise at answers that are yes or no.")
    # --- end ---


def precision_and_recall(
    probabilities: Array, targets: Array, threshold: float = 0.5
) -> tuple[float, float]:
    """Return how many of the model's yeses are right, and how many of the true ones it finds.

    Both are fractions from 0 to 1. The model says yes where the
    probability is `threshold` or more. If it says yes 4 times, 3 of those
    are right, and 6 targets are yes, the result is (0.75, 0.5). A fraction
    of nothing, 0 out of 0, counts as 0.

    Args:
        probabilities: Of shape (n,).
        targets: 1 for yes and 0 for no, of shape (n,).
    """
    probabilities = as_scores(probabilities)
    targets = as_answers(targets, probabilities.shape)
    # --- gap L41.precision_and_recall ---
    raise NotImplementedError("Return the precision and the recall at a threshold.")
    # --- end ---
