"""Fit a line and a small network to a table, and keep whichever does better on rows set aside."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ember.arrays import Array
from ember.binary import binary_cross_entropy
from ember.losses import cross_entropy, mse_loss
from ember.module import Module
from ember.nn import Linear, ReLU, Sequential
from ember.optim import AdamW
from ember.pretraining import learning_rate
from ember.tensor import Tensor, no_grad
from ember.training import fit
from ember_cli.kit.milestone import Run

ROUNDS = 50
FEWEST_IN_A_ROUND, MOST_IN_A_ROUND = 1_000, 25_000
MOST_AT_ONCE = 10_000
Examples = tuple[Array, Array]


@dataclass
class Fitted:
    name: str
    model: Module
    loss: float = math.inf
    """The lowest so far on the validation rows, which the knobs in `state` gave."""
    state: dict[str, Array] | None = None

    def outputs(self, inputs: Array) -> Array:
        parts = np.array_split(inputs, math.ceil(len(inputs) / MOST_AT_ONCE))
        with no_grad():
            return np.concatenate([self.model(Tensor(part)).data for part in parts])


def loss_of(classes: int):
    """The loss for that many classes. With none, the target is a number."""
    if classes > 2:
        return cross_entropy
    if classes == 2:
        return lambda logits, targets: binary_cross_entropy(logits.reshape(-1), targets)
    return lambda preds, targets: mse_loss(preds.reshape(-1), targets)


def best_model(
    run: Run, training: Examples, validation: Examples, classes: int, rng: Generator
) -> Fitted:
    ins, hidden, outs = training[0].shape[1], run.options["hidden"], classes if classes > 2 else 1
    layers = [Linear(ins, hidden, rng), ReLU(), Linear(hidden, hidden, rng), ReLU()]
    rivals = [
        Fitted("a linear model", Linear(ins, outs, rng)),
        Fitted("a network", Sequential(*layers, Linear(hidden, outs, rng))),
    ]
    rates = 5 * run.options["rate"], run.options["rate"]
    rounds = [
        _rounds(rival, rate, training, validation, loss_of(classes), rng)
        for rival, rate in zip(rivals, rates)
    ]
    for _ in run.steps(ROUNDS):
        run.loss(min(next(each) for each in rounds))
    best = min(rivals, key=lambda rival: rival.loss)
    best.model.load_state_dict(best.state)
    return best


def _rounds(
    fitted: Fitted, peak: float, training: Examples, validation: Examples, loss, rng: Generator
) -> Iterator[float]:
    """Train for one round each time that it is asked, and yield the training loss."""
    (inputs, targets), model = training, fitted.model
    count = min(max(len(inputs), FEWEST_IN_A_ROUND), MOST_IN_A_ROUND)
    batch_size = min(max(count // 100, 64), 256)
    optimizer = AdamW(model.parameters(), weight_decay=0.05)
    fitted.state = model.state_dict()
    for number in range(ROUNDS):
        optimizer.lr = learning_rate(number, ROUNDS, 0, peak)
        rows = np.resize(rng.permutation(len(inputs)), count)
        (seen,) = fit(
            model, loss, optimizer, Tensor(inputs[rows]), targets[rows], 1, batch_size, rng
        )
        unseen = loss(Tensor(fitted.outputs(validation[0])), validation[1]).item()
        if unseen < fitted.loss:
            fitted.loss, fitted.state = unseen, model.state_dict()
        yield seen
