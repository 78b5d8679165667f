import numpy as np

from ember.attention import MultiheadAttention
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_layer_like_twin
from exercises.support.transformers import (
    attention,
    data_of,
    expect_all_reached,
    expect_causal,
    expect_input_slopes,
    linear,
    numbers,
    scramble,
)


def make(width, heads):
    return MultiheadAttention(width, heads, np.random.default_rng(0))


def test_one_position():
    """A lone position gathers its own value, which goes through `output`."""
    layer, x = make(4, 2), np.array([[[1.0, 2.0, 0.0, -1.0]]])
    knobs = scramble(layer)
    expected = linear(linear(x, knobs, "value"), knobs, "output")
    expect("The layer on the one position [1, 2, 0, -1]", data_of(layer(Tensor(x))), expected)


def test_causal():
    """No position can see a later one."""
    layer = make(6, 2)
    scramble(layer)
    expect_causal(lambda x: layer(Tensor(x)), numbers(2, 4, 6), numbers(2, 4, 6, seed=1))


def test_heads():
    """With 1, 2 or 3 heads, each head uses its own attention weights."""
    for heads in 1, 2, 3:
        layer, x = make(6, heads), numbers(2, 5, 6)
        expected = attention(x, scramble(layer), heads)
        expect(f"The shape (2, 5, 6), with heads={heads}", data_of(layer(Tensor(x))), expected)


def test_gradients():
    """Gradients reach x and all four layers."""
    layer = make(4, 2)
    knobs = scramble(layer)
    expect_input_slopes("2 heads", layer, lambda x: attention(x, knobs, 2), numbers(1, 3, 4))
    expect_all_reached(layer)


def test_whole_arrays():
    """float32 stays float32, with no loop over texts, heads or positions."""
    few, many = make(4, 2), make(16, 16)
    small, large = (Tensor(np.ones(shape, np.float32)) for shape in [(1, 2, 4), (12, 16, 16)])
    expect_float32("The layer on a float32 tensor", data_of(few(small)))
    expect_no_loop(lambda: few(small), lambda: many(large))


@generated(cases=8)
def test_generated(draw):
    """Results and gradients are right for many more sizes and knobs."""
    heads, size = draw.count(1, 4), draw.count(1, 3)
    x = draw.array(draw.count(1, 3), draw.count(), heads * size) / 2
    expect_layer_like_twin(draw, MultiheadAttention, x, width=heads * size, heads=heads)
