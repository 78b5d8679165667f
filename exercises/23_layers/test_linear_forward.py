import numpy as np

from ember.nn import Linear
from ember_cli.kit.checks import expect, expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.operations import spell
from exercises.support.probes import data_of, expect_lean, expect_values, leaf, send_back

WEIGHT, BIAS = [[1, 0], [2, -1], [0, 3]], [0, 10, 0]


def linear(weight, bias, dtype=np.float64):
    layer = Linear(len(weight[0]), len(weight), np.random.default_rng(0))
    layer.weight.data, layer.bias.data = np.array(weight, dtype), np.array(bias, dtype)
    return layer


def expect_outputs(weight, bias, x, expected):
    what = f"With weight {weight} and bias {bias}:\nforward(x)"
    expect_values(what, linear(weight, bias).forward, x, expected)


def test_square():
    """Each output uses its own row of weights, and its own bias."""
    expect_outputs([[1, 2], [3, 4]], [0.5, -1], [[1, 10]], [[21.5, 42]])


def test_table():
    """Two examples with 2 inputs each give two rows of 3 outputs."""
    expect_outputs(WEIGHT, BIAS, [[4, 5], [1, -2]], [[4, 13, 15], [1, 14, -6]])


def test_one_output():
    """A layer with one output gives a column, of shape (n, 1)."""
    expect_outputs([[2, -1, 3]], [1], [[1, 0, 2], [0, 4, 0]], [[9], [-3]])


def test_gradients():
    """Gradients reach x, the weight and the bias."""
    layer, x = linear(WEIGHT, BIAS), leaf([[4, 5], [1, -2]])
    upstream = send_back("forward(x)", layer.forward(x))
    tensors = {"x": x, "weight": layer.weight, "bias": layer.bias}
    expect_slopes(
        "A layer with 2 inputs and 3 outputs, on 2 examples",
        lambda x, weight, bias: np.sum((x @ weight.T + bias) * upstream),
        {name: tensor.data for name, tensor in tensors.items()},
        {name: tensor.grad for name, tensor in tensors.items()},
    )


def test_lean():
    """It keeps float32, and has no loop over examples or neurons."""

    def forward(x):
        width = x.shape[1]
        return linear(np.ones((width, width)), np.ones(width), np.float32).forward(x)

    expect_lean("forward(x)", forward)


@generated(cases=14)
def test_generated(draw):
    """It is right for many more layers, also after their knobs have moved."""
    inputs, outputs = draw.count(1, 3), draw.count(1, 3)
    layer = linear(np.zeros((outputs, inputs)), np.zeros(outputs)).train(draw.chance())
    for again in ("", " on a layer that has been used before"):
        x = draw.array(draw.count(1, 3), inputs)
        weight, bias = draw.array(outputs, inputs), draw.array(outputs)
        layer.weight.data, layer.bias.data = weight.copy(), bias.copy()
        layer.weight.grad = layer.bias.grad = None
        what = f"forward(x){again}, with\nx = {spell(x)}"
        what += f"\nweight = {spell(weight)}\nbias = {spell(bias)}"
        table = leaf(x)
        result = layer.forward(table)
        expect(what, data_of(what, result), x @ weight.T + bias)
        grad = send_back(what, result)
        what += f"\nThe result's gradient is {spell(grad)}"
        expect(f"x.grad, after {what}", table.grad, grad @ weight)
        expect(f"weight.grad, after {what}", layer.weight.grad, grad.T @ x)
        expect(f"bias.grad, after {what}", layer.bias.grad, grad.sum(axis=0))
