"""Teach a network of Values to tell two half-moons apart."""

from random import Random

from ember.basics import minibatches, standardize_rows
from ember.neurons import MLP, train_step
from ember_cli.kit.milestone import Outcome, Run
from exercises.support.blowing_up import refusing_a_blow_up, steady
from exercises.support.boundary import draw_boundary, moons

TRAINING_POINTS, TEST_POINTS, POINTS_DRAWN = 200, 400, 100
BATCH_SIZE = 5
TARGET = 0.95


@refusing_a_blow_up()
def train(run: Run) -> Outcome:
    rng = Random(run.seed)
    raw_rows, ys = moons(TRAINING_POINTS, rng)
    raw_test_rows, test_ys = moons(TEST_POINTS, rng)
    rows = standardize_rows(raw_rows, raw_rows)
    test_rows = standardize_rows(raw_test_rows, raw_rows)

    options, epochs = run.options, run.options["epochs"]
    hidden = [max(1, options["width"] // 2**layer) for layer in range(options["layers"])]
    model = MLP([2, *hidden, 1], rng)
    # Smaller steps in the last quarter let it settle.
    rates = [options["rate"] * (1 if epoch < 0.75 * epochs else 0.3) for epoch in range(epochs)]
    plan = [(batch, rate) for rate in rates for batch in minibatches(rows, ys, BATCH_SIZE, rng)]
    for step in run.steps(len(plan)):
        (batch_rows, batch_ys), rate = plan[step]
        run.loss(steady(train_step(model, batch_rows, batch_ys, rate)))

    def answer(row: list[float]) -> float:
        return model.forward(row)[0].data

    right = sum(answer(row) * y > 0 for row, y in zip(test_rows, test_ys))
    picture = draw_boundary(test_rows[:POINTS_DRAWN], test_ys[:POINTS_DRAWN], answer, width=72)
    caption = f"Your network's boundary, and {POINTS_DRAWN} of the {TEST_POINTS} new points"
    return Outcome(value=right / TEST_POINTS, target=TARGET, picture=f"{caption}\n{picture}")
