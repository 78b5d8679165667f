"""Whole arrays at once: lessons 17, 18 and 21.

A NumPy array is a block of numbers that all have one type, its `dtype`.
Its `shape` is a tuple that gives its size along each axis: a table of 5
rows and 3 columns has the shape (5, 3), and a flat row of 5 numbers has
the shape (5,). Arithmetic on an array acts on all its elements in one go,
far faster than a Python loop can.

No function in this library changes an array that it is given, unless its
docstring says so.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Short names for type hints: an array of any dtype, and a tuple of any number of sizes.
Array = NDArray[Any]
Shape = tuple[int, ...]


def predict_batch(xs: Array, ws: Array, b: float) -> Array:
    """Return a linear model's prediction for every example at once, with no Python loop.

    With the weights 2 and 0.5 and the bias 3, the rows [2, 1] and [3, 4]
    give 7.5 and 11.

    Args:
        xs: One row for each example, of shape (n, features).
        ws: One weight for each feature, of shape (features,).
        b: The bias.

    Returns:
        The predictions, of shape (n,).
    """
    # --- gap L17.predict_batch ---
    raise NotImplementedError("Return a linear model's prediction for every row, with no loop.")
    # --- end ---


def batch_errors(ys: Array, preds: Array) -> Array:
    """Return each example's error, in an array of shape (n,), with no Python loop.

    `ys` and `preds` each hold n numbers, and each may be flat, (n,), or a
    column, (n, 1). The targets 8 and 12 with the predictions 7 and 15 give
    1 and -3, whichever way they are held.
    """
    if ys.size != preds.size:
        raise ValueError(f"There are {ys.size} targets, but {preds.size} predictions.")
    # --- gap L17.batch_errors ---
    raise NotImplementedError("Return each example's error in a flat array, even from columns.")
    # --- end ---


def batch_cost(xs: Array, ys: Array, ws: Array, b: float) -> float:
    """Return a linear model's loss as lesson 04 has it, half the MSE, with no Python loop.

    A model that misses three targets by 1, 2 and -1 has a loss of 1.

    Args:
        xs: One row for each example, of shape (n, features). n is at least
            1.
        ys: The targets, of shape (n,) or (n, 1).
        ws: One weight for each feature, of shape (features,).
        b: The bias.

    Returns:
        One number, not an array.
    """
    # --- gap L17.batch_cost ---
    raise NotImplementedError("Return a linear model's loss on a whole table, with no loop.")
    # --- end ---


def broadcast_shape(left: Shape, right: Shape) -> Shape:
    """Return the shape of `a + b`, when a has the shape `left` and b the shape `right`.

    Axes are matched from the right, and only a size of 1 can stretch.
    (2, 3) and (3,) give (2, 3), in either order. (4, 1, 3) and (5, 1) give
    (4, 5, 3). Every size is at least 1, and the shape () is that of a
    single number. Work it out from the tuples, without asking NumPy.

    Raises:
        ValueError: If the shapes do not broadcast, as with (2, 3) and
            (2,), or (6,) and (2,).
    """
    # --- gap L18.broadcast_shape ---
    raise NotImplementedError("Return the shape that two shapes broadcast to, or raise ValueError.")
    # --- end ---


def unbroadcast(grad: Array, shape: Shape) -> Array:
    """Return the gradient of an array of this shape, given that of its broadcast copy.

    The gradient [[1, 2, 3], [4, 5, 6]] goes back to the shape (3,) as
    [5, 7, 9], to (2, 1) as [[6], [15]], and to () as 21. Broadcasting may
    have added any number of axes, and stretched any number. You may loop
    over axes, but not over elements.

    Args:
        grad: The gradient of the broadcast result.
        shape: The shape before broadcasting, which may be ().

    Returns:
        An array of exactly `shape`, with the dtype of `grad`. If that is
        the shape of `grad`, it may be `grad` itself.
    """
    # --- gap L18.unbroadcast ---
    raise NotImplementedError("Return the gradient of an array, given that of its broadcast copy.")
    # --- end ---


def matmul_shape(left: Shape, right: Shape) -> Shape:
    """Return the shape of `a @ b`, when a has the shape `left` and b the shape `right`.

    Both have at least two axes, so each is a matrix or a stack of
    matrices, and stacks broadcast. (3, 2) and (2, 4) give (3, 4).
    (7, 1, 2, 3) and (5, 3, 4) give (7, 5, 2, 4). The answer is NumPy's,
    but work it out from the tuples, without asking NumPy.

    Raises:
        ValueError: If there is no such product. (2, 3) and (2, 3) have
            none. Nor have (2, 1) and (3, 4), as a matrix is never
            stretched, or the stacks (7, 2, 3) and (5, 3, 4).
    """
    # --- gap L21.matmul_shape ---
    raise NotImplementedError("Return the shape of a matrix product, or raise ValueError.")
    # --- end ---
