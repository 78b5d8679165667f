"""What the checks of lessons 22 to 25 ask of any function from tensors to a tensor."""

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ember.tensor import Tensor
from ember_cli.kit.checks import (
    Mismatch,
    expect,
    expect_float32,
    expect_no_loop,
    expect_slopes,
    note,
    require,
)
from ember_cli.kit.values import show

__tracebackhide__ = True

Operation = Callable[[Tensor], Any]


def leaf(numbers: ArrayLike, dtype: DTypeLike = np.float64) -> Tensor:
    """A tensor that asks for a gradient, with its own copy of the numbers."""
    return Tensor(np.array(numbers, dtype), requires_grad=True)


def data_of(what: str, result: Any) -> np.ndarray:
    """The numbers in a result, which must be a tensor."""
    if not isinstance(result, Tensor):
        note(result)
        raise Mismatch(f"{what}\ngot       {show(result)}\nexpected  a Tensor")
    return result.data


def send_back(what: str, result: Any) -> np.ndarray:
    """Call `backward` with a gradient that differs from place to place, and return it."""
    data = data_of(what, result)
    require(
        result.requires_grad,
        f"{what}\nThe result has no link to its inputs, so no gradient can get back.",
    )
    upstream = (1.5 - 0.625 * np.arange(data.size)).reshape(data.shape)
    result.backward(upstream)
    return upstream


def expect_values(what: str, operation: Operation, numbers: ArrayLike, expected: ArrayLike) -> None:
    """The operation turns a tensor of `numbers` into one of `expected`, and leaves it unchanged."""
    x = leaf(numbers)
    what = f"{what} for x = {show(x.data.tolist())}"
    expect(what, data_of(what, operation(x)), np.array(expected, float), rel=1e-6, tol=1e-9)
    expect(f"x itself, after {what}", x.data, np.array(numbers, float))


def expect_gradient(
    what: str, operation: Operation, plain: Callable[[np.ndarray], Any], numbers: ArrayLike
) -> None:
    """The operation's gradient is the one measured on `plain`, which does the same to an array."""
    x, at = leaf(numbers), np.array(numbers, float)
    what = f"{what} for x = {show(at.tolist())}"
    result = operation(x)
    expect(f"The shape of {what}", data_of(what, result).shape, np.shape(plain(at)))
    upstream = send_back(what, result)
    expect_slopes(
        f"{what},\ngiven the gradient {show(upstream.tolist())}",
        lambda x: np.sum(plain(x) * upstream),
        {"x": at},
        {"x": x.grad},
    )


def expect_lean(what: str, operation: Operation) -> None:
    """On tables of positive numbers, the operation keeps float32 and has no loop over elements."""

    def there_and_back(shape: tuple[int, int]) -> tuple[Tensor, Tensor]:
        x = leaf(np.full(shape, 0.5), np.float32)
        result = operation(x)
        send_back(what, result)
        return x, result

    x, result = there_and_back((3, 4))
    expect_float32(f"{what} for a float32 x", result.data)
    expect_float32(f"x.grad, after {what} for a float32 x", x.grad)
    expect_no_loop(lambda: there_and_back((3, 4)), lambda: there_and_back((150, 140)))


def expect_promises(what: str, operation: Operation) -> None:
    """The operation is lean, and its rules neither change a gradient nor hold on to the result."""
    expect_lean(what, operation)
    numbers = [[0.5, 2.0], [3.0, 1.5]]
    result = operation(leaf(numbers))
    for _, rule in result.links:
        grad = np.full(result.shape, 3.0)
        rule(grad)
        after = f"A gradient of 3s, after the rule of {what} ran for x = {numbers}"
        expect(after, grad, np.full(result.shape, 3.0))
    watcher = weakref.ref(result)
    del result
    require(
        watcher() is None,
        f"The rule of {what} mentions the result tensor, which keeps both in memory.\n"
        "Let the rule use a plain array instead.",
    )
