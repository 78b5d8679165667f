import numpy as np

from ember.attention import merge_heads
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_like_twin
from exercises.support.transformers import data_of, expect_input_slopes, numbers


def side_by_side(x):
    return np.concatenate([x[:, head] for head in range(x.shape[1])], axis=2)


def test_three_positions():
    """Each position gets its numbers from head 0, then from head 1."""
    halves = [[[1, 2], [5, 6], [9, 10]], [[3, 4], [7, 8], [11, 12]]]
    rows = np.array([[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]])
    expect(f"merge_heads([{halves}])", data_of(merge_heads(Tensor([halves]))), rows)


def test_other_sizes():
    """It works on a batch, with one head, and with one position."""
    for shape in (2, 3, 5, 4), (2, 1, 3, 4), (3, 2, 1, 5):
        x = numbers(*shape)
        expect(f"Merging the shape {shape}", data_of(merge_heads(Tensor(x))), side_by_side(x))


def test_gradient():
    """Each number's gradient goes back to the head that it came from."""
    expect_input_slopes("Merging 3 heads", merge_heads, side_by_side, numbers(1, 3, 2, 2))


def test_whole_arrays():
    """float32 stays float32, and there is no Python loop."""
    small, large = (Tensor(np.ones(shape, np.float32)) for shape in [(1, 2, 3, 2), (20, 60, 30, 2)])
    expect_float32("Merging a float32 tensor", data_of(merge_heads(small)))
    expect_no_loop(lambda: merge_heads(small), lambda: merge_heads(large))


@generated(cases=30)
def test_generated(draw):
    """Results and gradients are right for many more shapes."""
    expect_like_twin(draw, merge_heads, {"x": draw.array(*draw.shape(4, 4))})
