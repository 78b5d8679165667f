import numpy as np

from ember.vision import window_indices
from ember_cli.kit.checks import call, expect_no_loop, require
from ember_cli.kit.generated import generated


def test_stride_one():
    """Windows of 2 along 4 places are [0, 1], [1, 2] and [2, 3]."""
    call(window_indices, 4, 2, 1).gives(np.array([[0, 1], [1, 2], [2, 3]]))


def test_stride():
    """Starts are a stride apart, and a window that sticks out is dropped."""
    call(window_indices, 8, 3, 2).gives(np.array([[0, 1, 2], [2, 3, 4], [4, 5, 6]]))


def test_gaps_between():
    """A long stride skips places, and a window that fits exactly is kept."""
    call(window_indices, 8, 2, 3).gives(np.array([[0, 1], [3, 4], [6, 7]]))


def test_extreme_sizes():
    """A window may cover the whole length, or a single place."""
    call(window_indices, 3, 3, 2).gives(np.array([[0, 1, 2]]))
    call(window_indices, 3, 1, 1).gives(np.array([[0], [1], [2]]))


def test_whole_arrays():
    """The table holds whole numbers, and is built without a loop."""
    kind = np.asarray(window_indices(5, 2, 2)).dtype
    require(kind.kind in "iu", f"The table holds {kind}, and an index needs whole numbers.")
    expect_no_loop(lambda: window_indices(4, 2, 1), lambda: window_indices(400, 200, 1))


@generated(cases=60)
def test_generated(draw):
    """It is right for many more lengths, sizes and strides."""
    size, stride = draw.count(), draw.count()
    length = size + draw.whole(0, 2 * draw.size)
    expected = draw.reference(window_indices)(length, size, stride)
    table = call(window_indices, length, size, stride).gives(expected)
    require(
        table.dtype.kind in "iu",
        f"window_indices({length}, {size}, {stride}) holds {table.dtype}, not whole numbers.",
    )
