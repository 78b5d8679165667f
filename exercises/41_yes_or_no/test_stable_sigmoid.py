import numpy as np

from ember.binary import stable_sigmoid
from ember_cli.kit.checks import call, expect, expect_float32, expect_no_loop, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.tensor_inputs import small_shape


def expect_calm(scores, expected, tol=1e-9):
    """The call gives `expected`, with no overflow on the way."""
    overflows = []
    with np.errstate(all="ignore", over="call", call=lambda *_: overflows.append(True)):
        result = call(stable_sigmoid, scores).gives(expected, tol=tol)
    require(
        not overflows,
        f"stable_sigmoid({show(scores)})\nThe result is right, but a number overflowed on the way.",
    )
    return result


def test_small():
    """A score of 0 gives a half, and one whose exp is 3 gives 3/4."""
    call(stable_sigmoid, np.log([1, 3])).gives(np.array([0.5, 0.75]))


def test_negative():
    """Scores below 0 give less than a half, each on its own."""
    expected = np.array([[0.2, 0.8, 0.5], [0.1, 0.2, 0.9]])
    call(stable_sigmoid, np.log([[1 / 4, 4, 1], [1 / 9, 1 / 4, 9]])).gives(expected)


def test_huge():
    """1000 gives 1, and nothing overflows."""
    expect_calm(np.array([1000.0, 0.0]), np.array([1, 0.5]))


def test_hugely_negative():
    """-1000 gives 0, and nothing overflows."""
    expect_calm(np.array([-1000.0, 0.0]), np.array([0, 0.5]))


def test_float32():
    """It keeps float32, which overflows much sooner."""
    result = expect_calm(np.array([-100, 0, 100], np.float32), np.array([0, 0.5, 1]), tol=1e-6)
    expect_float32("stable_sigmoid of float32 scores", result)


def test_no_loop():
    """There is no loop over the scores."""
    small, large = np.ones((3, 3)), np.ones((120, 120))
    expect_no_loop(lambda: stable_sigmoid(small), lambda: stable_sigmoid(large))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more arrays, of any shape."""
    dtype = draw.choice([np.float64, np.float64, np.float32])
    x = np.array(draw.array(*small_shape(draw, elements=12)) * draw.choice([1, 1, 4, 300]), dtype)
    expected = np.asarray(draw.reference(stable_sigmoid)(x))
    result = expect_calm(x, expected, tol=1e-6 if dtype is np.float32 else 1e-9)
    what = f"stable_sigmoid({show(x)})"
    expect(f"The dtype of {what}", np.asarray(result).dtype.name, x.dtype.name)
    require(not np.shares_memory(result, x), f"{what} must return a new array.")
