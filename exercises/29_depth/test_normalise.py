import numpy as np

from ember.layers import normalise
from ember_cli.kit.checks import call, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated


def test_one_row():
    """With eps 0, the row 1, 7 becomes -1, 1, and its spread is 3."""
    call(normalise, np.array([[1.0, 7.0]]), 0.0).gives((np.array([[-1, 1]]), np.array([[3]])))


def test_own_row():
    """Each row uses its own mean and its own spread."""
    x = np.array([[0.0, 0.0, 0.0, 0.0, 5.0], [30.0, 30.0, 5.0, 30.0, 30.0]])
    rows = np.array([[-0.5, -0.5, -0.5, -0.5, 2], [0.5, 0.5, -2, 0.5, 0.5]])
    call(normalise, x, 0.0).gives((rows, np.array([[2], [10]])))


def test_eps():
    """eps goes inside the root, and a flat row becomes zeros."""
    x = np.array([[1.0, 7.0], [4.0, 4.0]])
    call(normalise, x, 16.0).gives((np.array([[-0.6, 0.6], [0, 0]]), np.array([[5], [4]])))


def test_any_axes():
    """Rows lie along the last axis, whether x has three axes or one."""
    for shape in [(2, 3, 4), (5,)]:
        x = np.random.default_rng(0).normal(3, 2, shape)
        spreads = np.sqrt(x.var(axis=-1, keepdims=True) + 0.01)
        call(normalise, x, 0.01).gives(((x - x.mean(axis=-1, keepdims=True)) / spreads, spreads))


def test_whole_arrays():
    """It has no loop over rows, and float32 stays float32."""
    small, large = (np.eye(size, dtype=np.float32) for size in (2, 200))
    expect_no_loop(lambda: normalise(small, 1e-5), lambda: normalise(large, 1e-5))
    rows, spreads = normalise(small, 1e-5)
    expect_float32("The normalised rows of a float32 array", rows)
    expect_float32("The spreads of a float32 array", spreads)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more arrays, of many shapes."""
    x = draw.array(*draw.shape(1, 4)) / draw.choice([1, 1, 1000])
    eps = draw.choice([1e-5, 0.25, 1, 16.0])
    call(normalise, x, eps).gives(draw.reference(normalise)(x, eps), rel=1e-7, tol=1e-9)
