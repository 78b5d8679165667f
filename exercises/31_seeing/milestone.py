"""Train a convolutional network on the digits, and show what its first filters look for."""

import numpy as np

from ember.losses import cross_entropy
from ember.metrics import accuracy
from ember.optim import AdamW
from ember.training import fit
from ember.vision import conv_net
from ember_cli.kit.draw import beside, heatmap
from ember_cli.kit.milestone import Outcome, Run
from exercises.support.digits import draw_digit, split
from exercises.support.pictures import as_pictures


def train(run: Run) -> Outcome:
    rng = np.random.default_rng(run.seed)
    train_x, train_y, test_x, test_y = split()
    rate, epochs = run.options["rate"], run.options["epochs"]
    model = conv_net(side=8, filters=run.options["filters"], classes=10, rng=rng)
    optimizer = AdamW(model.parameters(), rate, weight_decay=0.05)
    pictures = as_pictures(train_x)
    for epoch in run.steps(epochs):
        optimizer.lr = rate * (1 - epoch / epochs)  # Smaller steps at the end let it settle.
        [loss] = fit(model, cross_entropy, optimizer, pictures, train_y, 1, 32, rng)
        run.loss(loss)

    value = accuracy(model.eval()(as_pictures(test_x)).data, test_y)
    shown = rng.integers(len(test_y))
    return Outcome(value, 0.97, draw_filters(model, test_x[shown], test_y[shown]))


def draw_filters(model, pixels, digit):
    """A digit, beside the three filters most like edge finders, and their maps of it."""
    first, picture = model.layers[0], as_pictures(pixels)
    filters, maps = first.weight.data[:, 0], first(picture).relu().data[0]
    guess = model(picture).data.argmax()
    key = " In each filter,\n solid wants ink,\n and blank paper.\n"
    columns = [f"{key}\n {digit}, read as {guess}\n{draw_digit(pixels)}"]
    down, across = filters[:, 2] - filters[:, 0], filters[:, :, 2] - filters[:, :, 0]
    contrast = np.hypot(down.sum(axis=1), across.sum(axis=1))
    for number in np.argsort(-contrast)[:3]:
        weights = heatmap(filters[number])
        matches = heatmap(maps[number], span=(0, maps[number].max() or 1))
        columns.append(f" filter {number}\n{weights}\n where it matches\n{matches}")
    return beside(*columns, gap=0)
