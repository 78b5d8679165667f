"""Shapes, axes and scores for the generated checks of tensor operations."""

import math


def small_shape(draw, fewest=0, most=4, elements=24):
    """A shape with fewest to most axes, and few enough elements to show in a message."""
    sizes = list(draw.shape(fewest, most))
    while math.prod(sizes) > elements:
        sizes[sizes.index(max(sizes))] -= 1
    return tuple(sizes)


def shapes_that_broadcast(draw, most=4, elements=24):
    """Two shapes that fit. Each may lack axes on the left, and have a 1 for any size."""
    whole = small_shape(draw, draw.choice([0, 1, 2, 2, 2]), most, elements)
    pairs = [draw.choice([(size, size), (size, 1), (1, size)]) for size in whole]
    start = draw.whole(0, len(whole)) if draw.chance(0.6) else 0
    return draw.shuffled([tuple(a for a, _ in pairs), tuple(b for _, b in pairs[start:])])


def matrix_shapes(draw):
    """The shapes of two matrices, or batches of them, that can be multiplied."""
    n, k, m = (draw.count(1, 3) for _ in range(3))
    left, right = shapes_that_broadcast(draw, 2, elements=36 // max(n * k, k * m, n * m))
    return (*left, n, k), (*right, k, m)


def any_axis(draw, shape):
    """One of the shape's axes, counted from either end."""
    return draw.whole(-len(shape), len(shape) - 1)


def any_dims(draw, shape):
    """What `sum` takes as `dim`: None, one axis, or a tuple of axes in any order."""
    if not shape or draw.chance(0.2):
        return None
    axes = [axis - draw.choice([0, len(shape)]) for axis in draw.shuffled(range(len(shape)))]
    return axes[0] if draw.chance(0.4) else tuple(axes[: draw.whole(1, len(axes))])


def scale(draw):
    """What to multiply an input by: 1, and in the later cases also a tiny or a huge number."""
    return draw.choice([1, 1e-15, 1e15]) if draw.size > 2 else 1


def scores(draw, shape, axis):
    """Scores with ties. At times whole rows along `axis`, or single scores, lie far from 0."""
    numbers, sizes = draw.array(*shape), list(shape)
    if draw.chance(0.3):
        return numbers
    if draw.chance(0.7):
        sizes[axis] = 1
    return numbers + draw.choice([10, 100, 1000, 1000]) * draw.array(*sizes).clip(-1, 1)
