"""Checks of one tensor operation: its result, its shares and the four promises.

They follow the links themselves, so they work before `backward` is written.
"""

import gc
import weakref

import numpy as np

from ember.tensor import Tensor
from ember_cli.kit.checks import (
    Mismatch,
    expect,
    expect_float32,
    expect_no_loop,
    expect_slopes,
    latest_call,
    note,
    require,
)
from ember_cli.kit.values import show

__tracebackhide__ = True

MOST_SPELLED = 36
"""A message gives a larger input by its shape alone."""


def lopsided(*shape, seed=0):
    """An array with no symmetry and no zero, of numbers that float32 holds exactly."""
    places = np.arange(np.prod(shape, dtype=int)) + 3 * seed + 2
    return (places**3 % 29 / 4 - 2.875).reshape(shape)


def expect_example(what, operation, *, at, gives, grad, shares):
    """Compare `operation(**at)`, and its shares of `grad`, with lists worked out by hand."""
    what += ", with " + " and ".join(f"{name} = {show(numbers)}" for name, numbers in at.items())
    leaves = _leaves({name: np.array(numbers, float) for name, numbers in at.items()})
    result = _run(what, operation, leaves)
    expect(what, result.data, np.array(gives, float))
    for name, share in _shares(what, result, np.array(grad, float), leaves).items():
        expect(
            f"{what}\nThe share of {name}, when the result's gradient is {show(grad)}",
            share,
            np.array(shares[name], float),
        )


def expect_operation(what, operation, plain=None, **inputs):
    """Compare `operation` on tensors with `plain` on arrays, and its shares with measured slopes.

    Each input is an array or a shape. `plain` is needed only where NumPy's spelling differs.
    """
    plain = plain or operation
    arrays = _arrays(inputs)
    what = _with_inputs(what, arrays)
    leaves = _leaves(arrays)
    result = _run(what, operation, leaves)
    expect(what, result.data, np.asarray(plain(**arrays)))
    grad = lopsided(*result.shape, seed=5)
    shares = _shares(what, result, grad.copy(), leaves)
    what += f"\nWhen the result's gradient is {spell(grad)}"
    expect_slopes(what, lambda **at: (plain(**at) * grad).sum(), arrays, shares)


def expect_like_reference(draw, what, operation, reference=None, *, tol=1e-9, **arrays):
    """Compare `operation` and its shares with those of the solutions, and check promises 2 to 4.

    `draw` picks the dtype, the gradient, how the arrays lie in memory, and whether an input needs
    no gradient. `reference` is needed only where `operation` calls a function, not a method.
    """
    dtype = np.dtype(np.float32 if draw.chance(0.25) else np.float64)
    close = {"rel": 1e-3, "tol": tol * 1e7} if dtype == np.float32 else {"rel": 1e-6, "tol": tol}
    order = draw.choice("CCF")
    arrays = {name: np.array(x, dtype, order=order) for name, x in arrays.items()}
    constant = draw.choice(list(arrays)) if len(arrays) > 1 and draw.chance(0.25) else None
    what = _with_inputs(what + (", on float32" if dtype == np.float32 else ""), arrays)
    what += f"\n{constant} has requires_grad=False" if constant else ""
    yours, theirs = (
        {name: kind(x.copy("K"), name != constant) for name, x in arrays.items()}
        for kind in (Tensor, draw.reference(Tensor))
    )
    result, right = _run(what, operation, yours), (reference or operation)(**theirs)
    expect(what, result.data, right.data, **close)
    _expect_dtype(what, result.data, dtype)

    grad = np.array(draw.array(*right.shape), dtype, order=order)
    right.backward(grad)
    leaves = {name: leaf for name, leaf in yours.items() if name != constant}
    sent = f"{what}\nThe result's gradient is {spell(grad)}"
    for again in ("", ", when the rules run a second time"):
        for name, share in _shares(sent, result, grad, leaves).items():
            whose = f"{sent}\nThe share of {name}{again}"
            expect(whose, share, np.asarray(theirs[name].grad), **close)
            _expect_dtype(whose, share, dtype)
    expect(f"{what}\nThe result, after its rules ran", result.data, right.data, **close)
    require(
        result in set(yours.values()) or _is_freed(lambda: operation(**yours)),
        f"{what}\nA rule mentions the result tensor, so its memory is not freed.",
    )


def spell(array):
    """An array for a message: its numbers if they are few, and its shape unless that is plain."""
    if array.size > MOST_SPELLED:
        return f"an array of shape {array.shape}"
    shape = f", of shape {array.shape}" if array.ndim > 1 else ""
    layout = "" if array.flags.c_contiguous else ", stored as after a transpose"
    return show(array.tolist()) + shape + layout


def expect_promises(what, operation, *, grow=60, **shapes):
    """Check the four promises. The test for loops makes each size but 1 `grow` times as big."""
    arrays = {name: x.astype(np.float32) for name, x in _arrays(shapes).items()}
    leaves = _leaves(arrays)
    single = _with_inputs(f"{what}, on float32", arrays)
    result = _run(single, operation, leaves)
    expect_float32(single, result.data)
    grad = lopsided(*result.shape).astype(np.float32)
    for name, share in _shares(single, result, grad, leaves).items():
        expect_float32(f"{single}\nThe share of {name}", share)
    double = _run(what, operation, _leaves(_arrays(shapes)))
    require(double.data.dtype == np.float64, f"{what}: float64 must stay float64.")
    require(
        _is_freed(lambda: operation(**leaves)),
        f"{what}: a rule mentions the result tensor, so its memory is not freed.",
    )

    def both_ways(factor):
        big = {
            name: np.ones([size * factor if size > 1 else 1 for size in shape])
            for name, shape in shapes.items()
        }

        def work():
            inputs = _leaves(big)
            output = operation(**inputs)
            for leaf in inputs.values():
                _paths(output, np.ones(output.shape), leaf)

        return work

    expect_no_loop(both_ways(1), both_ways(grow))


def _with_inputs(what, arrays):
    return f"{what}, with" + "".join(f"\n{name} = {spell(x)}" for name, x in arrays.items())


def _expect_dtype(what, array, dtype):
    if dtype == np.float32:
        expect_float32(what, array)
    else:
        require(np.asarray(array).dtype == dtype, f"{what}\nfloat64 must stay float64.")


def _arrays(inputs):
    return {
        name: lopsided(*given, seed=seed) if isinstance(given, tuple) else given
        for seed, (name, given) in enumerate(inputs.items())
    }


def _leaves(arrays):
    return {name: Tensor(array.copy(), requires_grad=True) for name, array in arrays.items()}


def _run(what, operation, leaves):
    before = {name: leaf.data.copy() for name, leaf in leaves.items()}
    latest_call[:] = [what]
    result = operation(**leaves)
    latest_call.clear()
    if not isinstance(result, Tensor):
        note(result)
        raise Mismatch(
            f"{what}\ngot       {show(result)}\nexpected  a Tensor",
            "Nothing came back. Check that every way through your code ends in `return`."
            if result is None
            else "An operation returns a Tensor that is linked to its inputs. `record` makes one.",
        )
    _expect_unchanged(what, leaves, before)
    return result


def _shares(what, result, grad, leaves):
    before, grad_before = {name: leaf.data.copy() for name, leaf in leaves.items()}, grad.copy()
    latest_call[:] = [f"The way back through {what}"]
    paths = {name: _paths(result, grad, leaf) for name, leaf in leaves.items()}
    latest_call.clear()
    note(paths)
    for name, found in paths.items():
        require(found, f"{what}\nThe result has no link to {name}, so {name} gets no gradient.")
        if any(isinstance(share, Tensor) for share in found):
            raise Mismatch(
                f"{what}\nThe share of {name} is a Tensor, not an array.",
                "A rule works with plain arrays. Inside it, use each tensor's `.data`.",
            )
    require(
        grad.tolist() == grad_before.tolist(),
        f"{what}\nA rule changed its gradient in place,\n"
        f"from      {show(grad_before)}\ninto      {show(grad)}",
    )
    _expect_unchanged(what, leaves, before)
    return {name: sum(found[1:], found[0]) for name, found in paths.items()}


def _paths(node, grad, leaf):
    """What reaches `leaf` along each way back from `node`."""
    if node is leaf:
        return [grad]
    return [share for parent, rule in node.links for share in _paths(parent, rule(grad), leaf)]


def _expect_unchanged(what, leaves, before):
    for name, leaf in leaves.items():
        require(
            leaf.data.tolist() == before[name].tolist(),
            f"{what}\nThe input {name} was changed. Build a new array, and leave the inputs alone.",
        )


def _is_freed(make):
    """Whether what `make` returns goes as soon as it is dropped, with no garbage collection."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return weakref.ref(make())() is None
    finally:
        if collecting:
            gc.enable()
