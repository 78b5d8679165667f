import math
from numbers import Real
from random import Random
from statistics import fmean

from ember.projects.museum import learn_electricity
from ember_cli.kit.checks import require
from ember_cli.kit.values import show
from exercises.support.museum import days, notes

NOTED = 150
TARGET = 2500
NEW_DAYS = days(200, seed=81)

_predictions = []


def predictions(folder):
    """What the student's model says for each new day. It is trained once for all the checks."""
    if not _predictions:
        path = folder / "museum.csv"
        path.write_text(notes(NOTED) + "\n", encoding="utf-8")
        predict = learn_electricity(str(path), Random(0))
        require(
            callable(predict),
            f"learn_electricity returned {show(predict)}, which is not a function.\n"
            "Return the name of a function that takes one row, with no brackets after it.",
        )
        _predictions.extend([predict(list(row)) for row, _ in NEW_DAYS])
    for (row, _), pred in zip(NEW_DAYS, _predictions):
        require(isinstance(pred, Real), f"For {row} your function gave {show(pred)}, not a number.")
    return [float(pred) for pred in _predictions]


def score(preds):
    errors = [kwh - pred for (_, kwh), pred in zip(NEW_DAYS, preds)]
    return sum(error * error for error in errors) / len(errors)  # ** raises on a huge error


def spelled(mse):
    return f"{mse:,.0f}" if mse < 1e9 else f"{mse:.1e}"


def test_a_function(tmp_path):
    """It returns a function that turns a day's row into a number."""
    predictions(tmp_path)


def test_baseline(tmp_path):
    """On new days, it beats always saying the mean."""
    yours = score(predictions(tmp_path))
    baseline = score([fmean(kwh for _, kwh in days(NOTED))] * len(NEW_DAYS))
    require(
        math.isfinite(yours),
        f"Your MSE is {yours}, so the numbers have blown up.\n"
        "Look at the sizes of the features that you train on, and at the rate.",
    )
    require(
        round(yours) < round(baseline),
        f"Your MSE is {spelled(yours)}. Always saying the mean scores {spelled(baseline)}.\n"
        "Print your MSE on the training rows. If it is high too, look at the features' sizes and "
        "the rate. If it is low, is a new row treated just as the training rows were?",
    )


def test_target(tmp_path):
    """On new days, its MSE is at most 2,500."""
    yours = score(predictions(tmp_path))
    print(f"MSE on new days: {spelled(yours)}. The target is at most {TARGET:,}.")
    require(
        yours <= TARGET,
        f"Your MSE is {spelled(yours)}, and the target is at most {TARGET:,}.\n"
        "Do more steps lower it? If not, look for a pattern in your errors against each column.",
    )
