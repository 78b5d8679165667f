"""Made-up jam jars, a few of them cracked, for lesson 41."""

from collections.abc import Callable

import numpy as np

from ember.arrays import Array
from ember.nn import Linear
from ember.optim import Adam
from ember.tensor import Tensor
from ember.training import fit

COUNT = 5000
DULLER = 2.0
"""How many spreads duller a cracked jar rings, on average."""


def jars(seed: int, cracked: int = 50) -> tuple[Tensor, Array]:
    """How dull each jar rings, of shape (COUNT, 1), and a 1 for each jar that is cracked."""
    targets = (np.arange(COUNT) < cracked).astype(int)
    readings = np.random.default_rng(seed).normal(size=COUNT) + DULLER * targets
    return Tensor(readings[:, None]), targets


def trained(outputs: int, loss: Callable[..., Tensor]) -> Linear:
    """A linear layer with that many outputs, trained on the jars of seed 0."""
    rng = np.random.default_rng(0)
    model = Linear(1, outputs, rng)
    optimizer = Adam(model.parameters(), lr=0.5)
    fit(model, loss, optimizer, *jars(seed=0), 300, COUNT, rng)
    return model


def best_logits(readings: Array, cracked: int) -> Array:
    """The logits that training on ever more jars would end at, when so many are cracked."""
    return DULLER * (readings - DULLER / 2) + np.log(cracked / (COUNT - cracked))
