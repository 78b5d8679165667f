from operator import itemgetter

import numpy as np

from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.operations import expect_like_reference
from exercises.support.probes import (
    expect_gradient,
    expect_promises,
    expect_values,
    leaf,
    send_back,
)
from exercises.support.tensor_inputs import small_shape

TABLE = [[1, 2, 3], [4, 5, 6]]


def expect_pick(what, index, numbers):
    pick = itemgetter(index)
    expect_values(what, pick, numbers, pick(np.array(numbers)))
    expect_gradient(what, pick, pick, numbers)


def test_no_repeats():
    """Picked elements get their gradients, and the others get 0."""
    expect_pick("x[[2, 0]]", np.array([2, 0]), [2, 3, 5])


def test_repeats():
    """An element that is picked three times gets all three gradients."""
    expect_pick("x[[0, 2, 0, 0]]", np.array([0, 2, 0, 0]), [2, 3, 5])


def test_numbers_and_slices():
    """Numbers and slices work as indices."""
    expect_pick("x[-1]", -1, TABLE)
    expect_pick("x[0, 2]", (0, 2), TABLE)
    expect_pick("x[:, 1:]", np.s_[:, 1:], TABLE)


def test_rows_and_pairs():
    """Whole rows and (row, column) pairs can be picked more than once."""
    expect_pick("x[[[1, 0], [1, 1]]]", np.array([[1, 0], [1, 1]]), TABLE)
    expect_pick("x[[1, 0, 1], [2, 1, 2]]", (np.array([1, 0, 1]), np.array([2, 1, 2])), TABLE)


def test_twice():
    """A second backward adds the same gradients again, and no more."""
    x = leaf([2, 3, 5])
    picked = x[np.array([1])]
    (gradient,) = send_back("x[[1]]", picked)
    send_back("x[[1]]", picked)
    what = f"x.grad, after x[[1]] sent back a gradient of {gradient} twice"
    expect(what, x.grad, np.array([0, 2 * gradient, 0]))


def test_promises():
    """It keeps the four promises at the top of tensor.py."""
    expect_promises("x[rows]", lambda x: x[np.arange(len(x)) // 2])


def index_for(draw, size, picks):
    """A number, a slice, or a list or an array of `picks` places, for an axis of this size."""
    places = [draw.whole(-size, size - 1) for _ in range(picks)]
    part = slice(draw.choice([None, places[0]]), None, draw.choice([None, 2, -1]))
    return draw.choice([places[0], part, slice(None), places, np.array(places)])


def written(index):
    """An index as it stands between the square brackets."""
    if isinstance(index, tuple):
        return ", ".join(map(written, index)) + ("," if len(index) == 1 else "")
    if isinstance(index, slice):
        return f"{index.start or ''}:" + (f":{index.step}" if index.step else "")
    return "..." if index is ... else show(index)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more indices, of every kind that NumPy takes."""
    x, picks = draw.array(*small_shape(draw, 1, 3, elements=12)), draw.count(2, 4)
    parts = [index_for(draw, size, picks) for size in x.shape]
    some = draw.whole(1, x.ndim)
    mask = draw.array(*x.shape[:some]) > 0
    index = draw.choice(
        [parts[0], tuple(parts), tuple(parts[:some]), (..., parts[-1]), (None, *parts), mask]
    )
    expect_like_reference(draw, f"x[{written(index)}]", lambda x: x[index], x=x)
