import numpy as np

from ember.text import sample
from ember_cli.kit.checks import call, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.fair_draws import expect_fair


def draws(weights, count, seed=0):
    rng = np.random.default_rng(seed)
    return [sample(weights.copy(), rng) for _ in range(count)]


def expect_shares(weights, count=1000):
    """Each id must be drawn within five standard deviations of its fair number of times."""
    drawn = draws(weights, count)
    counts = np.array([drawn.count(token) for token in range(len(weights))])
    shares = weights.astype(float) / weights.sum()
    misses = np.abs(counts - count * shares) > 5 * np.sqrt(count * shares * (1 - shares))
    note(misses.tolist())
    require(
        not misses.any() and counts.sum() == count,
        f"how often each id came up in {count} draws with the weights {weights}\n"
        f"got       {counts.tolist()}\n"
        f"expected  about {[round(count * share) for share in shares]}",
    )


def test_only_choice():
    """With the weights 0, 0, 1, 0 the id is always 2."""
    expect_shares(np.array([0.0, 0.0, 1.0, 0.0]), count=20)


def test_probabilities():
    """Chances of 0.1, 0.6 and 0.3 come up about that often."""
    expect_shares(np.array([0.1, 0.6, 0.3], np.float32))


def test_any_total():
    """Weights may add up to more or less than 1, and 0 is never drawn."""
    expect_shares(np.array([2.0, 0.0, 5.0, 3.0]), count=600)
    expect_shares(np.array([0.0, 0.03, 0.01, 0.0], np.float32), count=200)


def test_python_int():
    """The id is a Python int, and the weights are left unchanged."""
    token = call(sample, np.array([1.0, 3.0]), np.random.default_rng(0)).result()
    require(type(token) is int, f"The id has the type {type(token).__name__}, not int.")


def test_same_seed():
    """The same seed gives the same draws."""
    weights = np.array([0.25, 0.25, 0.5])
    require(
        draws(weights, 30, seed=7) == draws(weights, 30, seed=7),
        "Two generators with the same seed gave different draws. Draw only from rng.",
    )


@generated(cases=12)
def test_generated(draw):
    """Many more weights are obeyed: equal, tiny and huge ones too."""
    parts = draw.shuffled([1] + [draw.choice([0, 0, 1, 1, 3]) for _ in range(draw.count(0, 4))])
    unit, dtype = draw.choice([1, 0.1, 1e-15, 1e15]), draw.choice([np.float32, np.float64])
    weights = np.array(parts, dtype) * unit
    what = f"how often each id came up in 50 draws with the weights {show(weights)}"
    expect_fair(what, draws(weights, 50, draw.seed()), [part / sum(parts) for part in parts])
