"""Two readers that learn to name the letter two places back, for the cells of lesson 45."""

import numpy as np

from ember.arrays import Array
from ember.attention import MultiheadAttention, causal_mask
from ember.losses import cross_entropy
from ember.module import Module
from ember.nn import Linear
from ember.optim import Adam
from ember.rotary import GroupedAttention, rotary_angles
from ember.tensor import Tensor
from ember.text import Embedding
from ember.training import fit

LETTERS, LENGTH, WIDTH, HEADS = 4, 8, 16, 2
SIZE, BASE = WIDTH // HEADS, 100
TABLE_ROWS = 128


class TableReader(Module):
    """Adds a learnt row for each place, as a GPT does."""

    def __init__(self) -> None:
        rng = np.random.default_rng(0)
        self.letters = Embedding(LETTERS, WIDTH, rng)
        self.places = Embedding(TABLE_ROWS, WIDTH, rng)
        self.attention = MultiheadAttention(WIDTH, HEADS, rng)
        self.output = Linear(WIDTH, LETTERS, rng)

    def forward(self, ids: Array, start: int = 0) -> Tensor:
        x = self.letters(ids) + self.places(start + np.arange(LENGTH))
        return self.output(self.attention(x))


class TurningReader(Module):
    """Has no table of places. Its heads are one group, and turn their queries and keys."""

    def __init__(self) -> None:
        rng = np.random.default_rng(0)
        self.letters = Embedding(LETTERS, WIDTH, rng)
        self.attention = GroupedAttention(WIDTH, HEADS, 1, SIZE, rng)
        self.output = Linear(WIDTH, LETTERS, rng)

    def forward(self, ids: Array, start: int = 0) -> Tensor:
        angles = rotary_angles(start + np.arange(LENGTH), SIZE, BASE)
        return self.output(self.attention(self.letters(ids), angles, causal_mask(LENGTH)))


def trained(reader: Module) -> Module:
    """The reader, after training on random texts that all start at place 0."""
    rng = np.random.default_rng(1)
    ids = rng.integers(LETTERS, size=(2400, LENGTH))
    fit(reader.double(), _loss, Adam(reader.parameters(), 0.02), ids, ids, 1, 16, rng)
    return reader


def share_right(reader: Module, start: int) -> float:
    """How often it names the right letter, in fresh texts that start at this place."""
    ids = np.random.default_rng(2).integers(LETTERS, size=(300, LENGTH))
    return float(np.mean(reader(ids, start).data[:, 2:].argmax(-1) == ids[:, :-2]))


def _loss(logits: Tensor, ids: Array) -> Tensor:
    return cross_entropy(logits[:, 2:].reshape(-1, LETTERS), ids[:, :-2].ravel())
