"""Small tasks on which attention trains in a moment, for the cells of lessons 36 to 38."""

import numpy as np
from numpy.random import Generator

from ember.arrays import Array
from ember.attention import (
    MultiheadAttention,
    merge_heads,
    scaled_dot_product_attention,
    split_heads,
)
from ember.losses import cross_entropy, mse_loss
from ember.optim import Adam
from ember.tensor import Tensor
from ember.training import fit
from ember.transformer import GPT
from ember_cli.kit.draw import heatmap

WORDS = ("cats", "once", "here", "chased")
LETTERS = 4
LENGTH = 8


def pet_picture(title: str, weights: Tensor) -> str:
    """How much each pet's query looks at each child's key."""
    pets, children = ["dog", "fish", "newt"], ["Ann", "Bob", "Cat"]
    return f"     {title}\n" + heatmap(weights.data, pets, children, span=(0, 1), cell=5)


def sentences(count: int, rng: Generator) -> tuple[list[list[str]], Tensor, Array]:
    """Sentences that end in "chased": their words, their numbers, and what "chased" should gather.

    A word is eight numbers: four that say which word it is, two of who and two of when.
    """
    openings = rng.permuted(np.tile(np.arange(3), (count, 1)), axis=1)
    ids = np.column_stack([openings, np.full(count, 3)])
    facts = rng.standard_normal((count, 4, 4))
    wanted = np.column_stack([facts[ids == 0][:, :2], facts[ids == 1][:, 2:]])
    words = [[WORDS[word] for word in row] for row in ids]
    return words, Tensor(np.concatenate([np.eye(4)[ids], facts], axis=-1)), wanted


def train_chaser(layer: MultiheadAttention, rng: Generator) -> float:
    """Teach a layer of width 8 the who of "cats" and the when of "once". Returns a test loss."""

    def loss(results: Tensor, wanted: Array) -> Tensor:
        return mse_loss(results[:, -1, :4], wanted)

    _, x, wanted = sentences(9600, rng)
    fit(layer.double(), loss, Adam(layer.parameters(), 0.02), x, wanted, 1, 32, rng)
    _, x, wanted = sentences(500, rng)
    return loss(layer(x), wanted).item()


def letter_gpt(layers: int = 1, places: bool = True) -> GPT:
    """A GPT with one head, for 8 letters of 4 kinds. Without places, their rows stay at 0."""
    model = GPT(LETTERS, LENGTH, 16, 1, layers, np.random.default_rng(0)).double()
    if not places:
        vars(model.position_embedding)["weight"] = Tensor(np.zeros((LENGTH, 16)))
    return model


def train_to_name(model: GPT, offset: int) -> float:
    """Teach it to name the letter `offset` places on, in random texts. Returns a test loss."""
    places = np.array([place for place in range(LENGTH) if 0 <= place + offset < LENGTH])

    def loss(logits: Tensor, ids: Array) -> Tensor:
        targets = ids[:, places + offset]
        return cross_entropy(logits[:, places].reshape(-1, LETTERS), targets.ravel())

    rng = np.random.default_rng(1)
    seen, unseen = (rng.integers(LETTERS, size=(count, LENGTH)) for count in (2400, 300))
    fit(model, loss, Adam(model.parameters(), 0.01), seen, seen, 1, 16, rng)
    return loss(model(unseen), unseen).item()


def first_attention(model: GPT, ids: Array) -> tuple[MultiheadAttention, Tensor]:
    """The attention layer of a GPT's first block, and what it reads for a batch of texts."""
    block = model.blocks.layers[0]
    x = model.token_embedding(ids) + model.position_embedding(np.arange(ids.shape[1]))
    return block.attention, block.attention_norm(x)


class Unmasked(MultiheadAttention):
    def forward(self, x: Tensor) -> Tensor:
        parts = (split_heads(layer(x), self.heads) for layer in (self.query, self.key, self.value))
        return self.output(merge_heads(scaled_dot_product_attention(*parts)))


def unmasked_gpt() -> GPT:
    """A `letter_gpt` whose attention has no mask."""
    model = letter_gpt()
    model.blocks.layers[0].attention = Unmasked(16, 1, np.random.default_rng(2)).double()
    return model
