import numpy as np

from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_like_reference
from exercises.support.probes import (
    expect_gradient,
    expect_promises,
    expect_values,
    leaf,
    send_back,
)
from exercises.support.tensor_inputs import scale, small_shape


def relu(x):
    return x.relu()


def plain(x):
    return (x + abs(x)) / 2


def test_small():
    """relu turns -2, 0, 0.5 and 3 into 0, 0, 0.5 and 3."""
    expect_values("x.relu()", relu, [-2, 0, 0.5, 3], [0, 0, 0.5, 3])


def test_share():
    """The gradient passes where the input is positive, whatever its sign."""
    expect_gradient("x.relu()", relu, plain, [3, -2, 0.5, 4, -0.5])


def test_corner():
    """At exactly 0 the slope is 0."""
    x = leaf([0, 0])
    send_back("x.relu()", x.relu())
    expect("x.grad, after x.relu() for x = [0.0, 0.0]", x.grad, np.zeros(2))


def test_shapes():
    """A table keeps its shape, and so does a single number."""
    expect_gradient("x.relu()", relu, plain, [[0.01, -1, 2], [-3, 9, -0.01]])
    expect_gradient("x.relu()", relu, plain, 0.7)


def test_promises():
    """It keeps the four promises at the top of tensor.py."""
    expect_promises("x.relu()", relu)
    expect_promises("(-x).relu()", lambda x: relu(-x))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more tensors, also of tiny and huge numbers."""
    x = draw.array(*small_shape(draw, most=3, elements=12)) * scale(draw)
    expect_like_reference(draw, "x.relu()", relu, x=x, tol=0)
