import numpy as np

from ember.attention import MultiheadAttention
from ember.looking import head_weights
from ember.tensor import Tensor
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.attending import hide_later, plain_weights
from exercises.support.transformers import data_of, linear, numbers, scramble


def expect_weights(x, heads):
    batch, length, width = x.shape
    layer = MultiheadAttention(width, heads, np.random.default_rng(0))
    knobs = scramble(layer)
    query, key = (
        linear(x, knobs, name).reshape(batch, length, heads, -1).swapaxes(1, 2)
        for name in ("query", "key")
    )
    what = f"The weights of a layer with heads={heads} and random knobs, on {show(x)}"
    got = data_of(head_weights(layer, Tensor(x.copy())))
    expect(what, got, plain_weights(query, key, hide_later(length)), rel=1e-5, tol=1e-6)


def test_equal_positions():
    """Among equal positions, each shares its weight between itself and those before it."""
    layer = MultiheadAttention(2, 1, np.random.default_rng(0))
    got = data_of(head_weights(layer, Tensor(np.ones((1, 2, 2)))))
    expect("The weights for two equal positions", got, np.array([[[[1, 0], [0.5, 0.5]]]]), tol=1e-6)


def test_one_head():
    """The weights come from the layer's own queries and keys."""
    expect_weights(numbers(1, 3, 2), heads=1)


def test_two_heads():
    """Every head of every text has weights of its own."""
    expect_weights(numbers(3, 4, 6), heads=2)


@generated(cases=15)
def test_generated(draw):
    """It is right for many more layers and texts."""
    heads = draw.count(1, 3)
    x = draw.array(draw.count(1, 2), draw.count(1, 4), heads * draw.count(1, 3))
    expect_weights(x / 4, heads)
