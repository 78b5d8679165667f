import numpy as np

from ember.attention import split_heads
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_like_twin
from exercises.support.transformers import data_of, expect_input_slopes, numbers


def slices(x, heads):
    return np.stack(np.split(x, heads, axis=2), axis=1)


def test_three_positions():
    """Head 0 gets the left half of each position, head 1 the right."""
    rows = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]
    halves = np.array([[[[1, 2], [5, 6], [9, 10]], [[3, 4], [7, 8], [11, 12]]]])
    expect(f"split_heads([{rows}], 2)", data_of(split_heads(Tensor([rows]), 2)), halves)


def test_other_sizes():
    """A batch of width 12 can be split into 1, 3 or 12 heads."""
    x = numbers(2, 5, 12)
    for heads in 1, 3, 12:
        got = data_of(split_heads(Tensor(x), heads))
        expect(f"The shape (2, 5, 12), split with heads={heads}", got, slices(x, heads))


def test_gradient():
    """Each number's gradient goes back to the place that it came from."""
    x = numbers(1, 2, 6)
    expect_input_slopes("3 heads", lambda x: split_heads(x, 3), lambda x: slices(x, 3), x)


def test_whole_arrays():
    """float32 stays float32, and there is no Python loop."""
    small, large = (Tensor(np.ones(shape, np.float32)) for shape in [(1, 2, 4), (20, 30, 80)])
    expect_float32("Splitting a float32 tensor", data_of(split_heads(small, 2)))
    expect_no_loop(lambda: split_heads(small, 2), lambda: split_heads(large, 80))


@generated(cases=30)
def test_generated(draw):
    """Results and gradients are right for many more shapes."""
    batch, heads, length, size = draw.shape(4, 4)
    x = draw.array(batch, length, heads * size)
    expect_like_twin(draw, split_heads, {"x": x}, heads=heads)
