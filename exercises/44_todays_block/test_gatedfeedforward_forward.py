import numpy as np

from ember.blocks import GatedFeedForward, Projection
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop, require
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_layer_like_twin
from exercises.support.tensor_inputs import small_shape
from exercises.support.transformers import (
    data_of,
    expect_all_reached,
    expect_input_slopes,
    numbers,
    scramble,
)


class Counted(Projection):
    calls = 0

    def forward(self, x):
        self.calls += 1
        return super().forward(x)


def plain(x, knobs):
    gates, messages = np.split(x @ knobs["expand.weight"].T, 2, axis=-1)
    return (gates / (1 + np.exp(-gates)) * messages) @ knobs["shrink.weight"].T


def test_one_neuron():
    """A message of 3 behind a gate of 2 comes through as about 5.28."""
    layer = GatedFeedForward(1, 1)
    layer.expand.weight.data[:, 0] = [2, 3]
    layer.shrink.weight.data[:] = 1
    what = "[[1]], with expand's weights 2 and 3, and shrink's 1"
    expect(what, data_of(layer(Tensor([[1]]))), np.array([[5.284782]]), rel=1e-5)


def test_two_neurons():
    """Two neurons with opposite gates multiply 3 by 4, and 5 by -6."""
    layer = GatedFeedForward(2, 2)
    layer.expand.weight.data[:] = [[1, 0], [-1, 0], [0, 1], [0, 1]]
    layer.shrink.weight.data[0] = [1, -1]
    what = "[[3, 4], [5, -6]], with expand's rows [1, 0], [-1, 0], [0, 1], [0, 1]"
    what += "\nand shrink's rows [1, -1], [0, 0]"
    got = data_of(layer(Tensor([[3, 4], [5, -6]])))
    expect(what, got, np.array([[12, 0], [-30, 0]]), rel=1e-5)


def test_any_axes():
    """It works on a batch of texts, and on a single row."""
    layer = GatedFeedForward(2, 3)
    knobs = scramble(layer)
    for x in numbers(2, 4, 2), numbers(2):
        what = f"3 neurons on the shape {x.shape}"
        expect(what, data_of(layer(Tensor(x))), plain(x, knobs), rel=1e-6, tol=1e-9)


def test_gradients():
    """Gradients reach x and both layers."""
    layer = GatedFeedForward(2, 3)
    knobs = scramble(layer)
    expect_input_slopes("3 neurons", layer, lambda x: plain(x, knobs), numbers(2, 2))
    expect_all_reached(layer)


def test_once_each():
    """Each of the two layers is called once."""
    layer = GatedFeedForward(2, 3)
    layer.expand, layer.shrink = Counted(2, 6), Counted(3, 2)
    layer(Tensor([[1, 2]]))
    for name, part in ("expand", layer.expand), ("shrink", layer.shrink):
        require(part.calls == 1, f"`{name}` was called {part.calls} times, and not once.")


def test_whole_arrays():
    """float32 stays float32, with no loop over positions or neurons."""
    few, many = GatedFeedForward(2, 2), GatedFeedForward(2, 60)
    small, large = (Tensor(np.ones(shape, np.float32)) for shape in [(1, 2, 2), (12, 12, 2)])
    expect_float32("The layer on a float32 tensor", data_of(few(small)))
    expect_no_loop(lambda: few(small), lambda: many(large))


@generated(cases=10)
def test_generated(draw):
    """Results and gradients are right for many more sizes and knobs."""
    x = draw.array(*small_shape(draw, 1, 4))
    expect_layer_like_twin(draw, GatedFeedForward, x, width=x.shape[-1], hidden=draw.count(1, 4))
