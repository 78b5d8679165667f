"""The project of Part IV: a training run that goes wrong, and the same run mended. Lesson 32."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from .. import optim, training
from ..arrays import Array
from ..layers import Dropout
from ..losses import cross_entropy
from ..nn import Linear, ReLU, Sequential
from ..tensor import Tensor, no_grad

Predictor = Callable[[Array], Array]  # From a table of readings to a table of scores.
Watcher = Callable[[float, Array], None]  # Is shown one step's loss, and its batch's states.


def first_attempt(readings: Array, states: Array, rng: Generator, watch: Watcher) -> Predictor:
    """Train a network to tell a pump's state from its readings. It runs, and scores badly."""
    model = Sequential(
        Linear(6, 16, rng),
        ReLU(),
        Dropout(0.5, rng),
        Linear(16, 16, rng),
        ReLU(),
        Dropout(0.5, rng),
        Linear(16, 4, rng),
    )
    optimizer = optim.Adam(model.parameters(), lr=0.01)
    for _ in range(6):
        order = np.arange(len(readings))
        for start in range(0, len(order), 24):
            rows = order[start : start + 24]
            loss = cross_entropy(model(Tensor(readings[rows])), states[rows])
            loss.backward()
            optimizer.step()
            watch(loss.item(), states[rows])

    def predict(new_readings: Array) -> Array:
        with no_grad():
            return model(Tensor(new_readings)).data

    return predict


def mended_run(readings: Array, states: Array, rng: Generator, watch: Watcher) -> Predictor:
    """Train a model that tells the state of at least 94% of pumps that it has never seen.

    You may copy `first_attempt` and mend it, or start afresh. You have 10
    seconds.

    Args:
        readings: A float32 array of shape (2400, 6). Each row is one
            pump's turns a minute, litres a minute, pressure in kPa, power
            in watts, temperature in degrees, and shaking.
        states: Each pump's state, of shape (2400,): 0 sound, 1 blocked, 2
            leaking or 3 worn.
        rng: The source of all the chance that you use.
        watch: Call it at each step, if you like, and the checks print what
            it was shown.

    Returns:
        A function that takes readings in the same units, of shape (n, 6),
        and returns an array of finite scores, of shape (n, 4). A row's
        highest score is its guess. n may be as low as 1.
    """
    # --- gap L32.mended_run ---
    mean, spread = readings.mean(axis=0), readings.std(axis=0)
    inputs = Tensor((readings - mean) / spread)
    model = Sequential(
        Linear(6, 16, rng),
        ReLU(),
        Dropout(0.5, rng),
        Linear(16, 16, rng),
        ReLU(),
        Dropout(0.5, rng),
        Linear(16, 4, rng),
    )
    optimizer = optim.Adam(model.parameters(), lr=0.01)
    for _ in range(6):
        for batch_inputs, batch_states in training.batches(inputs, states, 24, rng):
            targets = np.asarray(batch_states)
            loss = cross_entropy(model(batch_inputs), targets)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            watch(loss.item(), targets)
    model.eval()

    def predict(new_readings: Array) -> Array:
        with no_grad():
            return model(Tensor((new_readings - mean) / spread)).data

    return predict
    # --- end ---
