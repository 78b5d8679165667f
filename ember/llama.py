"""A whole language model of today's design, which is named after Meta's Llama: lesson 46."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .attention import causal_mask
from .blocks import GatedFeedForward, Projection, RMSNorm
from .caching import Cache, mask_after
from .guards import as_ids
from .module import Module
from .rotary import GroupedAttention, rotary_angles
from .tensor import Tensor


class Sizes(NamedTuple):
    """All that there is to know about a `Llama`, apart from its knobs."""

    vocab_size: int
    context: int
    width: int
    hidden: int  # How many neurons a feed-forward layer has.
    layers: int
    heads: int
    groups: int
    head_size: int
    base: float = 10_000.0  # Of the rotary angles.
    eps: float = 1e-5
    tied: bool = True  # Whether one table serves for reading tokens and for scoring them.


class LlamaBlock(Module):
    """Lesson 38's block, made of the parts of lessons 44 and 45."""

    def __init__(self, sizes: Sizes, rng: Generator | None = None) -> None:
        width = sizes.width
        self.attention_norm = RMSNorm(width, sizes.eps)
        self.attention = GroupedAttention(width, sizes.heads, sizes.groups, sizes.head_size, rng)
        self.feed_forward_norm = RMSNorm(width, sizes.eps)
        self.feed_forward = GatedFeedForward(width, sizes.hidden, rng)

    def forward(self, x: Tensor, angles: Array, mask: Array | None, cache: Cache | None) -> Tensor:
        x = x + self.attention(self.attention_norm(x), angles, mask, cache)
        return x + self.feed_forward(self.feed_forward_norm(x))


class Llama(Module):
    """A model that scores each token that could come next. With no `rng`, it waits to be loaded.

    Attributes:
        embedding: A table with a row for each id, (vocab_size, width).
        output: The table that tokens are scored against. If the weights
            are tied, it is the very same `Parameter` as `embedding`.
        blocks: A list of the blocks, in order.
        norm: The `RMSNorm` that comes after the last of them.
    """

    def __init__(self, sizes: Sizes, rng: Generator | None = None) -> None:
        self.sizes, self.context = sizes, sizes.context
        self.embedding = Projection(sizes.width, sizes.vocab_size, rng).weight
        self.blocks = [LlamaBlock(sizes, rng) for _ in range(sizes.layers)]
        self.norm = RMSNorm(sizes.width, sizes.eps)
        self.output = self.embedding
        if not sizes.tied:
            self.output = Projection(sizes.width, sizes.vocab_size, rng).weight

    def forward(self, ids: Array) -> Tensor:
        """Turn ids, (batch, length), into logits, (batch, length, vocab_size), as a GPT does."""
        return self.score(self.read(ids))

    def read(self, ids: Array, caches: list[Cache] | None = None) -> Tensor:
        """Turn ids, (batch, length), into the model's final rows, (batch, length, width), normed.

        Each token starts as its row of `embedding`, and nothing is added
        for its position. Each block is called once, with the rows so far,
        the given `angles` and `mask`, and its own item of `memories`,
        which has one for each block. Gradients reach every knob on the
        way. Loop over the blocks, but not over texts or positions.
        """
        ids = as_ids(ids, self.sizes.vocab_size)
        angles, mask = self._places(ids, caches)
        memories = self._memories(caches)
        # --- gap L46.Llama.read ---
        raise NotImplementedError("Take ids through the embedding, every block and the last norm.")
        # --- end ---

    def score(self, rows: Tensor) -> Tensor:
        """Turn rows from `read`, (..., width), into logits, (..., vocab_size).

        A token's logit is high where a row points the same way as that
        token's row of `output`. With the table [[1, 0], [0, 2], [1, 1]],
        the row 3, 4 gives the logits 3, 8, 7. Gradients reach `rows` and
        `output`. Use no loop.
        """
        # --- gap L46.Llama.score ---
        raise NotImplementedError("Give each token a logit, by how well its row of output matches.")
        # --- end ---

    def new_caches(self) -> list[Cache]:
        """Return an empty cache for each block: see lesson 47."""
        return [Cache() for _ in self.blocks]

    def _memories(self, caches: list[Cache] | None) -> Sequence[Cache | None]:
        if caches is not None and len(caches) != len(self.blocks):
            raise ValueError("Wanted one cache for each block, as `new_caches` makes them.")
        return caches or (None,) * len(self.blocks)

    def _places(self, ids: Array, caches: list[Cache] | None) -> tuple[Array, Array | None]:
        """Return the angles and the mask of ids that come after whatever is in the caches."""
        start = caches[0].length if caches else 0
        if ids.ndim != 2 or not 1 <= ids.shape[1] <= self.context - start:
            room = self.context - start
            raise ValueError(f"Wanted the shape (batch, 1 to {room}), not {ids.shape}.")
        length, sizes = ids.shape[1], self.sizes
        angles = rotary_angles(np.arange(start, start + length), sizes.head_size, sizes.base)
        angles = angles.astype(self.embedding.dtype)
        if length == 1:
            return angles, None  # The newest position may see all the others.
        return angles, mask_after(start, length) if start else causal_mask(length)
