import math
from functools import cache
from numbers import Real
from random import Random
from statistics import fmean

from ember.projects.loaves import learn_loaves
from ember_cli.kit.checks import require
from ember_cli.kit.values import show
from exercises.support.bakery import bake, notebook

NEW_ROWS, NEW_HEIGHTS = bake(200, Random(61))
BASELINE, TARGET = 18, 8


@cache
def predictions():
    predict = learn_loaves(*notebook(), Random(0))
    require(
        callable(predict),
        f"learn_loaves returned {show(predict)}. Return a function that takes one row.",
    )
    preds = [predict(list(row)) for row in NEW_ROWS]
    for row, pred in zip(NEW_ROWS, preds):
        gave = f"Your function gave {show(pred)} for the row {row}."
        require(isinstance(pred, Real), f"{gave} A height is one plain number.")
        require(math.isfinite(pred), f"{gave} If the knobs blew up, try a smaller rate.")
    return preds


def mean_miss():
    return fmean(abs(height - pred) for height, pred in zip(NEW_HEIGHTS, predictions()))


def test_returns_a_function():
    """It returns a function from a row to a plain number."""
    predictions()


def test_beats_a_line():
    """It does better than a linear model."""
    miss = mean_miss()
    require(
        miss < BASELINE,
        f"Your model misses new loaves by {miss:.4g} mm on average, and has to get under "
        f"{BASELINE} mm to be clearly better than a line. Can it bend? Does its loss fall? Are its "
        "inputs and targets of a size that it can work with? Is its answer in mm?",
    )


def test_target():
    """It misses 200 new loaves by at most 8 mm on average."""
    miss = mean_miss()
    print(f"Mean absolute error on new loaves: {miss:.4g} mm. Target: at most {TARGET} mm.")
    require(
        miss <= TARGET,
        f"Your model misses new loaves by {miss:.4g} mm on average, and the target is {TARGET} mm. "
        "Are the heights that it trains on brought to a small scale, like its inputs? "
        "If the loss is still falling, take more steps: small batches make them cheap. If it jumps "
        "about, end with a smaller rate. If it has settled, give the model more bends.",
    )
