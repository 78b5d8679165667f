import math

import numpy as np

from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import expect_gradient, expect_promises, expect_values
from exercises.support.tensor_inputs import small_shape


def exp(x):
    return x.exp()


def test_small():
    """exp turns 0, 1 and -1 into 1, e and 1 / e."""
    expect_values("x.exp()", exp, [0, 1, -1], [1, math.e, 1 / math.e])


def test_share():
    """Each share is the gradient that arrives, times the result."""
    expect_gradient("x.exp()", exp, np.exp, [0, 1, -2])


def test_shapes():
    """A table keeps its shape, and so does a single number."""
    table = [[0.5, -1, 2], [-3, 0, 1.5]]
    expect_values("x.exp()", exp, table, np.exp(table))
    expect_gradient("x.exp()", exp, np.exp, table)
    expect_gradient("x.exp()", exp, np.exp, 0.7)


def test_promises():
    """It keeps the four promises at the top of tensor.py."""
    expect_promises("x.exp()", exp)


@generated(cases=24)
def test_generated(draw):
    """It is right on many more tensors, also far from 0."""
    x = draw.array(*small_shape(draw, most=3, elements=12)) * draw.choice([1, 1, 10])
    expect_like_reference(draw, "x.exp()", exp, x=x, tol=0)
