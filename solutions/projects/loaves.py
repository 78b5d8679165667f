"""The project of Part II: teach a model of your own design how high a loaf will rise."""

from collections.abc import Callable, Sequence
from random import Random

from ..basics import Row, mean_and_spread, minibatches, standardize, standardize_rows
from ..neurons import MLP, train_step
from ..value import Value


def learn_loaves(
    rows: Sequence[Row], heights: Sequence[float], rng: Random
) -> Callable[[Row], float]:
    """Learn from a baker's notebook. Return a function that predicts the height of a new loaf.

    Your function is tried on 200 loaves that are not in the notebook. Its
    mean absolute error on them must be at most 8 mm. Learning and
    predicting may take 10 seconds in all.

    Use any model, loss and loop. You may import more of your library
    inside the gap, as in `from ember.neurons import batch_loss`.

    Args:
        rows: 80 loaves, each a list such as [21.5, 140.0]: the degrees in
            the room (18 to 30), and the minutes that the dough was left to
            rise (40 to 200).
        heights: The height of each loaf, in mm.
        rng: The only source of chance here.

    Returns:
        A function that takes one such row, and returns a height in mm as a
        plain number.
    """
    # --- gap L16.learn_loaves ---
    mean, spread = mean_and_spread(heights)
    inputs, targets = standardize_rows(rows, rows), standardize(heights, mean, spread)
    model = MLP([2, 4, 1], rng, Value.tanh)
    for rate in [0.1] * 25 + [0.02] * 5:
        for batch_rows, batch_targets in minibatches(inputs, targets, 2, rng):
            train_step(model, batch_rows, batch_targets, rate)

    def predict(row: Row) -> float:
        scaled_row = standardize_rows([row], rows)[0]
        return mean + spread * model.forward(scaled_row)[0].data

    return predict
    # --- end ---
