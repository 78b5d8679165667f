import numpy as np

from ember.transformer import GPT
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.attention_twins import expect_layer_like_twin
from exercises.support.transformers import (
    data_of,
    expect_all_reached,
    expect_causal,
    gpt,
    scramble,
    weighted_backward,
)


def make(context, layers):
    return GPT(3, context, width=4, heads=2, layers=layers, rng=np.random.default_rng(0))


def test_one_text():
    """Three ids give three rows of logits, one for each position."""
    model, ids = make(context=3, layers=1), np.array([[2, 0, 1]])
    expected = gpt(ids, scramble(model), heads=2, layers=1)
    expect("A GPT of one block on [[2, 0, 1]]", data_of(model(ids)), expected)


def test_short_texts():
    """Texts shorter than the context have their places counted from 0."""
    model = make(context=7, layers=2)
    knobs = scramble(model)
    for texts in [[1, 1, 0, 2, 1], [0, 2, 2, 1, 0]], [[2], [0], [1]]:
        ids = np.array(texts)
        what = f"A GPT of context 7 and two blocks on {texts}"
        expect(what, data_of(model(ids)), gpt(ids, knobs, heads=2, layers=2))


def test_causal():
    """No position can see a later one."""
    model, ids = make(context=4, layers=2), np.array([[2, 0, 1, 1], [0, 0, 2, 1]])
    scramble(model)
    expect_causal(model, ids, (ids + 1) % 3)


def test_gradients():
    """Gradients reach every knob, both embeddings included."""
    model = make(context=4, layers=1)
    weighted_backward(model(np.array([[2, 0, 2]])))
    expect_all_reached(model)


def test_whole_arrays():
    """The logits are float32, with no loop over texts or positions."""
    model, small, large = make(20, layers=1), np.ones((1, 2), int), np.ones((20, 20), int)
    expect_float32("The logits of a new GPT", data_of(model(small)))
    expect_no_loop(lambda: model(small), lambda: model(large))


@generated(cases=8)
def test_generated(draw):
    """Logits and gradients are right for many more sizes and texts."""
    vocab_size, context, heads = draw.count(2), draw.count(), draw.count(1, 2)
    shape = draw.count(1, 3), draw.whole(1, context)
    ids = np.random.default_rng(draw.seed()).integers(vocab_size, size=shape)
    sizes = {"width": 3 * heads, "heads": heads, "layers": draw.choice([0, 0, 1])}
    expect_layer_like_twin(draw, GPT, ids, vocab_size=vocab_size, context=context, **sizes)
