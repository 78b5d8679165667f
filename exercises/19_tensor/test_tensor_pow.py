import numpy as np

from ember_cli.kit.generated import generated
from exercises.support.operations import (
    expect_example,
    expect_like_reference,
    expect_operation,
    expect_promises,
)
from exercises.support.tensor_inputs import small_shape


def test_square():
    """[3, -5] ** 2 is [9, 25], with the slopes 6 and -10."""
    expect_example(
        "a ** 2",
        lambda a: a**2,
        at={"a": [3, -5]},
        gives=[9, 25],
        grad=[1, 10],
        shares={"a": [6, -100]},
    )


def test_cube():
    """A table, or a single number, can be cubed."""
    expect_operation("a ** 3", lambda a: a**3, a=(2, 3))
    expect_operation("a ** 3", lambda a: a**3, a=())


def test_other_powers():
    """The power may be a fraction, or negative."""
    expect_operation("a ** 0.5", lambda a: a**0.5, a=np.array([4.0, 0.25, 9.0]))
    expect_operation("a ** -2", lambda a: a**-2, a=np.array([2.0, -0.5]))


def test_zero():
    """An element of 0 has the slope 0 when squared, and 1 to the power 1."""
    expect_operation("a ** 2", lambda a: a**2, a=np.array([0.0, 3.0]))
    expect_operation("a ** 1", lambda a: a**1, a=np.array([0.0, 3.0]))


def test_promises():
    """It keeps the four promises at the top of the file."""
    expect_promises("a ** np.float64(3)", lambda a: a ** np.float64(3), a=(2, 3))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more tensors and powers."""
    n = draw.choice([1, 2, 3, 4, 5, -1, -2, -3, 0.5, 1.5, 2.5, -0.5])
    a = draw.array(*small_shape(draw, most=3, elements=12))
    if n % 1:
        a = abs(a)
    if n % 1 or n < 0:
        a = np.where(a == 0, 1, a)
    expect_like_reference(draw, f"a ** {n}", lambda a: a**n, a=a)
