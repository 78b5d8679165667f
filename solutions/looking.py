"""Ways to look inside attention: lessons 36 to 38. Nothing else in the library needs them."""

import math

import numpy as np

from .arrays import Array
from .attention import MultiheadAttention, attention_weights, causal_mask, split_heads
from .module import Module
from .tensor import Tensor


def look_up(query: list[float], keys: list[list[float]], values: list[list[float]]) -> list[float]:
    """Return what one query gathers by attention. Write it with plain lists and loops.

    The query [1, 2] gives the keys [0, 0] and [3, -1] the scores 0 and 1,
    and so the weights 0.27 and 0.73. If their values are [10, 0] and
    [20, 1], it gathers about [17.3, 0.73].

    Scores are not scaled here, and none is too large for `math.exp`.

    Args:
        query: One or more numbers.
        keys: One or more keys, each as long as the query.
        values: One for each key. All have the same length, which the
            result has too.
    """
    # --- gap L36.look_up ---
    powers = [math.exp(sum(asked * offered for asked, offered in zip(query, key))) for key in keys]
    gathered = [0.0] * len(values[0])
    for power, value in zip(powers, values):
        for place, number in enumerate(value):
            gathered[place] += power / sum(powers) * number
    return gathered
    # --- end ---


def head_weights(layer: MultiheadAttention, x: Tensor) -> Tensor:
    """Return where each head of the layer looks, when it reads x, of shape (batch, length, width).

    These are the weights that `layer(x)` uses on the way to its result,
    and does not hand back.

    Returns:
        A tensor of shape (batch, heads, length, length). Element
        [0, 1, 4, 2] is how much, in text 0 and head 1, position 4 looks at
        position 2.
    """
    # --- gap L37.head_weights ---
    query = split_heads(layer.query(x), layer.heads)
    key = split_heads(layer.key(x), layer.heads)
    return attention_weights(query, key, causal_mask(x.shape[1]))
    # --- end ---


def peeking_positions(model: Module, ids: Array) -> list[int]:
    """Return, in order, the positions of a text at which a model makes use of later ids.

    A position peeks if its logits would be different had the text ended
    with it. Rounding may move a logit by up to 0.0001, which does not
    count. A peek moves at least one by 0.01 or more.

    Args:
        model: Turns ids, (batch, length), into a tensor of logits,
            (batch, length, vocab_size).
        ids: One text of one or more ids, of shape (length,).
    """
    # --- gap L38.peeking_positions ---
    whole = model(ids.reshape(1, -1)).data[0]
    peeking = []
    for place in range(len(ids)):
        cut_short = model(ids[: place + 1].reshape(1, -1)).data[0]
        if np.abs(cut_short[place] - whole[place]).max() > 0.001:
            peeking.append(place)
    return peeking
    # --- end ---
