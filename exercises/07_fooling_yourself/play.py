"""Give a curve more freedom, and watch it do better on eight penguins and worse on the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ember.basics import mse, predict_linear, ridge_gradient
from ember_cli.kit.draw import beside
from ember_cli.kit.play import Frame
from exercises.support.overfitting import TRAINING, VALIDATION, curve_rows
from exercises.support.scenes import (
    ACROSS,
    UPWARDS,
    State,
    bar,
    credit,
    first_that_fits,
    fit,
    turned,
)
from exercises.support.sketch import Sketch

SCENES = ["overfit"]
GAPS = ["L07.polynomial_features", "L07.ridge_gradient"]
KEYS = {"←→": "degree", "↑↓": "ridge penalty"}
DEGREES = range(1, 10)
PENALTIES = [0, 0.001, 0.01, 0.03, 0.1, 0.3, 1]  # Much higher, and descent at this rate blows up.
RATE, STEPS = 0.25, 5000
FLIPPER_RANGE, MASS_RANGE = (170, 232), (1, 7)
FULL_BAR = 2.5
TABLE_WIDTH = 29
ROOMY_WIDTH, ROOMY_HEIGHT = 64, 16
Rows = list[list[float]]


class Curve(NamedTuple):
    weights: list[float]
    bias: float

    def predict(self, rows: Rows) -> list[float]:
        """The rows may hold more powers than this curve has weights for."""
        return [predict_linear(row[: len(self.weights)], self.weights, self.bias) for row in rows]


class Errors(NamedTuple):
    training: float
    held_out: float


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    state = state or {"degree": 1, "penalty": 0}
    degree = int(turned(state["degree"], DEGREES, ACROSS.get(key, 0)))
    penalty = turned(state["penalty"], PENALTIES, UPWARDS.get(key, 0))
    curves, errors = fit_every_degree(penalty)
    training, held_out = errors[degree]
    settings = f"degree {degree}   penalty {penalty:g}"
    scores = f"MSE: training {training:.2f}   held out {held_out:.2f}"
    if width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT:
        plot = with_axes(draw_curve(curves[degree], width - TABLE_WIDTH - 5, height - 6))
        rows = [
            f"{settings:<25} {scores}",
            credit(GAPS, own, width),
            "",
            *beside("\n".join(plot), "\n".join(draw_errors(errors, degree)), gap=2).split("\n"),
        ]
    else:
        rows = [
            first_that_fits(width, settings, f"degree {degree} ridge {penalty:g}"),
            first_that_fits(width, scores, f"seen {training:.2f} new {held_out:.2f}"),
            credit(GAPS, own, width),
            *draw_curve(curves[degree], width, height - 3),
        ]
    return Frame({"degree": degree, "penalty": penalty}, fit(rows, width, height), KEYS)


def fit_every_degree(penalty: float) -> tuple[dict[int, Curve], dict[int, Errors]]:
    seen, unseen = (curve_rows(birds[0], DEGREES[-1]) for birds in (TRAINING, VALIDATION))
    curves = {degree: descend([row[:degree] for row in seen], penalty) for degree in DEGREES}
    errors = {
        degree: Errors(
            mse(TRAINING[1], curve.predict(seen)), mse(VALIDATION[1], curve.predict(unseen))
        )
        for degree, curve in curves.items()
    }
    return curves, errors


def descend(rows: Rows, penalty: float) -> Curve:
    """The curve that `fit_linear` would reach with `ridge_gradient`, without the wait.

    Each slope is a linear function of the knobs, so a few gradients tell all the others. A step is
    then a product with one matrix, and many steps are a power of that matrix.
    """

    def slopes(knobs: list[float]) -> list[float]:
        weight_slopes, bias_slope = ridge_gradient(
            rows, TRAINING[1], knobs[:-1], knobs[-1], penalty
        )
        return [*weight_slopes, bias_slope]

    count = len(rows[0]) + 1
    at_zero = np.array(slopes([0.0] * count))
    per_knob = np.array([slopes(knobs) for knobs in np.eye(count).tolist()]) - at_zero
    step = np.eye(count + 1)  # It acts on the knobs followed by a 1.
    step[:-1] -= RATE * np.column_stack([per_knob.T, at_zero])
    *weights, bias = np.linalg.matrix_power(step, STEPS)[:-1, -1].tolist()
    return Curve(weights, bias)


def draw_curve(curve: Curve, width: int, height: int) -> list[str]:
    sketch = Sketch(width, height, FLIPPER_RANGE, MASS_RANGE)
    flippers = np.linspace(*FLIPPER_RANGE, 125).tolist()
    sketch.line(zip(flippers, curve.predict(curve_rows(flippers, len(curve.weights)))))
    for bird in zip(*VALIDATION):
        sketch.write(bird, "·", behind=True)
    for bird in zip(*TRAINING):
        sketch.write(bird, "●")
    return sketch.rows()


def with_axes(rows: list[str]) -> list[str]:
    width, (left, right), (low, high) = len(rows[0]), FLIPPER_RANGE, MASS_RANGE
    ticks = {0: f"{high:2}┤", len(rows) - 1: f"{low:2}┤"}
    return [
        f"kg  ● {len(TRAINING[0])} training   · {len(VALIDATION[0])} held out",
        *(ticks.get(place, "  │") + row for place, row in enumerate(rows)),
        "  └" + "─" * width,
        f"   {left}{'flipper, mm'.center(width - 6)}{right}",
    ]


def draw_errors(errors: dict[int, Errors], chosen: int) -> list[str]:
    best = min(errors, key=lambda degree: errors[degree].held_out)
    table = [
        f"{'●' if degree == chosen else ' '} {degree} {training:7.2f} {held_out:6.2f} "
        + bar(held_out / FULL_BAR, TABLE_WIDTH - 19)
        for degree, (training, held_out) in errors.items()
    ]
    return [
        "MSE for each degree",
        "   training  held out",
        *table,
        "",
        f"Best held out: degree {best}",
    ]
