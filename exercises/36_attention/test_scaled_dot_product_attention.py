import numpy as np

from ember.attention import scaled_dot_product_attention
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop, expect_slopes, require
from ember_cli.kit.generated import generated
from exercises.support.attending import gradients, hide_later, numbers, plain_weights, random_arrays
from exercises.support.attention_twins import expect_like_twin


def attend(*arrays, **settings):
    tensors = [Tensor(array.copy()) for array in arrays]
    return numbers(scaled_dot_product_attention(*tensors, **settings))


def test_by_hand():
    """Equal scores turn 4, 8, 3 into 5, 5, 5, or if causal into 4, 6, 5."""
    same, values = np.zeros((3, 2)), np.array([[4.0], [8.0], [3.0]])
    what = "attention over the values 4, 8, 3 with equal scores"
    expect(what, attend(same, same, values), np.full((3, 1), 5.0), rel=1e-6)
    causal = attend(same, same, values, is_causal=True)
    expect(f"causal {what}", causal, np.array([[4.0], [6.0], [5.0]]), rel=1e-6)


def test_shapes():
    """Two queries can gather from four keys, with values of any size."""
    query, key, value = random_arrays((2, 3), (4, 3), (4, 5))
    what = "attention for the shapes (2, 3), (4, 3) and (4, 5)"
    expect(what, attend(query, key, value), plain_weights(query, key) @ value, rel=1e-6)


def test_no_later_position():
    """If causal, changing a position changes no result before it."""
    arrays = random_arrays((5, 3), (5, 3), (5, 2))
    before = attend(*arrays, is_causal=True)
    for place in range(1, 5):
        changed = [array.copy() for array in arrays]
        for array in changed:
            array[place] += 3
        after = attend(*changed, is_causal=True)
        require(
            np.allclose(after[:place], before[:place], rtol=0, atol=1e-12),
            f"With is_causal=True, a change at position {place} reached an earlier position.",
        )


def test_causal_batches():
    """Causal attention works with one batch axis, and with two."""
    for batch in [(1,), (2, 3)]:
        query, key, value = random_arrays((*batch, 4, 5), (*batch, 4, 5), (*batch, 4, 2))
        expect(
            f"causal attention for queries of shape {query.shape}",
            attend(query, key, value, is_causal=True),
            plain_weights(query, key, hide_later(4)) @ value,
            rel=1e-6,
        )


def test_gradients():
    """Gradients reach the queries, the keys and the values."""
    *arrays, upstream = random_arrays((3, 2), (3, 2), (3, 1), (3, 1))
    at = dict(zip(["query", "key", "value"], arrays))
    tensors = {name: Tensor(array, requires_grad=True) for name, array in at.items()}
    result = scaled_dot_product_attention(**tensors, is_causal=True)
    expect_slopes(
        "causal attention over three positions",
        lambda query, key, value: (
            plain_weights(query, key, hide_later(3)) @ value * upstream
        ).sum(),
        at,
        gradients(result, upstream, **tensors),
    )


def test_fast():
    """float32 stays float32, and there is no Python loop."""

    def causal(*shape):
        return attend(*[np.ones(shape, np.float32)] * 3, is_causal=True)

    expect_float32("causal attention on float32 inputs", causal(1, 2, 2))
    expect_no_loop(lambda: causal(1, 2, 2), lambda: causal(1, 120, 2))
    expect_no_loop(lambda: causal(1, 2, 2), lambda: causal(120, 2, 2))


@generated(cases=24)
def test_generated(draw):
    """Results and gradients are right for many more shapes, causal or not."""
    settings = draw.choice([{}, {"is_causal": False}, {"is_causal": True}])
    batch = [draw.whole(1, 2) for _ in range(draw.count(0, 3))]
    queries, size = draw.count(1, 4), draw.count(1, 3)
    keys = queries if settings.get("is_causal") else draw.count(1, 4)
    query, key = draw.array(*batch, queries, size) / 2, draw.array(*batch, keys, size) / 2
    value = draw.array(*batch, keys, draw.count(1, 3))
    if draw.chance(0.25):
        query = value = key
    arrays = {"query": query, "key": key, "value": value}
    expect_like_twin(draw, scaled_dot_product_attention, arrays, **settings)
