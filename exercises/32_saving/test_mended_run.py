from functools import cache

import numpy as np

from ember.projects.pumps import mended_run
from ember_cli.kit.checks import expect, require
from exercises.support.pumps import pumps

TARGET = 0.94
BASELINE = 0.25


def held_out():
    readings, states = pumps(500, seed=3202)
    order = np.random.default_rng(0).permutation(len(states))
    return readings[order], states[order]


@cache
def trained(run):
    """The predictor, and a (loss, states) pair for each step that was watched."""
    steps = []

    def watch(loss, states):
        steps.append((loss, states))

    predict = run(*pumps(600, seed=0), np.random.default_rng(0), watch)
    require(
        callable(predict),
        f"mended_run returned an object of type {type(predict).__name__}, not a function.",
    )
    return predict, steps


def guesses(readings):
    predict, _ = trained(mended_run)
    scores = predict(readings.copy())
    require(
        isinstance(scores, np.ndarray),
        f"Your function returned an object of type {type(scores).__name__}, not an array.\n"
        "A tensor keeps its array in `.data`.",
    )
    expect(
        f"The shape of the scores, for readings of shape {readings.shape}",
        scores.shape,
        (len(readings), 4),
    )
    require(
        np.isfinite(scores).all(),
        f"For readings of shape {readings.shape}, some scores are nan or infinite.\n"
        "Did the loss blow up? Or is something divided by the spread of a single row?",
    )
    return scores.argmax(axis=1)


def score(readings, states):
    return float(np.mean(guesses(readings) == states))


def print_symptoms():
    _, steps = trained(mended_run)
    losses = np.array([loss.item() if hasattr(loss, "item") else loss for loss, _ in steps])
    if steps:
        parts = np.array_split(losses, min(8, len(losses)))
        print(f"first loss {losses[0]:.2f}, then", *(f"{part.mean():.2f}" for part in parts))
        print("states in the first batch", *np.ravel(steps[0][1])[:20])
    readings, states = held_out()
    changed = np.mean(guesses(readings) != guesses(readings))
    print(f"training {score(*pumps(600, seed=0)):.1%}, held-out {score(readings, states):.1%}")
    print(f"asked twice, {changed:.1%} of the guesses change")


def test_scores():
    """It returns a function that gives four scores for each pump, even for a single one."""
    readings, _ = held_out()
    guesses(readings[:5])
    guesses(readings[:1])


def test_baseline():
    """It does clearly better than always guessing one state."""
    reached = score(*held_out())
    if reached < 2 * BASELINE:
        print_symptoms()
    require(
        reached >= 2 * BASELINE,
        f"It is right for {reached:.1%} of new pumps. Always guessing one state gets "
        f"{BASELINE:.0%}.\nLook at the first loss, at one batch, and at the curve. Are new "
        "readings\ntreated just as the training ones were?",
    )


def test_target():
    """It tells the state of at least 94% of 2,000 pumps that it has never seen."""
    reached = score(*held_out())
    print(f"score {reached:.2%}, target {TARGET:.0%}")
    if 2 * BASELINE <= reached < TARGET:
        print_symptoms()
    require(
        reached >= TARGET,
        f"It is right for {reached:.2%} of new pumps, and the target is {TARGET:.0%}.\n"
        "One fault can hide another, so look at every symptom again.",
    )
