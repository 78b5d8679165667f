from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from ember import basics
from ember.basics import sgd
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.plain_inputs import any_unit, examples, number, sequence

ROWS, YS = [[1, 0], [0, 2], [1, 1]], [4, 2, 6]


def picked(rows, ys, batch):
    return [rows[n] for n in batch], [ys[n] for n in batch]


@contextmanager
def batched_as(epochs):
    # The batches of each epoch are fixed, as lists of places, so that the answer is too.
    requests = []

    def fixed_batches(rows, ys, batch_size, rng):
        batches = epochs[len(requests) % len(epochs)]
        requests.append((batch_size, rng))
        return [picked(rows, ys, batch) for batch in batches]

    with patch.object(basics, "minibatches", fixed_batches):
        yield requests


def train_on(epochs, rng):
    with batched_as(epochs) as requests:
        knobs = call(sgd, ROWS, YS, ([0.0, 0.0], 0.0), 0.5, len(epochs), 2, rng).result()
    return knobs, requests


def test_one_step():
    """One row [1, 2] with target 5, at rate 0.1, gives [0.5, 1] and 0.5."""
    call(sgd, [[1, 2]], [5], ([0.0, 0.0], 0.0), 0.1, 1, 1, Random(1)).gives(([0.5, 1], 0.5))


def test_start():
    """Training goes on from start, and leaves start as it was."""
    start = ([0.5, 1.0], 0.5)
    call(sgd, [[1, 2]], [5], start, 0.1, 1, 1, Random(1)).gives(([0.7, 1.4], 0.7))
    expect("start, after the call (the caller still needs it as it was)", start, ([0.5, 1], 0.5))


def test_each_batch():
    """Each batch gets its own step, on its own rows."""
    knobs, _ = train_on([[[0, 1], [2]]], Random(1))
    what = f"One epoch at rate 0.5 from zeros, on rows {ROWS} and\ntargets {YS}"
    expect(f"{what}, batched as the first two and then the last", knobs, ([2.25, 2.25], 2.75))


def test_fresh_batches():
    """Each epoch calls minibatches once, with the given size and rng."""
    rng = Random(1)
    _, requests = train_on([[[0, 1], [2]]] * 3, rng)
    expect("The number of calls to minibatches in 3 epochs", len(requests), 3)
    require(requests == [(2, rng)] * 3, "minibatches did not get the batch_size and rng given.")


def test_two_epochs():
    """The second epoch carries on where the first one stopped."""
    knobs, _ = train_on([[[0, 1], [2]], [[2, 0], [1]]], Random(1))
    what = f"Two epochs at rate 0.5 from zeros, on rows {ROWS} and\ntargets {YS}"
    batches = "batched by place as [0, 1], [2] and then [2, 0], [1]"
    expect(f"{what}, {batches}", knobs, ([1.6875, -2.125], 0.15625))


def by_hand(gradient, rows, ys, start, rate, epochs):
    weights, bias = start
    for batches in epochs:
        for batch in batches:
            slopes, bias_slope = gradient(*picked(rows, ys, batch), weights, bias)
            weights = [weight - rate * slope for weight, slope in zip(weights, slopes)]
            bias -= rate * bias_slope
    return weights, bias


@generated(cases=24)
def test_generated(draw):
    """It is right on many more rows, starts and batches."""
    count, features, unit = draw.count(1, 5), draw.count(1, 3), any_unit(draw)
    rows, ys = examples(draw, count, features, unit)
    weights, bias = list(sequence(draw, features, unit)), number(draw, unit)
    if draw.chance(0.3):  # The start already fits the first example, whose slopes are then 0.
        ys = [sum(x * w for x, w in zip(rows[0], weights)) + bias, *ys[1:]]
    # At these rates no step blows up the rounding of the steps before it.
    rate, size = draw.choice([0.01, 0.005]), draw.count()
    orders = [draw.shuffled(range(count)) for _ in range(draw.count(1, 3))]
    epochs = [[order[n : n + size] for n in range(0, count, size)] for order in orders]

    start, rng = (list(weights), bias), Random(1)
    text = f"sgd({show(rows)}, {show(ys)}, {show(start)}, {rate}, {len(epochs)}, {size}, rng)"
    what = f"{text},\nwith each epoch batched by place as in {show(epochs)}"
    expected = by_hand(draw.reference(basics.linear_gradient), rows, ys, start, rate, epochs)
    with batched_as(epochs) as requests:
        knobs = call(sgd, rows, ys, start, rate, len(epochs), size, rng).result()
    expect(what, knobs, expected, tol=1e-9 * unit)
    expect(f"start, after {text}", start, (weights, bias), tol=0)
    require(
        requests == [(size, rng)] * len(epochs),
        f"{text}\nshould call minibatches once an epoch, with the batch_size and rng given.",
    )
