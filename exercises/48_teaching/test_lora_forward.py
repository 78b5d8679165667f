import numpy as np

from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.detours import described, detoured, drawn, weights_of
from exercises.support.talking import expect_no_large_table
from exercises.support.transformers import data_of, weighted_backward


def expect_outputs(layer, x, expected):
    given, before = Tensor(np.array(x, float), requires_grad=True), weights_of(layer)
    case = f"for x = {given.data.tolist()}, with {described(layer)}"
    result = layer(given)
    expect(f"The result {case}", data_of(result), np.array(expected, float))
    expect(f"x and the weights afterwards, {case}", [given.data, *weights_of(layer)], [x, *before])
    return given, result, case


def expect_gradients(layer, x):
    frozen, down, up = weights_of(layer)
    whole = frozen + layer.scale * up @ down
    given, result, case = expect_outputs(layer, x, x @ whole.T)
    grad = weighted_backward(result)
    of_whole = layer.scale * grad.reshape(-1, len(up)).T @ x.reshape(-1, x.shape[-1])
    expect(f"The gradient of x {case}", given.grad, grad @ whole, tol=1e-9)
    expect(f"The gradient of `up` {case}", layer.up.weight.grad, of_whole @ down.T, tol=1e-9)
    expect(f"The gradient of `down` {case}", layer.down.weight.grad, up.T @ of_whole, tol=1e-9)


def test_small():
    """The frozen 10, 20 and the detour 1, -3, at scale 2, make 12, 14."""
    layer = detoured([[10, 0], [0, 5]], [[-3, 1]], [[1], [-3]], 2)
    expect_outputs(layer, np.array([[1.0, 4.0]]), [[12, 14]])


def test_fresh():
    """While `up` is 0, the layer does what the frozen one does."""
    layer = detoured([[1, 2], [3, 4], [5, 6]], [[7, 8]], [[0], [0], [0]], 2)
    expect_outputs(layer, np.array([[1.0, -2.0]]), [[-3, -5, -7]])


def test_gradients():
    """Gradients reach x, `down` and `up`, at any scale."""
    layer = detoured([[1, 2], [3, 4], [5, 6]], [[1, -2]], [[2], [0], [-1]], 0.5)
    expect_gradients(layer, np.array([[1.0, 2.0], [3.0, -1.0]]))


def test_lean():
    """float32 stays float32, with no loop and no table of the frozen size."""
    layer = detoured(np.ones((200, 200)), np.ones((1, 200)), np.ones((200, 1)), 2.0, np.float32)
    row, rows = (Tensor(np.ones((count, 200), np.float32)) for count in (1, 60))
    expect_float32("The result for a float32 x", data_of(layer(row)))
    expect_no_loop(lambda: layer(row), lambda: layer(rows))
    expect_no_large_table(
        lambda: layer(row), "For one row of x, it built a table as large as the frozen weight."
    )


@generated(cases=8)
def test_generated(draw):
    """Results and gradients are right for many more shapes and knobs."""
    layer = drawn(draw)
    batch = [draw.count(1, 3) for _ in range(draw.whole(0, 2))]
    expect_gradients(layer, draw.array(*batch, layer.frozen.weight.shape[1]))
