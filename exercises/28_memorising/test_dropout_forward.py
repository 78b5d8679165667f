import numpy as np

from ember.layers import Dropout
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop, expect_slopes, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def dropout(p, seed=0):
    return Dropout(p, np.random.default_rng(seed))


def run(layer, x):
    result = layer(x)
    require(isinstance(result, Tensor), f"Got a {type(result).__name__}, not a Tensor.")
    expect("The shape of the result", result.shape, x.shape)
    return result


def test_survivors():
    """With p = 0.25, each 3 becomes either 0 or 4."""
    x = Tensor(np.full((10, 20), 3.0))
    values = sorted(set(run(dropout(0.25), x).data.round(6).ravel().tolist()))
    expect("The different values that 200 threes become, with p = 0.25", values, [0.0, 4.0])
    expect("x afterwards", x.data, np.full((10, 20), 3.0))


def test_how_many():
    """About a fraction p of the elements is silenced, and none if p is 0."""
    x = Tensor(np.ones((100, 200)))
    for p in (0.2, 0.7):
        silenced = float(np.mean(run(dropout(p), x).data == 0))
        expect(f"The fraction silenced with p = {p}", round(silenced, 1), p)
    expect("Ones after dropout with p = 0", run(dropout(0.0), x).data, np.ones((100, 200)))


def test_in_use():
    """After eval(), nothing is silenced or scaled, and gradients flow."""
    numbers = np.array([[3.0, -1.0, 5.0], [2.0, 8.0, -6.0]])
    result = run(dropout(0.75).eval(), Tensor(numbers.copy(), requires_grad=True))
    expect("The result after eval(), with p = 0.75", result.data, numbers)
    require(result.requires_grad, "After eval(), the result has no link back to x.")


def test_fresh_draws():
    """Each call draws afresh from self.rng, for each element on its own."""
    x, layer = Tensor(np.ones((40, 50, 6))), dropout(0.4)
    first, second = run(layer, x).data, run(layer, x).data
    require((first != second).any(), "Two calls silenced exactly the same elements.")
    for axis in range(3):
        varies = np.diff(first, axis=axis).any()
        require(varies, f"In a (40, 50, 6) tensor, all along axis {axis} share one fate.")
    again, other = run(dropout(0.4), x).data, run(dropout(0.4, seed=1), x).data
    require((first == again).all(), "The same seed gave another result. Draw from self.rng.")
    require((first != other).any(), "Another seed gave the same result. Draw from self.rng.")


def test_gradient():
    """Gradients pass through the survivors only, scaled in the same way."""
    numbers = np.arange(1.0, 13.0).reshape(3, 4)
    upstream = numbers[::-1] - 4.5
    x = Tensor(numbers.copy(), requires_grad=True)
    result = run(dropout(0.4), x)
    require(result.requires_grad, "The result has no link back to x, so no gradient can reach it.")
    kept = result.data != 0
    result.backward(upstream)
    expect_slopes(
        "Dropout with p = 0.4",
        lambda x: (x * kept / 0.6 * upstream).sum(),
        {"x": numbers},
        {"x": x.grad},
    )


def test_whole_arrays():
    """It has no loop over elements, and float32 stays float32."""
    small, large = (Tensor(np.ones((size, size), np.float32)) for size in (2, 200))
    layer = dropout(0.3)
    expect_no_loop(lambda: layer(small), lambda: layer(large))
    expect_float32("Dropout of a float32 tensor", run(layer, small).data)


def test_single_element():
    """Even a lone element is silenced in some calls and kept in others."""
    x, layer = Tensor(np.ones(1)), dropout(0.5)
    values = sorted({round(layer(x).item(), 6) for _ in range(40)})
    expect("The different values that [1] becomes in 40 calls, with p = 0.5", values, [0.0, 2.0])


@generated(cases=20)
def test_generated(draw):
    """It is right on many more tensors, as train() and eval() take turns."""
    layer, calls = dropout(draw.choice([0.0, 0.25, 0.5, 0.9]), draw.seed()), []
    for _ in range(2):
        numbers, training = draw.array(*draw.shape()), draw.chance(0.7)
        x = Tensor(numbers.copy(), requires_grad=True)
        calls.append((numbers, training, x, run(layer.train(training), x)))
    for number, (numbers, training, x, result) in enumerate(calls, start=1):
        p, mode = (layer.p, "in training") if training else (0, "after eval()")
        what = f"Call {number} of 2, with p = {layer.p}, {mode}, on x = {show(numbers)}"
        require(result.requires_grad, f"{what}\nThe result has no link back to x.")
        result.backward(3)
        # Which elements survive is up to the layer. For a 0, only its gradient tells.
        kept = np.where(numbers != 0, result.data != 0, x.grad != 0) | (p == 0)
        expect(what, result.data, numbers * kept / (1 - p), rel=1e-6)
        expect(f"{what}\nThe dtype of the result", result.data.dtype, numbers.dtype)
        expect(f"{what}\nx afterwards", x.data, numbers)
        expect(f"{what}\nx.grad, for a gradient of 3s", x.grad, 3 * kept / (1 - p), rel=1e-6)
