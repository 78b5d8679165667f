import math

import numpy as np

from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import expect_gradient, expect_promises, expect_values
from exercises.support.tensor_inputs import scale, small_shape


def log(x):
    return x.log()


def test_small():
    """log turns 1, e and 1 / e into 0, 1 and -1."""
    expect_values("x.log()", log, [1, math.e, 1 / math.e], [0, 1, -1])


def test_share():
    """Each share is the gradient that arrives, divided by the input."""
    expect_gradient("x.log()", log, np.log, [2, 0.5, 4])


def test_shapes():
    """A table keeps its shape, and so does a single number."""
    expect_gradient("x.log()", log, np.log, [[0.5, 3, 2], [7, 0.25, 1.5]])
    expect_gradient("x.log()", log, np.log, 0.7)


def test_tiny():
    """A tiny positive number gets its true logarithm."""
    expect_values("x.log()", log, [1e-20], [-20 * math.log(10)])


def test_promises():
    """It keeps the four promises at the top of tensor.py."""
    expect_promises("x.log()", log)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more tensors, also of tiny and huge numbers."""
    x = abs(draw.array(*small_shape(draw, most=3, elements=12)))
    x = np.where(x == 0, 1, x) * scale(draw)
    expect_like_reference(draw, "x.log()", log, x=x)
