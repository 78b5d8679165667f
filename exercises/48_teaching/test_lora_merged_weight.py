import numpy as np

from ember_cli.kit.checks import expect, expect_float32, require
from ember_cli.kit.generated import generated
from exercises.support.detours import described, detoured, drawn, weights_of


def expect_merged(layer, expected):
    before, case = weights_of(layer), f"with {described(layer)}"
    merged = layer.merged_weight()
    expect(f"The merged weight {case}", merged, np.array(expected, float))
    expect(f"The three weights after merging {case}", weights_of(layer), before)
    require(
        not np.shares_memory(merged, layer.frozen.weight.data),
        "It returned the frozen weight itself, and not a new array.",
    )
    return merged


def test_small():
    """The docstring's example gives [[7, 12], [0, 1]]."""
    expect_merged(detoured([[1, 0], [0, 1]], [[1, 2]], [[3], [0]], 2), [[7, 12], [0, 1]])


def test_rank_two():
    """With a rank of 2, both ways through the detour count."""
    layer = detoured([[1, 2], [3, 4]], [[1, 0], [2, 4]], [[2, 1], [0, -1]], 0.5)
    expect_merged(layer, [[3, 4], [2, 2]])


def test_oblong():
    """A layer from 3 numbers to 2 keeps its shape, and float32 stays float32."""
    layer = detoured([[1, 2, 3], [4, 5, 6]], [[1, 0, -1]], [[2], [1]], 1.0, np.float32)
    expect_float32("The merged weight", expect_merged(layer, [[3, 2, 1], [5, 5, 5]]))


@generated(cases=25)
def test_generated(draw):
    """It is right for many more shapes and knobs."""
    layer = drawn(draw)
    layer.frozen.weight.data *= draw.choice([1, 1, 1.1])
    frozen, down, up = weights_of(layer)
    expect_merged(layer, frozen + layer.scale * np.einsum("or,ri->oi", up, down))
