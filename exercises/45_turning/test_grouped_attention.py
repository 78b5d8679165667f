import numpy as np

from ember.rotary import grouped_attention
from ember.tensor import Tensor
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.attending import gradients, hide_later, plain_weights, random_arrays
from exercises.support.attention_twins import expect_like_twin
from exercises.support.transformers import data_of


def gathered(query, key, value, mask):
    return data_of(grouped_attention(Tensor(query), Tensor(key), Tensor(value), mask))


def test_neighbours():
    """Of 6 heads in 2 groups, heads 0, 1 and 2 use group 0."""
    value = np.array([10.0, 20.0]).reshape(1, 2, 1, 1)
    got = gathered(np.ones((1, 6, 1, 1)), np.ones((1, 2, 1, 1)), value, None)
    expected = np.array([10.0, 10, 10, 20, 20, 20]).reshape(1, 6, 1, 1)
    expect("6 heads at one position, where the 2 groups have the values 10 and 20", got, expected)


def test_own_weights():
    """Two heads of one group can look in different places."""
    query, key, value = np.array([[50.0, -50.0], [1, -1], [7, 3]])
    got = gathered(query.reshape(1, 2, 1, 1), *np.reshape([key, value], (2, 1, 1, 2, 1)), None)
    what = "Heads with the queries 50 and -50, on the keys 1 and -1 with the values 7 and 3"
    expect(what, got, value.reshape(1, 2, 1, 1))


def test_mask():
    """The mask holds for every head of every text."""
    query, key, value = random_arrays((2, 4, 3, 2), (2, 2, 3, 2), (2, 2, 3, 2))
    mask = hide_later(3)
    expected = plain_weights(query, key.repeat(2, 1), mask) @ value.repeat(2, 1)
    got = gathered(query, key, value, mask)
    expect("2 texts of 3 positions, with 4 heads in 2 groups and a causal mask", got, expected)


def test_gradients():
    """Gradients reach the queries, the keys and the values."""
    arrays = random_arrays((1, 4, 2, 2), (1, 2, 3, 2), (1, 2, 3, 2))
    query, key, value = (Tensor(array, requires_grad=True) for array in arrays)
    result = grouped_attention(query, key, value, None)
    gradients(result, np.ones(query.shape), query=query, key=key, value=value)


def test_whole_arrays():
    """float32 stays float32, with no loop over texts, heads or positions."""
    small = [np.ones((1, count, 2, 2), np.float32) for count in (4, 2, 2)]
    large = [np.ones((6, count, 6, 2), np.float32) for count in (128, 32, 32)]
    expect_float32("The result for float32 tensors", gathered(*small, hide_later(2)))
    expect_no_loop(lambda: gathered(*small, None), lambda: gathered(*large, None))


@generated(cases=10)
def test_generated(draw):
    """Results and gradients are right for many more shapes and masks."""
    batch, size = draw.count(1, 2), draw.count(1, 2)
    groups, members, queries, keys = (draw.count(1, 3) for _ in range(4))
    arrays = {
        "query": draw.array(batch, groups * members, queries, size) / 2,
        "key": draw.array(batch, groups, keys, size) / 2,
        "value": draw.array(batch, groups, keys, size),
    }
    mask = draw.array(queries, keys) + hide_later(3)[-queries:, :keys]
    expect_like_twin(draw, grouped_attention, arrays, mask=draw.choice([None, mask, mask]))
