"""How good a classifier is, in numbers that a person can read: lesson 26.

These need no gradient, so the given lines turn whatever they are handed
into plain arrays.
"""

import numpy as np

from .arrays import Array
from .guards import as_classes, as_scores


def accuracy(logits: Array, targets: Array) -> float:
    """Return the fraction of examples, from 0 to 1, whose guess is the right class.

    The guess is the class with the highest score; in a tie, the
    lowest-numbered. Use no loop.

    Args:
        logits: The scores, of shape (n, classes). n is at least 1.
        targets: Each example's right class, counted from 0, of shape (n,).
    """
    logits = as_scores(logits)
    targets = as_classes(targets, logits.shape)
    # --- gap L26.accuracy ---
    raise NotImplementedError("Return the fraction of examples whose highest score is the right class.")
    # --- end ---


def confusion_matrix(logits: Array, targets: Array) -> Array:
    """Count which classes are taken for which. The arguments and guesses are those of `accuracy`.

    Returns:
        An array of whole numbers, of shape (classes, classes). Row t,
        column g counts the examples whose right class is t and whose guess
        is g. A class that never occurs still has its row and its column.
    """
    logits = as_scores(logits)
    targets = as_classes(targets, logits.shape)
    # --- gap L26.confusion_matrix ---
    raise NotImplementedError("Count the examples for each pair of right class (row) and guess (column).")
    # --- end ---
