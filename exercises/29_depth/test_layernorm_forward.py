import numpy as np

from ember.layers import LayerNorm
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def layer_with(weight, bias, eps):
    layer = LayerNorm(len(weight), eps)
    layer.weight.data, layer.bias.data = np.array(weight, float), np.array(bias, float)
    return layer


def run(layer, x):
    result = layer(x)
    require(isinstance(result, Tensor), f"Got a {type(result).__name__}, not a Tensor.")
    return result


def test_fresh_layer():
    """A fresh layer turns the row 1, 7 into about -1, 1, in float32."""
    result = run(LayerNorm(2), Tensor([[1, 7]])).data
    expect("LayerNorm(2) on [[1, 7]]", result, np.array([[-1, 1]]), rel=1e-4)
    expect_float32("LayerNorm(2) on a float32 tensor", result)


def test_knobs():
    """Each column is scaled by its weight, and then shifted by its bias."""
    result = run(layer_with([2, 3], [10, 20], 1e-5), Tensor(np.array([[1.0, 7.0], [9.0, 1.0]])))
    what = "[[1, 7], [9, 1]] with weight [2, 3] and bias [10, 20]"
    expect(what, result.data, np.array([[8, 23], [12, 17]]), rel=1e-4)


def test_eps():
    """The layer uses the eps that it was given."""
    result = run(layer_with([1, 1], [0, 0], 16.0), Tensor(np.array([[1.0, 7.0]])))
    expect("[[1, 7]] with eps 16", result.data, np.array([[-0.6, 0.6]]))


def test_gradients():
    """With three axes too, gradients reach x, weight and bias."""
    numbers, upstream = np.random.default_rng(0).normal(size=(2, 2, 2, 3))
    at = {"x": numbers, "weight": np.array([2, -1, 0.5]), "bias": np.array([1.0, 0.0, -3.0])}

    def by_hand(x, weight, bias):
        centred = x - x.mean(axis=-1, keepdims=True)
        return centred / np.sqrt(x.var(axis=-1, keepdims=True) + 0.1) * weight + bias

    layer, x = layer_with(at["weight"], at["bias"], 0.1), Tensor(numbers.copy(), requires_grad=True)
    result = run(layer, x)
    expect("The result for x of shape (2, 2, 3)", result.data, by_hand(**at))
    require(result.requires_grad, "The result has no link back to x, weight or bias.")
    result.backward(upstream)
    slopes = {"x": x.grad, "weight": layer.weight.grad, "bias": layer.bias.grad}
    expect_slopes("LayerNorm(3)", lambda **at: (by_hand(**at) * upstream).sum(), at, slopes)


@generated(cases=24)
def test_generated(draw):
    """Results and gradients are right on many more shapes and knobs."""
    numbers, eps = draw.array(*draw.shape()), draw.choice([1e-5, 0.25, 1.0])
    width, upstream = numbers.shape[-1], draw.array(*numbers.shape)
    weight, bias = draw.array(width), draw.array(width)
    layer = layer_with(weight, bias, eps).train(draw.chance())
    right = draw.reference(LayerNorm)(width, eps)
    right.weight.data, right.bias.data = weight, bias
    x, twin = Tensor(numbers.copy(), True), draw.reference(Tensor)(numbers, True)
    what = f"x = {show(numbers)}\nweight = {show(weight)}, bias = {show(bias)}"
    what += f", eps = {eps}, training = {layer.training}"
    result, expected = run(layer, x), right(twin)
    expect(what, result.data, expected.data, rel=1e-6, tol=1e-6)
    expect(f"{what}\nx afterwards", x.data, numbers)
    require(result.requires_grad, f"{what}\nThe result has no link back to x, weight or bias.")
    result.backward(upstream)
    expected.backward(upstream)
    what += f"\nAfter backward({show(upstream)})"
    pairs = {
        "x": (x, twin),
        "weight": (layer.weight, right.weight),
        "bias": (layer.bias, right.bias),
    }
    for name, (yours, theirs) in pairs.items():
        expect(f"{what}, {name}.grad", yours.grad, theirs.grad, rel=1e-6, tol=1e-6)
