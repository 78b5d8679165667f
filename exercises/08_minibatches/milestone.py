"""Weigh penguins with the student's SGD, and compare it with the exact best weights."""

from random import Random

import numpy as np

from ember.basics import Examples, mse, pick, predict_linear, sgd, standardize_rows
from ember_cli.kit.draw import plot
from ember_cli.kit.milestone import Outcome, Run
from exercises.support.blowing_up import refusing_a_blow_up, steady
from exercises.support.data import penguins

LAST_SHARE = 0.96**120
"""How much of the rate is left at the end."""
ALLOWANCE = 1.02


def split() -> tuple[Examples, Examples]:
    """Hold out every fifth penguin: the same ones on any seed, so no tuning has seen them."""
    rows, grams = penguins()
    kept = [place for place in range(len(rows)) if place % 5]
    rows = standardize_rows(rows, [rows[place] for place in kept])
    return pick(rows, grams, kept), pick(rows, grams, range(0, len(rows), 5))


def least_squares(rows: list, ys: list[float]) -> tuple[list[float], float]:
    """The weights and bias with the lowest MSE on these examples, found by algebra."""
    *weights, bias = np.linalg.lstsq([[*row, 1.0] for row in rows], ys)[0].tolist()
    return weights, bias


def predict(rows: list, knobs: tuple[list[float], float]) -> list[float]:
    return [predict_linear(row, *knobs) for row in rows]


@refusing_a_blow_up()
def train(run: Run) -> Outcome:
    (rows, grams), (test_rows, test_grams) = split()
    rng = Random(run.seed)
    knobs = [0.0, 0.0, 0.0], 0.0
    epochs = run.options["epochs"]
    for epoch in run.steps(epochs):
        rate = run.options["rate"] * LAST_SHARE ** (epoch / epochs)
        knobs = sgd(rows, grams, knobs, rate, 1, run.options["batch-size"], rng)
        run.loss(steady(mse(grams, predict(rows, knobs))))

    preds = predict(test_rows, knobs)
    exact = mse(test_grams, predict(test_rows, least_squares(rows, grams)))
    span = (2500, 6500)
    picture = plot(
        zip(test_grams, preds),
        [zip(span, span)],
        x=span,
        y=span,
        x_label="true mass, g (the line is a perfect guess)",
        y_label="predicted",
        height=11,
    )
    return Outcome(value=mse(test_grams, preds), target=ALLOWANCE * exact, picture=picture)
