"""Attention and its layers beside their twins in solutions/, for lessons 36 to 38."""

import numpy as np

from ember.tensor import Tensor
from ember_cli.kit.checks import expect
from ember_cli.kit.values import show
from exercises.support.transformers import data_of

CLOSE = {"rel": 1e-5, "tol": 1e-6}


def expect_like_twin(draw, function, arrays, **settings):
    """`function`, on a tensor for each of the named arrays, must act like the reference.

    An array that is given under two names becomes one tensor.
    """
    spelled = ", ".join(f"{name}={show(value)}" for name, value in (arrays | settings).items())
    what = f"{function.__name__}({spelled})"
    mine, theirs = tensors(Tensor, arrays), tensors(draw.reference(Tensor), arrays)
    expected = draw.reference(function)(**theirs, **settings)
    expect_same(draw, what, function(**mine, **settings), expected, mine, theirs)


def expect_layer_like_twin(draw, kind, x, **sizes):
    """A layer of this kind, with random knobs, must act like the reference on x: numbers or ids."""
    rng = np.random.default_rng(draw.seed())
    layer, twin = kind(**sizes, rng=rng), draw.reference(kind)(**sizes, rng=rng)
    mine, theirs = dict(layer.named_parameters()), dict(twin.named_parameters())
    for name, knob in theirs.items():
        knob.data = rng.normal(0.1, 0.6, knob.shape)
        mine[name].data = knob.data.copy()
    mode = draw.choice(["train", "eval"])
    layer.train(mode == "train")
    what = f"A {kind.__name__} with {sizes} and random knobs, in {mode} mode, on {show(x)}"
    if x.dtype.kind == "f":
        mine |= tensors(Tensor, {"x": x})
        theirs = tensors(draw.reference(Tensor), {"x": x}) | theirs
    got, expected = layer(mine.get("x", x.copy())), twin(theirs.get("x", x))
    expect_same(draw, what, got, expected, mine, theirs)


def tensors(kind, arrays):
    made = {id(array): kind(array.copy(), requires_grad=True) for array in arrays.values()}
    return {name: made[id(array)] for name, array in arrays.items()}


def expect_same(draw, what, got, expected, mine, theirs):
    """Two results must agree, and so must the numbers and the gradients of their named leaves."""
    expect(what, data_of(got), expected.data, **CLOSE)
    upstream = draw.array(*expected.shape)
    expected.backward(upstream)
    if got.requires_grad:
        got.backward(upstream)
    given = f"when the result's is {show(upstream)}"
    for name, leaf in theirs.items():
        expect(f"{what}\n{name}, which should be left as it was", mine[name].data, leaf.data)
        grad = np.zeros(leaf.shape) if mine[name].grad is None else mine[name].grad
        expect(f"{what}\nThe gradient of {name}, {given}", grad, leaf.grad, **CLOSE)
