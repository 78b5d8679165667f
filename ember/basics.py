"""Part I, lessons 01 to 08: why learning works at all, in plain numbers and lists.

You write the lines between a "gap" marker and its "end" marker. The text
in triple quotes above each gap is its docstring: it says all that the
function has to do.

Reading a function's first line
-------------------------------
In `def double(x: float) -> float:` the parts `: float` and `-> float` are type hints. They tell
the reader what goes in and what comes back. Python does not enforce them, and you need not write
any yourself.

    float                     a number, such as 2.5; a whole number such as 3 will do too
    int                       a whole number
    list[float]               a list of numbers, such as [2.5, 3.0]
    tuple[float, float]       a pair, such as (2.5, 3.0); a tuple is a list that cannot change
    Sequence[float]           numbers in order, in a list or a tuple: you can loop over it, take
                              its len and read xs[0]
    Callable[[float], float]  a function that you can call; this one takes a number and returns
                              a number

Three short cuts that this file uses
------------------------------------
    w, b = pair               gives a name to each half of a pair
    zip(xs, ys)               walks along two sequences side by side: `for x, y in zip(xs, ys):`
    [2 * x for x in xs]       builds a new list, with one item for each x

Three rules for every function here
-----------------------------------
An error is target minus prediction. Results are not rounded. The lists that a function is given
belong to its caller, and are left unchanged.
"""

import math
from collections.abc import Callable, Sequence, Sized
from random import Random

# Lesson 01: a function with knobs


def predict_line(x: float, w: float, b: float) -> float:
    """Return what a straight line predicts at x.

    At 1.5 a km and 2 for getting in, a ride of 4 km costs 8:
    predict_line(4, 1.5, 2) is 8.

    Args:
        x: The input, such as the length of a taxi ride in km.
        w: The slope: how much the prediction rises when x rises by 1.
        b: The intercept: the prediction when x is 0.
    """
    # --- gap L01.predict_line ---
    raise NotImplementedError("Return what the line with slope w and intercept b predicts at x.")
    # --- end ---


# Lesson 02: how wrong is wrong?


def mse(ys: Sequence[float], preds: Sequence[float]) -> float:
    """Return the mean squared error (MSE) of the predictions.

    Each target and the prediction in the same place give one error. Errors
    of -3, -1, 1 and 3 score 5. Every pair counts, repeats too. The result
    is not rounded, and is exactly 0 for a perfect fit.

    Args:
        ys: The targets, in a list or a tuple. Left unchanged.
        preds: One prediction for each target. The given line checks that.
            Left unchanged.

    Raises:
        ZeroDivisionError: If ys is empty. Python raises this itself when
            you divide by 0.
    """
    same_length(ys, preds)
    # --- gap L02.mse ---
    raise NotImplementedError("Return the mean squared error (MSE) of the predictions.")
    # --- end ---


def mae(ys: Sequence[float], preds: Sequence[float]) -> float:
    """Return the mean absolute error (MAE): how far off the predictions are, on average.

    A miss counts the same in either direction, so errors of -3, -1, 1 and
    3 score 2. Every pair counts, repeats too. The result is not rounded,
    and is exactly 0 for a perfect fit.

    Args:
        ys: The targets, of either sign, in a list or a tuple. Left
            unchanged.
        preds: One prediction for each target. The given line checks that.
            Left unchanged.

    Raises:
        ZeroDivisionError: If ys is empty. Python raises this itself when
            you divide by 0.
    """
    same_length(ys, preds)
    # --- gap L02.mae ---
    raise NotImplementedError("Return the mean absolute error (MAE) of the predictions.")
    # --- end ---


def grid_search(
    xs: Sequence[float],
    ys: Sequence[float],
    ws: Sequence[float],
    bs: Sequence[float],
    loss: Callable[[Sequence[float], Sequence[float]], float],
) -> tuple[float, float]:
    """Return the tuple (w, b) with the lowest loss, of all lines with w from ws and b from bs.

    A line's score is loss(ys, preds), where preds is a list or tuple of
    that line's prediction for each x. Scores are compared as they are,
    however close. Ties go to the w that comes earliest in ws, and then to
    the b that comes earliest in bs. Nothing is remembered from one call to
    the next, and all four sequences, which may be tuples, are left
    unchanged.

    Args:
        xs: The inputs.
        ys: The target for each input.
        ws: The slopes to try: at least one, in any order.
        bs: The intercepts to try: at least one, in any order.
        loss: Any function that scores predictions, such as mse. A score
            may be negative or huge, but is always below infinity, which
            Python writes as math.inf.
    """
    same_length(xs, ys)
    # --- gap L02.grid_search ---
    raise NotImplementedError("Return the tuple (w, b) of the line on the grid with the lowest loss.")
    # --- end ---


# Lesson 03: downhill in the dark


def measure_slope(f: Callable[[float], float], x: float, nudge: float = 1e-5) -> float:
    """Return the slope of f at x, measured by nudging x both ways.

    It is the slope of the straight line that meets f's graph one nudge to
    either side of x. For a function that cubes its input, at x = 2 with a
    nudge of 1, it is 13.

    Args:
        f: A function of one number.
        x: Where to measure.
        nudge: How far to go each way; above 0. If the caller gives none,
            it is 1e-5 (0.00001).
    """
    # --- gap L03.measure_slope ---
    raise NotImplementedError("Return the slope of f at x, measured by nudging x both ways.")
    # --- end ---


def measure_knob_slope(
    f: Callable[[Sequence[float]], float], knobs: Sequence[float], place: int, nudge: float
) -> float:
    """Return the slope of f for the knob at this place, while the other knobs stay still."""

    # A function made inside another can use the outer one's variables: f, knobs and place.
    def turn_one_knob(setting: float) -> float:
        turned = list(knobs)  # a copy
        turned[place] = setting
        return f(turned)

    return measure_slope(turn_one_knob, knobs[place], nudge)


def measure_gradient(
    f: Callable[[Sequence[float]], float], knobs: Sequence[float], nudge: float = 1e-5
) -> list[float]:
    """Return the gradient of f at knobs: the list of its slopes, one for each knob."""
    return [measure_knob_slope(f, knobs, place, nudge) for place in range(len(knobs))]


def step_downhill(knobs: Sequence[float], gradient: Sequence[float], rate: float) -> list[float]:
    """Return a new list: where the knobs stand after one step downhill.

    At a rate of 0.25, the knobs [1, 5] with the slopes [-4, 2] land on
    [2, 4.5].

    Args:
        knobs: The present settings, any number of them. Left unchanged.
        gradient: The slope for each knob. Left unchanged.
        rate: The learning rate: how far to move for each unit of slope.
    """
    same_length(knobs, gradient)
    # --- gap L03.step_downhill ---
    raise NotImplementedError("Return a new list: where the knobs stand after one step downhill.")
    # --- end ---


def descend(
    f: Callable[[Sequence[float]], float], start: Sequence[float], rate: float, steps: int
) -> list[float]:
    """Return, as a new list, the knobs that gradient descent on f arrives at.

    The slopes are those that measure_gradient finds with its usual nudge.
    If the loss is the square of a single knob, two steps from [4] at a
    rate of 0.25 end at about [1].

    Args:
        f: Takes all the knobs, in one sequence, and returns their loss.
        start: The knobs to start from. Left unchanged.
        rate: The learning rate.
        steps: Exactly how many steps to take. With 0, the result is a copy
            of start.
    """
    # --- gap L03.descend ---
    raise NotImplementedError("Take this many steps downhill on f, and return the final knobs.")
    # --- end ---


# Lesson 04: exact slopes


def compute_cost(xs: Sequence[float], ys: Sequence[float], w: float, b: float) -> float:
    """Return the loss of a line on these points: half its mean squared error.

    A line whose errors are -3, -1, 1 and 3 has a loss of 2.5.

    Args:
        xs: The inputs: at least one.
        ys: The target for each input.
        w: The line's slope.
        b: The line's intercept.
    """
    same_length(xs, ys)
    # --- gap L04.compute_cost ---
    raise NotImplementedError("Return the loss of the line (w, b) on these points: half its MSE.")
    # --- end ---


def cost_gradient(
    xs: Sequence[float], ys: Sequence[float], w: float, b: float
) -> tuple[float, float]:
    """Return the exact slopes of compute_cost as the tuple (slope for w, slope for b).

    The arguments are those of compute_cost. The slopes are what nudging
    would find if no digits were ever lost, so nothing is nudged. For the
    one point (3, 10) and the line w = 2, b = 0, they are (-12, -4).
    """
    same_length(xs, ys)
    # --- gap L04.cost_gradient ---
    raise NotImplementedError("Return the loss's exact slopes as the tuple (slope for w, slope for b).")
    # --- end ---


def fit_line(
    xs: Sequence[float], ys: Sequence[float], rate: float, steps: int
) -> tuple[float, float]:
    """Return the tuple (w, b) that gradient descent on compute_cost reaches, with exact slopes.

    Both knobs start at 0, and a step moves them together. For the one
    point (3, 10), one step at a rate of 0.01 gives (0.3, 0.1). If the rate
    is too large the knobs blow up: let them.

    Args:
        xs: The inputs: at least one.
        ys: The target for each input.
        rate: The learning rate.
        steps: Exactly how many steps to take; may be 0.
    """
    # --- gap L04.fit_line ---
    raise NotImplementedError("Fit a line by gradient descent from (0, 0), and return the tuple (w, b).")
    # --- end ---


# Lesson 05: scale


def mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
    """Return the tuple (mean, spread) of one or more values.

    The spread is their standard deviation: its square is their mean
    squared distance from the mean, over all n values (not n - 1). So 1, 7,
    9 and 15 give (8, 5).
    """
    # --- gap L05.mean_and_spread ---
    raise NotImplementedError("Return the mean of the values and their spread, as a tuple.")
    # --- end ---


def standardize(values: Sequence[float], mean: float, spread: float) -> list[float]:
    """Return a new list that says how many spreads above the mean each value lies.

    With mean 8 and spread 5, the values 15 and 7 become 1.4 and -0.2.

    Args:
        values: The numbers to convert; there may be none. Left unchanged.
        mean: The mean to measure from. Use it as given: it may come from
            other values.
        spread: The spread to measure in; above 0. Use it as given too.
    """
    # --- gap L05.standardize ---
    raise NotImplementedError("Return a new list: how many spreads above the mean each value lies.")
    # --- end ---


def line_in_real_units(
    w: float, b: float, x_mean: float, x_spread: float, y_mean: float, y_spread: float
) -> tuple[float, float]:
    """Convert a line fitted to standardised xs and ys. Return the tuple (real w, real b).

    The real line is the same line on the old rulers: it takes a raw x and
    predicts a raw y. If the xs had mean 8 and spread 5, and the ys mean
    100 and spread 20, then w = 0.5 and b = 0.25 become (2, 89).

    Args:
        w: The slope that was fitted to the standardised numbers.
        b: The intercept that was fitted to them; not always 0.
        x_mean: The mean that the xs were standardised with.
        x_spread: The spread that the xs were standardised with; above 0.
        y_mean: The same for the ys.
        y_spread: The same for the ys; above 0.
    """
    # --- gap L05.line_in_real_units ---
    raise NotImplementedError("Return the (w, b) that does on raw numbers what the fitted line does.")
    # --- end ---


# Lesson 06: many knobs

# A type hint can be given a short name.
Row = Sequence[float]  # one example's features, such as a penguin's bill and flipper lengths
WeightsAndBias = tuple[list[float], float]  # a number for each weight, and one for the bias


def dot(left: Sequence[float], right: Sequence[float]) -> float:
    """Return the dot product: the total of a bill with these amounts and these prices.

    So dot([4, 2], [1.5, 1]) is 8. The two sequences have the same length,
    and may hold any numbers. If they are empty, the result is 0.
    """
    same_length(left, right)
    # --- gap L06.dot ---
    raise NotImplementedError("Return the dot product of the two sequences.")
    # --- end ---


def predict_linear(row: Row, weights: Sequence[float], bias: float) -> float:
    """Return a linear model's prediction for one example.

    With the weights [1.5, 1] and a bias of 2, the row [4, 2] gives 10.

    Args:
        row: The example's features. They take the place of a line's x.
        weights: One weight for each feature. They take the place of w.
        bias: The prediction for a row of zeros. It takes the place of b.
    """
    # --- gap L06.predict_linear ---
    raise NotImplementedError("Return a linear model's prediction for one row.")
    # --- end ---


def linear_gradient(
    rows: Sequence[Row], ys: Sequence[float], weights: Sequence[float], bias: float
) -> WeightsAndBias:
    """Return the loss's exact slopes as the tuple (list of the weights' slopes, the bias's slope).

    The loss is half the mean squared error of predict_linear over the
    rows. For the one row [4, 2] with a target of 12, the weights [1.5, 1]
    and a bias of 2, the result is ([-8, -4], -2).

    Args:
        rows: The examples: at least one.
        ys: The target for each row.
        weights: One weight for each feature. Left unchanged.
        bias: The bias.
    """
    same_length(rows, ys)
    # --- gap L06.linear_gradient ---
    raise NotImplementedError("Return the loss's slopes: a list for the weights, and one for the bias.")
    # --- end ---


def fit_linear(
    rows: Sequence[Row],
    ys: Sequence[float],
    rate: float,
    steps: int,
    gradient: Callable[..., WeightsAndBias] = linear_gradient,
) -> WeightsAndBias:
    """Fit many knobs by gradient descent. Return the tuple (list of weights, bias).

    There is one weight for each feature. Every knob starts at 0, and a
    step moves them together. For the one row [4, 2] with a target of 10,
    one step at a rate of 0.1 gives ([4, 2], 1).

    Args:
        rows: The examples: at least one, all of the same length.
        ys: The target for each row.
        rate: The learning rate.
        steps: Exactly how many steps to take; may be 0.
        gradient: The function that finds the slopes: linear_gradient,
            unless the caller gives another that is called in the same way,
            as lesson 07 will. The `...` in its type hint stands for its
            arguments.
    """
    # --- gap L06.fit_linear ---
    raise NotImplementedError("Return the (weights, bias) that gradient descent reaches from all zeros.")
    # --- end ---


def standardize_rows(rows: Sequence[Row], reference: Sequence[Row]) -> list[list[float]]:
    """Return rows with each feature standardised by its mean and spread in the reference rows."""
    columns = []
    for place in range(len(reference[0])):
        mean, spread = mean_and_spread([row[place] for row in reference])
        if spread == 0:  # a feature that never varies has no scale to take away
            spread = 1.0
        columns.append(standardize([row[place] for row in rows], mean, spread))
    return [[column[place] for column in columns] for place in range(len(rows))]


# Lesson 07: fooling yourself

Examples = tuple[list[Row], list[float]]  # some rows, and the target for each


def pick(rows: Sequence[Row], ys: Sequence[float], places: Sequence[int]) -> Examples:
    """Return the tuple (rows, targets) of the examples at these places, counted from 0."""
    return [rows[place] for place in places], [ys[place] for place in places]


def train_test_split(
    rows: Sequence[Row], ys: Sequence[float], test_share: float, rng: Random
) -> tuple[Examples, Examples]:
    """Deal the examples at random into a training set and a test set.

    Every example lands in exactly one set, and every row stays with its
    own target.

    Args:
        rows: The examples. Left unchanged.
        ys: The target for each row. Left unchanged.
        test_share: From 0 to 1. Of n examples, the test set gets
            round(test_share * n).
        rng: A random number generator, and the only source of chance here,
            so that the same seed gives the same split. rng.shuffle(a_list)
            puts that list itself in a random order.

    Returns:
        The tuple (training set, test set). Each is a tuple
        (list of rows, list of targets), as pick returns.
    """
    same_length(rows, ys)
    if not 0 <= test_share <= 1:
        raise ValueError(f"test_share is a fraction from 0 to 1, not {test_share}.")
    # --- gap L07.train_test_split ---
    raise NotImplementedError("Deal the examples at random into a training set and a test set.")
    # --- end ---


def polynomial_features(x: float, degree: int) -> list[float]:
    """Return the row of features that a polynomial of this degree needs: a list of x's powers.

    For x = 2 and degree 3 it is [2, 4, 8]. The degree is at least 1, and
    the list has that many items. There is no power 0, because the bias
    already does its job.
    """
    # --- gap L07.polynomial_features ---
    raise NotImplementedError("Return the list of x's powers, from 1 up to the degree.")
    # --- end ---


def ridge_gradient(
    rows: Sequence[Row], ys: Sequence[float], weights: Sequence[float], bias: float, penalty: float
) -> WeightsAndBias:
    """Return the slopes of a loss that also charges for large weights, as linear_gradient would.

    On top of the usual loss, each weight is charged half its square, times
    the penalty: at a penalty of 0.1, a weight of 4 adds 0.8 to the loss.
    The charge is not divided by the number of rows, and the bias is free
    of it. The penalty is 0 or more; the other arguments, and the form of
    the result, are those of linear_gradient.
    """
    # --- gap L07.ridge_gradient ---
    raise NotImplementedError("Return the slopes of a loss that also charges for large weights.")
    # --- end ---


# Lesson 08: a few at a time


def minibatches(
    rows: Sequence[Row], ys: Sequence[float], batch_size: int, rng: Random
) -> list[Examples]:
    """Shuffle the examples and cut them into batches. Return the list of batches.

    Every example lands in exactly one batch, and every row stays with its
    own target. Each batch is a tuple (list of rows, list of targets), as
    pick returns. No batch is empty.

    Args:
        rows: The examples: at least one. Left unchanged.
        ys: The target for each row. Left unchanged.
        batch_size: The examples in each batch, at least 1. The last batch
            takes what is left, so it alone may be smaller.
        rng: The only source of chance here. Each call draws a fresh order
            from it.
    """
    same_length(rows, ys)
    if batch_size < 1:
        raise ValueError(f"batch_size must be at least 1, not {batch_size}.")
    # --- gap L08.minibatches ---
    raise NotImplementedError("Shuffle the examples, and cut them into a list of batches.")
    # --- end ---


def sgd(
    rows: Sequence[Row],
    ys: Sequence[float],
    start: WeightsAndBias,
    rate: float,
    epochs: int,
    batch_size: int,
    rng: Random,
) -> WeightsAndBias:
    """Train by stochastic gradient descent. Return the tuple (list of weights, bias).

    The model and the loss are those of linear_gradient. An epoch's batches
    are the ones that a fresh call of minibatches deals, in that order. So
    2 epochs on 7 examples, in batches of 3, come to 6 steps.

    Args:
        rows: The examples: at least one.
        ys: The target for each row.
        start: The tuple (weights, bias) to start from, so that training
            can go on from an earlier result. Left unchanged.
        rate: The learning rate.
        epochs: Exactly how many passes to make: at least 1.
        batch_size: Handed on to minibatches.
        rng: Handed on to minibatches.
    """
    # --- gap L08.sgd ---
    raise NotImplementedError("Return the knobs that stochastic gradient descent reaches from start.")
    # --- end ---


def same_length(left: object, right: object) -> None:
    """Refuse two lists that do not pair up. `zip` would drop the spare items without a word."""
    if isinstance(left, Sized) and isinstance(right, Sized) and len(left) != len(right):
        raise ValueError(f"These should pair up, but have {len(left)} and {len(right)} items.")
