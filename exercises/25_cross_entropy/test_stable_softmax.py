import numpy as np

from ember.losses import stable_softmax
from ember_cli.kit.checks import call, expect, expect_float32, expect_no_loop, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.tensor_inputs import any_axis, scores, small_shape


def test_small():
    """Scores whose exps are 1, 2 and 5 give 1/8, 2/8 and 5/8."""
    call(stable_softmax, np.log([1, 2, 5])).gives(np.array([1, 2, 5]) / 8)


def test_rows():
    """Each row of a table adds up to 1 on its own."""
    expected = np.array([[0.125, 0.25, 0.625], [0.6, 0.3, 0.1]])
    call(stable_softmax, np.log([[1, 2, 5], [6, 3, 1]])).gives(expected)


def test_axis():
    """It works along any axis that is asked for."""
    powers = np.array([[1, 2, 5], [3, 8, 5]])
    call(stable_softmax, np.log(powers), axis=0).gives(powers / [4, 10, 10])
    cube = np.arange(1.0, 13).reshape(2, 3, 2)
    call(stable_softmax, np.log(cube), axis=1).gives(cube / cube.sum(axis=1, keepdims=True))
    call(stable_softmax, np.log(cube)).gives(cube / cube.sum(axis=2, keepdims=True))


def test_huge():
    """Huge scores do not overflow, and minus infinity gets probability 0."""
    call(stable_softmax, np.array([1000.0, -1000, 1000])).gives(np.array([0.5, 0, 0.5]))
    call(stable_softmax, np.array([-np.inf, 3.0])).gives(np.array([0.0, 1.0]))


def test_far_apart():
    """Each row subtracts its own largest score, however far apart they are."""
    scores = np.array([[1000.0, 1000], [-1000, -1000]])
    call(stable_softmax, scores).gives(np.full((2, 2), 0.5))
    call(stable_softmax, scores, axis=0).gives(np.array([[1.0, 1], [0, 0]]))
    call(stable_softmax, scores.T.copy(), axis=0).gives(np.full((2, 2), 0.5))


def test_lean():
    """It keeps float32, and has no loop over rows or elements."""
    small, large = np.ones((3, 3), np.float32), np.ones((150, 150), np.float32)
    expect_float32("stable_softmax of float32 scores", stable_softmax(small))
    expect_no_loop(lambda: stable_softmax(small), lambda: stable_softmax(large))


@generated(cases=60)
def test_generated(draw):
    """It is right on many more arrays, along any axis."""
    shape = small_shape(draw, 1)
    axis, dtype = any_axis(draw, shape), draw.choice([np.float64, np.float64, np.float32])
    x = scores(draw, shape, axis).astype(dtype)
    if draw.chance(0.3):
        x[(draw.array(*shape) > 0) & (x < x.max(axis=axis, keepdims=True))] = -np.inf
    expected = draw.reference(stable_softmax)(x, axis)
    rel = 1e-3 if dtype is np.float32 else 1e-9
    result = call(stable_softmax, x, axis=axis).gives(expected, rel=rel)
    what = f"stable_softmax({show(x)}, axis={axis})"
    expect(f"The dtype of {what}", result.dtype.name, x.dtype.name)
    require(not np.shares_memory(result, x), f"{what} must return a new array.")
