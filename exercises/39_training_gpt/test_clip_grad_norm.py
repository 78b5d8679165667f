import copy

import numpy as np

from ember.module import Parameter
from ember.pretraining import clip_grad_norm_
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop, note, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def with_grads(*grads, dtype=float):
    parameters = [Parameter(np.ones(np.shape(grad), dtype)) for grad in grads]
    for parameter, grad in zip(parameters, grads):
        parameter.grad = None if grad is None else np.asarray(grad, dtype)
    return parameters


def expect_clipping(grads, max_norm, norm, factor):
    parameters = with_grads(*grads)
    what = f"the gradients {grads}, with max_norm {max_norm}"
    got = clip_grad_norm_(parameters, max_norm)
    note([parameter.grad for parameter in parameters])
    expect(f"The norm returned for {what}", got, norm)
    for parameter, grad in zip(parameters, grads):
        expected = None if grad is None else np.array(grad) * factor
        expect(f"What became of {grad}, among {what}", parameter.grad, expected, rel=1e-5)


def test_three_four():
    """Gradients 3 and 4 have the norm 5, and a limit of 2 shrinks them."""
    expect_clipping([[3, 4]], max_norm=2, norm=5, factor=0.4)


def test_short():
    """Gradients within the limit stay as they are, zeros too."""
    expect_clipping([[3, -4]], max_norm=6, norm=5, factor=1)
    expect_clipping([[0, 0]], max_norm=0.5, norm=0, factor=1)


def test_one_norm():
    """All the parameters share one norm, and shrink by one factor."""
    expect_clipping([[[1, -2, 0], [0, 2, 0]], [4], [0, -12]], max_norm=6.5, norm=13, factor=0.5)
    expect_clipping([[0.3], [-0.4]], max_norm=0.45, norm=0.5, factor=0.9)


def test_none():
    """A grad of None is skipped, and no gradients at all have the norm 0."""
    expect_clipping([[6], None, [8]], max_norm=5, norm=10, factor=0.5)
    expect_clipping([None], max_norm=1, norm=0, factor=1)


def test_shared():
    """An array that is the grad of two parameters is not shrunk twice."""
    shared = np.array([1.0, -7.0])
    parameters = with_grads(shared, shared)
    clip_grad_norm_(parameters, 5)
    for parameter in parameters:
        what = "A gradient [1, -7] that two parameters share, with max_norm 5"
        expect(what, parameter.grad, np.array([0.5, -3.5]), rel=1e-5)


def test_whole_arrays():
    """float32 stays float32, the norm is a Python number, and no loop."""
    small, large = (with_grads(np.ones(shape), dtype=np.float32) for shape in [(2, 2), (150, 150)])
    norm = clip_grad_norm_(small, 1.0)
    expect_float32("A float32 gradient, after clipping", small[0].grad)
    require(isinstance(norm, float | int), f"The norm is a {type(norm).__name__}. Use `float`.")
    limits = iter([0.5, 0.25])
    expect_no_loop(lambda: clip_grad_norm_(small, next(limits)), lambda: clip_grad_norm_(large, 1))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more gradients and limits."""
    grads = []
    for _ in range(draw.count(0, 4)):
        fresh = draw.array(*draw.shape(0, 3)).astype(draw.choice([np.float32, np.float64]))
        grads.append(draw.choice([fresh, fresh, fresh, None, *grads[-1:]]))
    parameters = [Parameter(np.ones_like(0.0 if grad is None else grad)) for grad in grads]
    for parameter, grad in zip(parameters, grads):
        parameter.grad = grad
    before = copy.deepcopy(grads)
    norm = sum(float((grad**2).sum()) for grad in grads if grad is not None) ** 0.5
    max_norm = draw.choice([1, draw.positive(), norm * draw.choice([0.5, 0.999, 1, 2]) or 1])
    what = f"the gradients {show(grads)}, with max_norm {show(max_norm)}"
    got = clip_grad_norm_(draw.choice([parameters, tuple(parameters)]), max_norm)
    expect(f"The norm returned for {what}", got, norm, rel=1e-6)
    require(isinstance(got, float | int), f"The norm of {what} is a {type(got).__name__}.")
    expect(f"The old arrays, which should stay as they were, of {what}", grads, before)
    factor = max_norm / max(norm, max_norm)
    clipped = [None if grad is None else np.asarray(grad * factor) for grad in before]
    expect(f"What became of {what}", [each.grad for each in parameters], clipped, rel=1e-5)
    for parameter, grad in zip(parameters, before):
        if grad is not None:
            expect(f"A dtype, among {what}", parameter.grad.dtype.type, grad.dtype.type)
