"""Watch a network bend its boundary between two moons, one training step after another."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ember.basics import pick, standardize_rows
from ember.neurons import MLP, train_step
from ember_cli.kit.play import TICK, Frame
from exercises.support.boundary import moons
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
from exercises.support.sketch import Sketch, edge

SCENES = ["boundary"]
GAPS = ["L16.MLP.zero_grad", "L16.batch_loss", "L16.train_step"]
NEURON_COUNTS = [1, 2, 3, 4, 6, 8, 12]
RATES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
POINTS, BATCH_SIZE, STEPS_PER_TICK = 100, 5, 3
BLOWN_UP = 1e6
VIEW = (-2.3, 2.3)
ROOMY_WIDTH, ROOMY_HEIGHT = 64, 14
Numbers = NDArray[np.floating]

RAW_ROWS, LABELS = moons(POINTS, Random(0))
ROWS = standardize_rows(RAW_ROWS, RAW_ROWS)


def frame(
    scene: str | None, state: State | None, key: str, width: int, height: int, own: Sequence[str]
) -> Frame:
    state = press(state or begin(neurons=6, rate=0.1, seed=0), key)
    keys = {
        "←→": "neurons",
        "↑↓": "learning rate",
        "space": "go on" if state["paused"] else "pause",
        "r": "restart",
    }
    rows = status(state, width, height, own)
    rows += draw(state["knobs"], width, height - len(rows))
    return Frame(state, fit(rows, width, height), keys, moving=is_running(state))


def begin(neurons: int, rate: float, seed: int) -> State:
    knobs = [knob.data for knob in MLP([2, neurons, 1], Random(seed)).parameters()]
    settings = {"neurons": neurons, "rate": rate, "seed": seed}
    return settings | {"knobs": knobs, "step": 0, "paused": False}


def press(state: State, key: str) -> State:
    """Training goes on from where it was at a new rate, unless there is nothing left to save."""
    neurons = int(turned(state["neurons"], NEURON_COUNTS, ACROSS.get(key, 0)))
    rate = turned(state["rate"], RATES, UPWARDS.get(key, 0))
    if key == "r":
        return begin(neurons, rate, state["seed"] + 1)
    if neurons != state["neurons"] or (rate != state["rate"] and has_blown_up(state["knobs"])):
        return begin(neurons, rate, state["seed"]) | {"paused": state["paused"]}
    if key == " ":
        return state | {"paused": not state["paused"]}
    if key == TICK and is_running(state):
        return train(state)
    return state | {"rate": rate}


def has_blown_up(knobs: list[float]) -> bool:
    return not all(abs(knob) < BLOWN_UP for knob in knobs)


def is_running(state: State) -> bool:
    return not state["paused"] and not has_blown_up(state["knobs"])


def train(state: State) -> State:
    step, knobs = state["step"], state["knobs"]
    rng = Random(f"{state['seed']} {step}")
    model = MLP([2, state["neurons"], 1], rng)
    for parameter, knob in zip(model.parameters(), knobs):
        parameter.data = knob
    while step < state["step"] + STEPS_PER_TICK and not has_blown_up(knobs):
        rows, labels = pick(ROWS, LABELS, rng.sample(range(POINTS), BATCH_SIZE))
        train_step(model, rows, labels, state["rate"])
        step, knobs = step + 1, [parameter.data for parameter in model.parameters()]
    return state | {"step": step, "knobs": knobs}


def answers(knobs: list[float], across: Numbers, up: Numbers) -> Numbers:
    """What the network says at many places at once. Values are too slow to fill a picture."""
    neurons = len(knobs) // 4
    hidden, (*weights, bias) = knobs[: 3 * neurons], knobs[3 * neurons :]
    total = np.full_like(across + up, bias)
    for place, weight in enumerate(weights):
        across_weight, up_weight, own_bias = hidden[3 * place : 3 * place + 3]
        total += weight * np.tanh(across_weight * across + own_bias + up_weight * up)
    return total


def scores(knobs: list[float]) -> tuple[float, float]:
    """The loss over all the points, and the share of them that are on the right side."""
    said = answers(knobs, *np.array(ROWS).T)
    return float(np.mean((said - LABELS) ** 2)), float(np.mean(said * LABELS > 0))


def status(state: State, width: int, height: int, own: Sequence[str]) -> list[str]:
    neurons, rate, step = state["neurons"], state["rate"], state["step"]
    loss, right = scores(state["knobs"])
    spelt = f"{loss:.3f}" if loss < 100 else f"{loss:.0e}"
    paused = "paused" if state["paused"] else ""
    settings = first_that_fits(
        width,
        f"hidden neurons {neurons}   learning rate {rate:g}   step {step}   {paused}",
        f"neurons {neurons} rate {rate:g}",
    )
    is_roomy = width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT
    if has_blown_up(state["knobs"]):
        reading = first_that_fits(
            width,
            "The knobs blew up: each step overshot. Press ↓ for a lower rate.",
            "Blew up. Press ↓.",
        )
    elif is_roomy:
        reading = f"loss {spelt:<6} {bar(loss, 16)}   right {right:4.0%} {bar(right, 16)}"
    else:
        reading = f"loss {spelt} right {right:.0%}"
    rows = [settings, reading, credit(GAPS, own, width)]
    if is_roomy:
        rows.append("● is +1 and o is -1. Where it is dotted, the network says +1.")
    return rows


def draw(knobs: list[float], width: int, height: int) -> list[str]:
    sketch = Sketch(width, height, VIEW, VIEW)
    if not has_blown_up(knobs):
        positive = answers(knobs, *sketch.places()) > 0
        for lattice in np.s_[1::8, ::8], np.s_[5::8, 4::8]:
            sketch.dots[lattice] = positive[lattice]
        sketch.dots |= edge(positive)
    for (across, up), label in zip(ROWS, LABELS):
        sketch.write((across, up), "●" if label > 0 else "o")
    return sketch.rows()
