"""Teach a feed-forward layer of width 2 to multiply its two inputs: lesson 44."""

import numpy as np
from numpy.random import Generator

from ember.losses import mse_loss
from ember.module import Module
from ember.optim import Adam
from ember.tensor import Tensor
from ember.training import fit

EXAMPLES = 200
QUESTIONS = [(1, 1), (2, -1), (3, 4), (10, 10)]


def learn_to_multiply(layer: Module, rng: Generator) -> None:
    """Train on pairs from -2 to 2. The product is the target of both outputs."""
    pairs = rng.uniform(-2, 2, (EXAMPLES, 2)).astype(np.float32)
    products = pairs * pairs[:, ::-1]
    fit(layer, mse_loss, Adam(layer.parameters(), 0.03), pairs, products, 300, EXAMPLES, rng)


def examine(layer: Module) -> str:
    """The layer's number of knobs, and its first output for a few pairs."""
    answers = layer(Tensor(QUESTIONS)).data[:, 0]
    rows = [f"{sum(knob.data.size for knob in layer.parameters())} knobs"]
    for (a, b), answer in zip(QUESTIONS, answers):
        rows.append(f"{a:2} * {b:2} is {a * b:3}, and it says {answer:3.0f}")
    return "\n".join(rows)
