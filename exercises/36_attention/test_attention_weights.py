import numpy as np

from ember.attention import attention_weights
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop, expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.attending import gradients, hide_later, numbers, plain_weights, random_arrays
from exercises.support.attention_twins import expect_like_twin


def weights(query, key, *mask):
    return numbers(attention_weights(Tensor(query.copy()), Tensor(key.copy()), *mask))


def test_by_hand():
    """With size 4, dot products of 0, 8, 0 give the softmax of 0, 4, 0."""
    got = weights(np.array([[0.0, 4, 0, 0]]), 2 * np.eye(3, 4))
    expected = np.exp([[0, 4, 0]]) / (2 + np.exp(4))
    expect("the weights of the query about Bob, for Ann, Bob and Cat", got, expected, rel=1e-6)


def test_batches():
    """Batch axes work, and queries and keys may differ in number."""
    for batch in [(), (2,), (3, 2)]:
        query, key = random_arrays((*batch, 4, 3), (*batch, 5, 3))
        what = f"the weights for queries of shape {query.shape} and keys of shape {key.shape}"
        expect(what, weights(query, key), plain_weights(query, key), rel=1e-6)


def test_mask():
    """The mask is added to the scaled scores, before the softmax."""
    query, key = random_arrays((2, 4), (3, 4))
    mask = np.array([[0, -np.inf, 0], [-1.5, 0, 2]])
    what = f"the weights with the mask {mask.tolist()}"
    expect(what, weights(query, key, mask.copy()), plain_weights(query, key, mask), rel=1e-6)


def test_no_later_position():
    """Under a causal mask, a later key gets 0 however well it matches."""
    got = weights(np.ones((3, 1)), np.array([[1.0], [1.0], [1e12]]), hide_later(3))
    expected = np.array([[1, 0, 0], [0.5, 0.5, 0], [0, 0, 1]])
    expect("the masked weights for the keys 1, 1 and 1e12", got, expected, rel=1e-6, tol=0)


def test_gradients():
    """Gradients reach the queries and the keys."""
    query, key, upstream = random_arrays((3, 2), (3, 2), (3, 3))
    tensors = {"query": Tensor(query, requires_grad=True), "key": Tensor(key, requires_grad=True)}
    result = attention_weights(*tensors.values(), hide_later(3))
    expect_slopes(
        "masked weights for three positions",
        lambda query, key: (plain_weights(query, key, hide_later(3)) * upstream).sum(),
        {"query": query, "key": key},
        gradients(result, upstream, **tensors),
    )


def test_fast():
    """float32 stays float32, and there is no Python loop."""
    few, many, batch = (
        np.ones(shape, np.float32) for shape in [(1, 2, 2), (1, 120, 2), (120, 2, 2)]
    )
    expect_float32("the weights for float32 queries and keys", weights(few, few, hide_later(2)))
    expect_no_loop(lambda: weights(few, few), lambda: weights(many, many))
    expect_no_loop(lambda: weights(few, few), lambda: weights(batch, batch))


@generated(cases=24)
def test_generated(draw):
    """Weights and gradients are right for many more shapes and masks."""
    batch = [draw.whole(1, 2) for _ in range(draw.count(0, 3))]
    queries, keys, size = draw.count(1, 3), draw.count(1, 4), draw.count(1, 4)
    query = draw.array(*batch, queries, size) / 2
    key = query if queries == keys and draw.chance() else draw.array(*batch, keys, size) / 2
    mask = draw.array(queries, keys)
    if draw.chance():
        mask[mask < mask.max(axis=1, keepdims=True).clip(max=0)] = -np.inf  # Never a whole row.
    settings = {"mask": mask} if draw.chance(0.7) else {}
    expect_like_twin(draw, attention_weights, {"query": query, "key": key}, **settings)
