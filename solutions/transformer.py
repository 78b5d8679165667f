"""The transformer, put together from the parts that you have built: lesson 38.

Between its first layer and its last, a batch of texts has the shape
(batch, length, width). Use tensor operations and the given layers, and no
Python loop over positions or examples.
"""

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .attention import MultiheadAttention
from .guards import as_ids, at_least
from .layers import LayerNorm
from .module import Module
from .nn import Linear, Sequential
from .tensor import Tensor
from .text import Embedding


class FeedForward(Module):
    """A small network that works on each position alone."""

    def __init__(self, width: int, rng: Generator) -> None:
        self.expand = Linear(width, 4 * width, rng)
        self.shrink = Linear(4 * width, width, rng)

    def forward(self, x: Tensor) -> Tensor:
        """Return the network's outputs, in the shape of x. Its hidden neurons bend with relu."""
        # --- gap L38.FeedForward.forward ---
        return self.shrink(self.expand(x).relu())
        # --- end ---


class Block(Module):
    """One storey of the transformer: positions gather from each other, then each works alone."""

    def __init__(self, width: int, heads: int, rng: Generator) -> None:
        self.attention_norm = LayerNorm(width)
        self.attention = MultiheadAttention(width, heads, rng)
        self.feed_forward_norm = LayerNorm(width)
        self.feed_forward = FeedForward(width, rng)

    def forward(self, x: Tensor) -> Tensor:
        """Return x with two corrections added: that of `attention`, and that of `feed_forward`.

        Each of the two layers has its own norm, and sees only normalised
        rows. The feed-forward layer works on x as attention has corrected
        it. If neither has anything to add, x comes back as it was. The
        shape of x is kept.
        """
        # --- gap L38.Block.forward ---
        x = x + self.attention(self.attention_norm(x))
        return x + self.feed_forward(self.feed_forward_norm(x))
        # --- end ---


class GPT(Module):
    """A model that scores, at every position of a text, each token that could come next.

    Args:
        vocab_size: How many different ids there are.
        context: The most positions that it can read at once.
        width: How many numbers stand for each position.
        heads: How many attention heads each block has.
        layers: How many blocks there are.
        rng: Where the starting weights come from.
    """

    def __init__(
        self, vocab_size: int, context: int, width: int, heads: int, layers: int, rng: Generator
    ) -> None:
        at_least(0, layers=layers)
        self.context, self.width, self.heads = context, width, heads
        self.token_embedding = Embedding(vocab_size, width, rng)
        self.position_embedding = Embedding(context, width, rng)
        self.blocks = Sequential(*[Block(width, heads, rng) for _ in range(layers)])
        self.norm = LayerNorm(width)
        self.output = Linear(width, vocab_size, rng)

    def forward(self, ids: Array) -> Tensor:
        """Turn ids, (batch, length), into logits for the next token, (batch, length, vocab_size).

        The `blocks` read one row for each position, in which its token and
        its place, counted from 0, are summed. The logits are read off
        their result, once `norm` has normalised it.

        Raises:
            ValueError: If the length is not from 1 to `context`. The given
                lines see to that.
        """
        ids = as_ids(ids, len(self.token_embedding.weight))
        if ids.ndim != 2 or not 1 <= ids.shape[1] <= self.context:
            raise ValueError(f"Wanted the shape (batch, 1 to {self.context}), not {ids.shape}.")
        # --- gap L38.GPT.forward ---
        x = self.token_embedding(ids) + self.position_embedding(np.arange(ids.shape[1]))
        return self.output(self.norm(self.blocks(x)))
        # --- end ---
