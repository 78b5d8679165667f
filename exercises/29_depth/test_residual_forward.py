import numpy as np

from ember.layers import Residual
from ember.module import Module, Parameter
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


class Scale(Module):
    """Multiplies by a knob, and counts its calls."""

    def __init__(self, factor):
        self.factor = Parameter(np.array(factor))
        self.calls = 0

    def __call__(self, x):
        self.calls += 1
        return self.forward(x)

    def forward(self, x):
        return x * self.factor


def run(layer, x):
    result = Residual(layer)(x)
    require(isinstance(result, Tensor), f"Got a {type(result).__name__}, not a Tensor.")
    return result


def test_adds():
    """Round a layer that multiplies by 10, the row 1, -2 becomes 11, -22."""
    x = Tensor(np.array([[1.0, -2.0]]))
    expect("[[1, -2]], with a layer of times 10", run(Scale(10.0), x).data, np.array([[11, -22]]))
    expect("x afterwards", x.data, np.array([[1, -2]]))


def test_idle_layer():
    """If the layer returns zeros, the input comes through as it was."""
    result = run(Scale(0.0), Tensor(np.array([3.0, -4.0, 5.0])))
    expect("[3, -4, 5], with a layer of times 0", result.data, np.array([3, -4, 5]))


def test_one_call():
    """The layer is called once, as layer(x)."""
    layer = Scale(3.0)
    run(layer, Tensor(np.ones(2)))
    expect("The number of times that self.layer(x) was called", layer.calls, 1)


def test_both_ways():
    """The gradient comes back both through the layer and past it."""
    numbers, upstream = np.array([1.0, -2.0, 4.0]), np.array([2.0, 5.0, -1.0])
    layer, x = Scale([3.0, 0.0, -0.5]), Tensor(numbers.copy(), requires_grad=True)
    result = run(layer, x)
    require(result.requires_grad, "The result has no link back to x, so no gradient can reach it.")
    result.backward(upstream)
    expect_slopes(
        "Residual round a layer that multiplies by a factor",
        lambda x, factor: ((x + x * factor) * upstream).sum(),
        {"x": numbers, "factor": layer.factor.data},
        {"x": x.grad, "factor": layer.factor.grad},
    )


@generated(cases=20)
def test_generated(draw):
    """Results and gradients are right on many more shapes and layers."""
    shape = draw.shape()
    factor = draw.array(*shape)
    layer = Scale(factor)
    block = Residual(layer).train(draw.chance())
    for number in (1, 2):
        numbers, upstream = draw.array(*shape), draw.array(*shape)
        x = Tensor(numbers.copy(), requires_grad=True)
        what = f"Call {number}, with training = {block.training}, on x = {show(numbers)}"
        what += f"\nround a layer that multiplies by {show(factor)}"
        result = block(x)
        expect(what, result.data, numbers + numbers * factor)
        expect(f"{what}\nThe number of calls of the layer so far", layer.calls, number)
        require(result.requires_grad, f"{what}\nThe result has no link back to x.")
        result.backward(upstream)
        expect(f"{what}\nx.grad, after backward({show(upstream)})", x.grad, upstream * (1 + factor))
