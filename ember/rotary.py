"""Attention that knows how far apart positions are, and shares its keys: lesson 45.

In a shape, `...` stands for any number of batch axes. Use no Python loop
over positions, pairs, heads or examples.
"""

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .attention import attention_weights, merge_heads, split_heads
from .blocks import Projection
from .caching import Cache
from .module import Module
from .tensor import Tensor, record


def rotary_angles(positions: Array, size: int, base: float) -> Array:
    """Return the angle, in radians, by which each pair of a head's numbers turns at each position.

    A head of `size` numbers has size // 2 pairs. Pair 0 turns by 1 for
    each position. Each later pair is slower than the one before by the
    same factor, such that one more pair after the last would be `base`
    times slower than the first. With size 6 and base 1000, position 2 has
    the angles 2, 0.2 and 0.02.

    Args:
        positions: Whole numbers, of shape (length,). They need not start
            at 0.
        size: An even number.
        base: 1 or more.

    Returns:
        An array of floats, of shape (length, size // 2).
    """
    # --- gap L45.rotary_angles ---
    raise NotImplementedError("Return the angle of each pair at each position.")
    # --- end ---


def turn(x: Array, angles: Array) -> Array:
    """Turn each pair of x's numbers anticlockwise by its angle, as a point turns about (0, 0).

    The first half of a row holds how far across each point is, and the
    second half how far up. So the row 1, 2, 3, 4 is the points (1, 3) and
    (2, 4). A quarter turn of the first, and none of the second, makes it
    -3, 2, 1, 4. This works on plain arrays.

    Args:
        x: Of shape (..., length, size).
        angles: In radians, of shape (length, size // 2). The given line
            gives them the dtype of x.

    Returns:
        A new array with the shape and dtype of x.
    """
    angles = angles.astype(x.dtype, copy=False)
    # --- gap L45.turn ---
    raise NotImplementedError("Turn each pair of numbers by its angle.")
    # --- end ---


def rotate(x: Tensor, angles: Array) -> Tensor:
    """Return `turn` of a tensor, as one operation with a rule of its own.

    The result has one link, straight to x, and keeps the four promises of
    `tensor.py`. If the row 1, 3 is given a quarter turn and its gradient
    is 10, 20, the share is 20, -10.
    """
    # --- gap L45.rotate ---
    raise NotImplementedError("Turn a tensor, with a rule for the way back.")
    # --- end ---


def grouped_attention(query: Tensor, key: Tensor, value: Tensor, mask: Array | None) -> Tensor:
    """Return what every query gathers, when groups of heads share their keys and values.

    Heads that stand next to each other form a group: with 6 heads and 2
    groups, heads 0, 1 and 2 use the keys and values of group 0. Each head
    has `attention_weights` of its own. Gradients reach all three tensors.

    Args:
        query: Of shape (batch, heads, queries, size).
        key: Of shape (batch, groups, keys, size). groups divides heads.
        value: Of the same shape as `key`.
        mask: None, or an array of shape (queries, keys).

    Returns:
        A tensor in the shape of `query`.
    """
    batch, heads, queries, size = query.shape
    _, groups, keys, _ = key.shape
    # --- gap L45.grouped_attention ---
    raise NotImplementedError("Let each head attend to the keys and values of its group.")
    # --- end ---


class GroupedAttention(Module):
    """Lesson 37's attention, with turned queries and keys, and with heads in groups.

    One layer, `inputs`, makes the queries, then the keys, then the values:
    one large product is faster than three small ones.
    """

    def __init__(
        self, width: int, heads: int, groups: int, size: int, rng: Generator | None = None
    ) -> None:
        if groups < 1 or heads % groups or size % 2:
            raise ValueError("The groups must share the heads equally, and the size must be even.")
        self.heads, self.groups = heads, groups
        self.inputs = Projection(width, (heads + 2 * groups) * size, rng)
        self.output = Projection(heads * size, width, rng)

    def forward(
        self, x: Tensor, angles: Array, mask: Array | None, cache: Cache | None = None
    ) -> Tensor:
        """The shape (batch, length, width) is kept. Lesson 47 explains the cache."""
        heads, groups = self.heads, self.groups
        parts = split_heads(self.inputs(x), heads + 2 * groups)
        turned, value = rotate(parts[:, : heads + groups], angles), parts[:, heads + groups :]
        query, key = turned[:, :heads], turned[:, heads:]
        if cache is not None:
            key, value = map(Tensor, cache.extend(key.data, value.data))
        return self.output(merge_heads(grouped_attention(query, key, value, mask)))
