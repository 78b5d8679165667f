"""Fit a noisy wave, and measure the fit on fresh points."""

import numpy as np

from ember.losses import mse_loss
from ember.nn import Tanh
from ember.optim import SGD
from ember.tensor import Tensor
from ember_cli.kit.milestone import Outcome, Run
from exercises.support.blowing_up import refusing_a_blow_up
from exercises.support.stepping import batch_for_each_step, fit_batch, network
from exercises.support.wave import GRID, NOISE, draw_wave, noisy_wave


@refusing_a_blow_up()
def train(run: Run) -> Outcome:
    rng = np.random.default_rng(run.seed)
    x, y = noisy_wave(500, rng)
    model = network(run, 1, 1, Tanh, rng)
    rate, epochs = run.options["rate"], run.options["epochs"]
    optimizer = SGD(model.parameters(), rate)
    for epoch, batch in batch_for_each_step(run, Tensor(x), Tensor(y), rng):
        optimizer.lr = rate * (1 - epoch / epochs)  # Ever smaller steps let the curve settle.
        run.loss(fit_batch(model, mse_loss, optimizer, batch))

    test_x, test_y = noisy_wave(2000, rng)
    errors = test_y - model(Tensor(test_x)).data
    picture = draw_wave(test_x[:40], test_y[:40], model(Tensor(GRID)).data)
    return Outcome(
        value=float(np.mean(errors**2)),
        target=1.5 * NOISE**2,
        picture="Your network's curve, and 40 points that it never saw\n" + picture,
    )
