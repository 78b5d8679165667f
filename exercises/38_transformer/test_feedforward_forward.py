import numpy as np

from ember.tensor import Tensor
from ember.transformer import FeedForward
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.attention_twins import expect_same
from exercises.support.transformers import (
    data_of,
    expect_all_reached,
    expect_input_slopes,
    feed_forward,
    numbers,
    scramble,
)


def make(width):
    return FeedForward(width, np.random.default_rng(0))


def test_by_hand():
    """With hand-set knobs, 2 becomes 14 and -1 becomes -3."""
    layer = make(1)
    layer.expand.weight.data[:, 0] = [1, -1, 2, 0]
    layer.shrink.weight.data[0] = [1, -3, 3, 5]
    got = data_of(layer(Tensor([[[2], [-1]]])))
    what = "2 and -1, with expand's weights 1, -1, 2, 0 and shrink's 1, -3, 3, 5"
    expect(what, got, np.array([[[14], [-3]]]))


def test_batch():
    """Every position of a batch goes through the same small network."""
    layer, x = make(3), numbers(2, 5, 3)
    expected = feed_forward(x, scramble(layer))
    expect("The layer on the shape (2, 5, 3)", data_of(layer(Tensor(x))), expected)


def test_gradients():
    """Gradients reach x and both layers."""
    layer = make(3)
    knobs = scramble(layer)
    expect_input_slopes("Width 3", layer, lambda x: feed_forward(x, knobs), numbers(1, 2, 3))
    expect_all_reached(layer)


def test_whole_arrays():
    """float32 stays float32, with no loop over texts or positions."""
    layer = make(2)
    small, large = (Tensor(np.ones(shape, np.float32)) for shape in [(1, 2, 2), (30, 30, 2)])
    expect_float32("The layer on a float32 tensor", data_of(layer(small)))
    expect_no_loop(lambda: layer(small), lambda: layer(large))


@generated(cases=14)
def test_generated(draw):
    """Results and gradients are right for many more sizes and knobs."""
    x = draw.array(draw.count(1, 3), draw.count(1, 3), draw.count(1, 3))
    width, rng = x.shape[-1], np.random.default_rng(0)
    layer, twin = FeedForward(width, rng), draw.reference(FeedForward)(width, rng)
    mine, theirs = dict(layer.named_parameters()), dict(twin.named_parameters())
    what = f"The layer on {show(x)}"
    for name, knob in theirs.items():
        knob.data = draw.array(*knob.shape)  # Round knobs, so that `relu` meets exact zeros.
        mine[name].data = knob.data.copy()
        what += f"\n{name} is {show(knob.data)}"
    mine["x"] = Tensor(x.copy(), requires_grad=True)
    theirs["x"] = draw.reference(Tensor)(x, requires_grad=True)
    expect_same(draw, what, layer(mine["x"]), twin(theirs["x"]), mine, theirs)
