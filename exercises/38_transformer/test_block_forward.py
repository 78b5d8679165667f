import numpy as np

from ember.tensor import Tensor
from ember.transformer import Block
from ember_cli.kit.checks import expect, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_layer_like_twin
from exercises.support.transformers import (
    block,
    data_of,
    expect_all_reached,
    expect_causal,
    expect_input_slopes,
    numbers,
    scramble,
)


def make(width, heads):
    return Block(width, heads, np.random.default_rng(0))


def test_silent_layers():
    """If both layers give only zeros, x comes out as it went in."""
    layer, x = make(4, 2), np.array([[[1.0, 2.0, 3.0, 10.0]]])
    layer.attention.output.weight.data[:] = 0
    layer.feed_forward.shrink.weight.data[:] = 0
    expect("[1, 2, 3, 10] through a block of silent layers", data_of(layer(Tensor(x.copy()))), x)


def test_two_steps():
    """Attention comes first, and each step has its own norm."""
    layer, x = make(6, 2), numbers(2, 5, 6)
    expected = block(x, scramble(layer), heads=2)
    expect("A block on the shape (2, 5, 6)", data_of(layer(Tensor(x))), expected)


def test_causal():
    """No position can see a later one."""
    layer = make(4, 2)
    scramble(layer)
    expect_causal(lambda x: layer(Tensor(x)), numbers(2, 3, 4), numbers(2, 3, 4, seed=1))


def test_gradients():
    """Gradients reach every knob, and x by all its ways."""
    layer = make(4, 2)
    knobs = scramble(layer)
    expect_input_slopes("A block", layer, lambda x: block(x, knobs, heads=2), numbers(1, 2, 4))
    expect_all_reached(layer)


def test_whole_arrays():
    """There is no Python loop over texts or positions."""
    layer, small, large = make(4, 2), Tensor(numbers(1, 2, 4)), Tensor(numbers(20, 20, 4))
    expect_no_loop(lambda: layer(small), lambda: layer(large))


@generated(cases=8)
def test_generated(draw):
    """Results and gradients are right for many more sizes and knobs."""
    heads, size = draw.count(1, 3), draw.count(1, 3)
    x = draw.array(draw.count(1, 2), draw.count(1, 4), heads * size)
    expect_layer_like_twin(draw, Block, x, width=heads * size, heads=heads)
