import numpy as np

from ember.blocks import silu
from ember_cli.kit.checks import expect, require
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_like_twin
from exercises.support.probes import expect_gradient, expect_lean, expect_values, leaf, send_back
from exercises.support.tensor_inputs import small_shape


def plain(x):
    return x / (1 + np.exp(-x))


def test_by_hand():
    """The elements -2, 0 and 2 give about -0.238, 0 and 1.762."""
    expect_values("silu(x)", silu, [-2, 0, 2], [-0.23840584, 0, 1.76159416])


def test_gradient():
    """The gradient is the measured one, below 0 and at 0 too."""
    expect_gradient("silu(x)", silu, plain, [[-3, -0.5], [0, 2]])


def test_far_from_zero():
    """Nothing overflows at 1000 or -1000, on the way there or back."""
    what, x, overflows = "silu(x) for x = [1000, -1000]", leaf([1000, -1000]), []
    with np.errstate(all="ignore", over="call", call=lambda *_: overflows.append(True)):
        result = silu(x)
        upstream = send_back(what, result)
    require(not overflows, f"{what}\nA number overflowed on the way.")
    expect(what, result.data, np.array([1000.0, 0]), tol=1e-9)
    expect(f"The gradient of {what}", x.grad, upstream * [1, 0], tol=1e-9)


def test_whole_arrays():
    """float32 stays float32, with no loop over elements."""
    expect_lean("silu(x)", silu)


@generated(cases=20)
def test_generated(draw):
    """Results and gradients are right on many more shapes and numbers."""
    x = np.asarray(draw.array(*small_shape(draw)) * draw.choice([1, 1, 0.01, 10]))
    expect_like_twin(draw, silu, {"x": x})
