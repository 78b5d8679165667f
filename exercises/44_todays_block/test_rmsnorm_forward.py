import numpy as np

from ember.blocks import RMSNorm
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.attention_twins import expect_same
from exercises.support.probes import expect_gradient, expect_lean, expect_values, leaf, send_back
from exercises.support.tensor_inputs import small_shape


def norm(weight, eps, kind=RMSNorm):
    layer = kind(len(weight), eps)
    layer.weight.data = np.array(weight, float)
    return layer


def test_one_row():
    """With eps 0 and weights of 1, the row 1, 7 becomes 0.2, 1.4."""
    expect_values("RMSNorm with eps 0", norm([1, 1], 0.0), [[1, 7]], [[0.2, 1.4]])


def test_rows():
    """Each row is scaled on its own, and keeps its signs."""
    rows, scaled = [[10, -70], [-3, -3]], [[0.2, -1.4], [-1, -1]]
    expect_values("RMSNorm with eps 0", norm([1, 1], 0.0), rows, scaled)


def test_weight():
    """Each column is then scaled by its weight."""
    what = "RMSNorm with eps 0 and the weight [2, -3]"
    expect_values(what, norm([2, -3], 0.0), [[1, 7]], [[0.4, -4.2]])


def test_eps():
    """The layer's eps is added to the mean square, so a row of zeros stays zeros."""
    what = "RMSNorm with eps 75 and the weight [2, 3]"
    expect_values(what, norm([2, 3], 75.0), [[1, 7], [0, 0]], [[0.2, 2.1], [0, 0]])


def test_gradients():
    """With three axes too, gradients reach x and the weight."""
    what, weight = "RMSNorm with eps 1 and the weight [2, -3]", [2, -3]
    rows = np.array([[[1.0, 7.0], [-2.0, 0.5]]])

    def scaled(x):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1)

    expect_gradient(what, norm(weight, 1.0), lambda x: scaled(x) * weight, rows)
    layer = norm(weight, 1.0)
    upstream = send_back(what, layer(leaf(rows)))
    require(layer.weight.grad is not None, "No gradient reached the weight. Avoid its `.data`.")
    expected = (scaled(rows) * upstream).sum((0, 1))
    expect(f"The gradient of the weight, in {what}", layer.weight.grad, expected, rel=1e-6)


def test_whole_arrays():
    """float32 stays float32, with no loop over rows or columns."""
    expect_lean("RMSNorm", lambda x: RMSNorm(x.shape[-1])(x))


@generated(cases=14)
def test_generated(draw):
    """Results and gradients are right on many more shapes and knobs."""
    x = draw.array(*small_shape(draw, 1, 4)) * draw.choice([1, 1, 0.001, 1000])
    weight, eps = draw.array(x.shape[-1]), draw.choice([1e-5, 1e-6, 0.25])
    layer, twin = norm(weight, eps), norm(weight, eps, draw.reference(RMSNorm))
    mine = {"x": Tensor(x.copy(), True), "weight": layer.weight}
    theirs = {"x": draw.reference(Tensor)(x, True), "weight": twin.weight}
    what = f"RMSNorm with eps {eps} and the weight {show(weight)}, on {show(x)}"
    expect_same(draw, what, layer(mine["x"]), twin(theirs["x"]), mine, theirs)
