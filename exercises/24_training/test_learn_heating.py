from numbers import Real

import numpy as np

from ember.projects.heating import learn_heating
from ember_cli.kit.checks import require
from ember_cli.kit.values import show
from exercises.support.heating import houses, survey_lines

TARGET = 8
NEW = houses(2000, seed=2400)
INPUTS, USED = NEW[:, :5], NEW[:, 5]
learnt = []


def predictor_and_estimate(folder):
    """What the project returns. It is trained once, for all the checks."""
    if not learnt:
        path = folder / "heating.csv"
        path.write_text("\n".join(survey_lines()) + "\n", encoding="utf-8")
        learnt.append(learn_heating(str(path), np.random.default_rng(0)))
    pair = learnt[0]
    require(
        isinstance(pair, tuple | list) and len(pair) == 2,
        f"Got {show(pair)}, not a pair of a function and a number.",
    )
    predict, estimate = pair
    require(callable(predict), f"The first of the pair is {show(predict)}, not a function.")
    is_number = isinstance(estimate, Real) or (
        isinstance(estimate, np.ndarray) and estimate.shape == ()
    )
    require(is_number, f"The second of the pair is {show(estimate)}, not a plain number.")
    return predict, float(estimate)


def predictions(predict, inputs):
    kwh = predict(inputs.copy())
    require(
        isinstance(kwh, np.ndarray),
        f"Your function returns a {type(kwh).__name__}, not an array. "
        "A tensor keeps its array in `.data`.",
    )
    require(
        kwh.shape == (len(inputs),),
        f"For houses of shape {inputs.shape}, your function returns the shape {kwh.shape}, "
        f"not {(len(inputs),)}.",
    )
    require(
        np.isfinite(kwh).all(),
        f"For houses of shape {inputs.shape}, your function returns nan or inf.\n"
        "Did training blow up, or is something divided by a spread of 0? Print the losses.",
    )
    return kwh


def true_error(predict):
    return float(np.abs(USED - predictions(predict, INPUTS)).mean())


def test_pair(tmp_path):
    """It returns a function that gives one prediction a house, and a number."""
    predict, _ = predictor_and_estimate(tmp_path)
    predictions(predict, INPUTS[:7])


def test_one_house(tmp_path):
    """A house gets the same prediction alone as among others."""
    predict, _ = predictor_and_estimate(tmp_path)
    together = predictions(predict, INPUTS[:50])
    for place in range(3):
        (alone,) = predictions(predict, INPUTS[place : place + 1])
        require(
            abs(alone - together[place]) <= 0.05 + 1e-3 * abs(alone),
            f"The house {show(INPUTS[place].tolist())} gets {alone:.1f} kWh alone, "
            f"and {together[place]:.1f} among 50.\n"
            "If you standardise new houses, whose means and spreads do you use?",
        )


def test_baseline(tmp_path):
    """It does better than predicting the same for every house."""
    error = true_error(predictor_and_estimate(tmp_path)[0])
    flat = np.abs(USED - USED.mean()).mean()
    require(
        error < flat,
        f"Your MAE is {error:.1f} kWh. Always predicting the average scores {flat:.1f}.\n"
        "Does the loss fall in training? Does your function treat new houses as the training\n"
        "rows were treated, and answer in kWh?",
    )


def test_target(tmp_path):
    """Its MAE on 2,000 new houses is at most 8 kWh."""
    error = true_error(predictor_and_estimate(tmp_path)[0])
    print(f"MAE on new houses: {error:.2f} kWh. The target is {TARGET} or less.")
    require(
        error <= TARGET,
        f"Your MAE is {error:.2f} kWh, and the target is {TARGET}. A line scores about 14.\n"
        "Can your model bend? Are its columns of a like size? Is the loss still falling at the\n"
        "end, or jumping about?",
    )


def test_estimate(tmp_path):
    """Your estimate lies between half of the true MAE and twice it."""
    predict, estimate = predictor_and_estimate(tmp_path)
    error = true_error(predict)
    print(f"You expected an MAE of {estimate:.2f} kWh, and it is {error:.2f}.")
    require(
        error / 2 <= estimate <= 2 * error,
        f"You expected an MAE of {estimate:.2f} kWh, but on new houses it is {error:.2f}.\n"
        "Is your figure an MAE, in kWh? Was it measured on plenty of rows that training never saw?",
    )
