import math

import numpy as np

from ember.nn import initial_weights
from ember_cli.kit.checks import call, expect, expect_float32, require
from ember_cli.kit.generated import generated


def weights_for(shape, rng=None):
    weights = call(initial_weights, shape, rng or np.random.default_rng(0)).result()
    if not isinstance(weights, np.ndarray):
        expect(f"initial_weights({shape}, rng)", weights, np.zeros(shape))
    expect(f"The shape of initial_weights({shape}, rng)", weights.shape, shape)
    return weights


def expect_bound(shape, bound):
    weights = weights_for(shape)
    ends = [round(float(end), 2) for end in (weights.min(), weights.max())]
    expect(f"The lowest and highest weight for the shape {shape}, rounded", ends, [-bound, bound])


def test_shape_and_dtype():
    """The weights are a float32 array of the shape that was asked for."""
    expect_float32("initial_weights((3, 2), rng)", weights_for((3, 2)))


def test_table():
    """With 4 inputs the weights reach to 0.5 each way, and with 25 to 0.2."""
    expect_bound((2500, 4), 0.5)
    expect_bound((400, 25), 0.2)


def test_more_axes():
    """The shape (100, 4, 5, 5) has a fan-in of 100, so its bound is 0.1."""
    expect_bound((100, 4, 5, 5), 0.1)


def test_even():
    """The weights are spread evenly, and each is drawn on its own."""
    weights = weights_for((2500, 4))
    quarters = np.histogram(weights, bins=4, range=(-0.5, 0.5))[0] / weights.size
    require(
        np.all(abs(quarters - 0.25) < 0.03),
        "Each quarter of the range from -0.5 to 0.5 should hold about 0.25 of the\n"
        f"weights for the shape (2500, 4). They hold {quarters.round(2).tolist()}.",
    )
    require(len(set(weights.flat)) > 9000, "Many of 10,000 weights are copies of each other.")


def test_generator():
    """The same seed gives the same weights, and the next call new ones."""
    rng = np.random.default_rng(5)
    first, second = weights_for((3, 2), rng), weights_for((3, 2), rng)
    again = weights_for((3, 2), np.random.default_rng(5))
    require(np.array_equal(first, again), "Two generators with one seed gave different weights.")
    require(not np.array_equal(first, second), "Two calls on one generator gave the same weights.")


@generated(cases=24)
def test_generated(draw):
    """For many more shapes, the weights fill their range and stay inside it."""
    sizes, many = list(draw.shape(2, 4)), draw.chance(0.7)
    if many:  # Enough weights that some are sure to lie near each end.
        sizes[draw.choice([0, draw.whole(0, len(sizes) - 1)])] *= 3000 // math.prod(sizes)
    shape, bound = tuple(sizes), 1 / math.sqrt(math.prod(sizes[1:]))
    weights = weights_for(shape, np.random.default_rng(draw.seed()))
    expect_float32(f"initial_weights({shape}, rng)", weights)
    low, high = float(weights.min()), float(weights.max())
    least = 0.98 * bound if many else -math.inf
    require(
        all(least <= end <= 1.00001 * bound for end in (-low, high)),
        f"For the shape {shape}, the range is from {-bound:.4g} to {bound:.4g}.\n"
        f"Your weights reach from {low:.4g} to {high:.4g}.",
    )
