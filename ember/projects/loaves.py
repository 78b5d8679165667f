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
    raise NotImplementedError("Learn from the notebook, and return a function that predicts a loaf's height.")
    # --- end ---
