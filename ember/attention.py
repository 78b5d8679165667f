"""Attention, by which each position of a text gathers from the others: lessons 36 and 37.

In a shape, `...` stands for any number of batch axes. Use tensor
operations, so that gradients flow and dtypes are kept, and no Python loop
over positions, heads or examples.
"""

import math

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .guards import as_mask, at_least
from .losses import softmax
from .module import Module
from .nn import Linear
from .tensor import Tensor


def causal_mask(length: int) -> Array:
    """Return the numbers to add to attention scores so that no position can see a later one.

    Returns:
        An array of floats, of shape (length, length), with a row for each
        position that looks and a column for each that is looked at. For a
        length of 2 it is [[0, -np.inf], [0, 0]].
    """
    # --- gap L36.causal_mask ---
    raise NotImplementedError("Return the table that hides every later position.")
    # --- end ---


def attention_weights(query: Tensor, key: Tensor, mask: Array | None = None) -> Tensor:
    """Return how much each query looks at each key.

    Each query's weights add up to 1. Scores are scaled: with a size of 4,
    the dot products 0, 8 and 0 count as 0, 4 and 0, which gives the
    weights 0.018, 0.965 and 0.018. The mask's numbers shift the scaled
    scores, so a mask of [[0, -4, -np.inf]] would make those 0.5, 0.5 and
    0.

    Args:
        query: What each position is looking for, of shape
            (..., queries, size).
        key: What each position offers, of shape (..., keys, size).
        mask: None, or an array of shape (queries, keys).

    Returns:
        A tensor of shape (..., queries, keys).
    """
    at_least(2, query_axes=query.ndim, key_axes=key.ndim)
    mask = as_mask(mask)
    # --- gap L36.attention_weights ---
    raise NotImplementedError("Return how much each query looks at each key.")
    # --- end ---


def scaled_dot_product_attention(
    query: Tensor, key: Tensor, value: Tensor, is_causal: bool = False
) -> Tensor:
    """Return what every query gathers from the values, with scaled scores.

    A query with the `attention_weights` 0.25 and 0.75 gathers [5, 3] from
    [8, 0] and [4, 4].

    Args:
        query: Of shape (..., queries, size).
        key: Of shape (..., keys, size).
        value: What each key's position hands over, of shape
            (..., keys, value_size).
        is_causal: Whether later positions are hidden. If so, there are as
            many keys as queries.

    Returns:
        A tensor of shape (..., queries, value_size).
    """
    if np.ndim(is_causal) or (is_causal and query.shape[-2] != key.shape[-2]):
        raise ValueError("is_causal is True or False, and True needs as many keys as queries.")
    # --- gap L36.scaled_dot_product_attention ---
    raise NotImplementedError("Return what every query gathers, without seeing ahead if so asked.")
    # --- end ---


def split_heads(x: Tensor, heads: int) -> Tensor:
    """Share each position's numbers out: (batch, length, width) to (batch, heads, length, size).

    `heads` divides the width, and size is width // heads. Head 0 gets the
    first `size` numbers of every position, head 1 the next `size`, and so
    on.
    """
    # --- gap L37.split_heads ---
    raise NotImplementedError("Share each position's numbers out among the heads.")
    # --- end ---


def merge_heads(x: Tensor) -> Tensor:
    """Undo `split_heads`: (batch, heads, length, size) to (batch, length, heads * size).

    Each position gets its numbers from head 0, followed by those from head
    1, and so on.
    """
    # --- gap L37.merge_heads ---
    raise NotImplementedError("Lay the heads' numbers side by side again, for each position.")
    # --- end ---


class MultiheadAttention(Module):
    """Several heads side by side, by which a text looks back at itself."""

    def __init__(self, width: int, heads: int, rng: Generator) -> None:
        if heads < 1 or width % heads:
            raise ValueError(f"A width of {width} cannot be shared among {heads} heads.")
        self.heads = heads
        self.query = Linear(width, width, rng)
        self.key = Linear(width, width, rng)
        self.value = Linear(width, width, rng)
        self.output = Linear(width, width, rng)

    def forward(self, x: Tensor) -> Tensor:
        """Let each position gather from itself and earlier ones. (batch, length, width) is kept.

        The layers `query`, `key` and `value` say what each position asks,
        offers and hands over. Each of the `self.heads` heads attends with
        its own share of those numbers. The result is what the layer
        `output` makes of all that a position's heads found.
        """
        if x.ndim != 3:
            raise ValueError(f"Wanted the shape (batch, length, width), not {x.shape}.")
        # --- gap L37.MultiheadAttention.forward ---
        raise NotImplementedError("Let every head look back over the text, and mix what they found.")
        # --- end ---
