"""Training with `fit` one batch at a time, so that a milestone's progress bar counts its steps."""

import math

import numpy as np

from ember.nn import Linear, Sequential
from ember.training import batches, fit
from exercises.support.blowing_up import steady

SPARE = np.random.default_rng(0)
"""Shuffles the rows within a batch, whose order changes nothing but rounding."""


def network(run, inputs, outputs, bend, rng):
    """One with the hidden layers that the run's options ask for."""
    layers = []
    for _ in range(run.options["layers"]):
        layers += [Linear(inputs, run.options["width"], rng), bend()]
        inputs = run.options["width"]
    return Sequential(*layers, Linear(inputs, outputs, rng))


def batch_for_each_step(run, inputs, targets, rng):
    """The epoch and the batch of each step in turn. It ends early when the run is stopped."""
    epochs, batch_size = run.options["epochs"], run.options["batch-size"]
    per_epoch = math.ceil(len(inputs) / batch_size)
    for step in run.steps(epochs * per_epoch):
        epoch, place = divmod(step, per_epoch)
        if place == 0:
            dealt = batches(inputs, targets, batch_size, rng)
        yield epoch, dealt[place]


def fit_batch(model, loss_function, optimizer, batch):
    """Take one step on one batch, and return the loss that it had."""
    inputs, targets = batch
    (loss,) = fit(model, loss_function, optimizer, inputs, targets, 1, len(inputs), SPARE)
    return steady(loss)
