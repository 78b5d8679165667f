"""The rest of what a PyTorch tensor can do. No lesson needs you to read this file.

`Tensor` inherits these methods. Most are built from the operations that you wrote. Comparisons and
`argmax` give tensors of True and False, or of whole numbers, which have no gradient.
"""

import builtins
import operator
from collections.abc import Callable, Iterator
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .arrays import Array, unbroadcast
from .guards import as_dims, as_sizes, plain
from .wrappers import Walk

if TYPE_CHECKING:
    from .tensor import Rule, Tensor

# Only for speed. Linux takes freed memory back after every training step, and is slow to hand it
# out again. Once it has seen one large block come and go, it keeps twice that much at hand.
np.empty(31 * 2**20, np.uint8)


class Extremes(NamedTuple):
    """What `max` and `min` find along one axis."""

    values: Tensor
    indices: Tensor


def _record(data: Array, *links: tuple[Tensor, Rule]) -> Tensor:
    from .tensor import record  # Not at the top, as that file imports this one.

    return record(data, *links)


def _constant(data: Any) -> Tensor:
    """Return a tensor with no links that keeps its dtype, whatever that is."""
    result = _record(np.zeros(()))
    result.data = np.asarray(data)
    return result


def _comparison(compare: Callable[[Any, Any], Any]) -> Callable[[Tensor, Any], Tensor]:
    def method(self: Tensor, other: Any) -> Tensor:
        is_numbers = isinstance(other, Conveniences | Real | np.generic | np.ndarray | list | tuple)
        if Walk.is_on or not is_numbers:
            return NotImplemented  # Python then asks whether the two are the same object.
        return _constant(compare(self.data, other if isinstance(other, Real) else plain(other)))

    return method


def _update(combine: Callable[[Any, Any], Any]) -> Callable[[Tensor, Any], Tensor]:
    """Make `x -= y` and its like. They change a knob in place, and else mean `x = x - y`."""

    def method(self: Tensor, other: Any) -> Tensor:
        if self.requires_grad and not self.links:
            if not self.recording:
                self.data[...] = combine(self, other).data
                return self
            is_a_step = isinstance(other, np.ndarray | np.generic) and other.shape == self.shape
            if is_a_step and self.grad is not None:
                raise RuntimeError(
                    "This would make a new tensor, and leave the knob as it is. "
                    "Take the step inside `with no_grad():`, or on its `data`."
                )
        return combine(self, other)

    return method


def any_power(base: Tensor, exponent: Tensor) -> Tensor:
    """Return `base ** exponent`, where the exponent may be 0 or may need a gradient itself."""
    x, n = base.data, exponent.data
    result = x**n

    def base_rule(grad: Array) -> Array:
        return unbroadcast(grad * n * x ** np.where(n == 0, 1, n - 1), base.shape)

    def exponent_rule(grad: Array) -> Array:
        return unbroadcast(grad * result * np.log(np.where(x == 0, 1, x)), exponent.shape)

    return _record(result, (base, base_rule), (exponent, exponent_rule))


class Conveniences:
    __array_ufunc__ = None  # Tells NumPy to leave `array * tensor` to the tensor.
    __hash__ = object.__hash__  # Sets and dicts go on telling tensors apart by identity.

    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __and__, __or__ = _comparison(operator.and_), _comparison(operator.or_)
    __iadd__, __isub__ = _update(operator.add), _update(operator.sub)
    __imul__, __itruediv__ = _update(operator.mul), _update(operator.truediv)

    def __invert__(self: Tensor) -> Tensor:
        return _constant(~self.data)

    # From a tensor to plain Python and NumPy.

    def __bool__(self: Tensor) -> bool:
        if self.data.size != 1:
            raise ValueError(
                f"A tensor of shape {self.shape} is neither true nor false. Use .any() or .all()."
            )
        return bool(self.item())

    def __float__(self: Tensor) -> builtins.float:
        return float(self.item())

    def __int__(self: Tensor) -> int:
        return int(self.item())

    def __index__(self: Tensor) -> int:
        return operator.index(self.data)

    def __format__(self: Tensor, style: str) -> str:
        return f"{self.item():{style}}" if style else repr(self)

    def __iter__(self: Tensor) -> Iterator[Tensor]:
        return (self[row] for row in range(len(self)))

    def __contains__(self: Tensor, number: Any) -> bool:
        return bool((self == number).any())

    def __array__(self: Tensor, dtype: Any = None, copy: bool | None = None) -> Array:
        if self.requires_grad and self.recording:
            raise RuntimeError(
                "This tensor needs a gradient, and NumPy would lose it. Use tensor operations, "
                "or `.data` if you want only its numbers."
            )
        return np.array(self.data, dtype, copy=copy)

    def numpy(self: Tensor) -> Array:
        return np.asarray(self)

    def tolist(self: Tensor) -> Any:
        return self.data.tolist()

    def detach(self: Tensor) -> Tensor:
        """Return the same numbers with no links, so that no gradient passes."""
        return _constant(self.data)

    def clone(self: Tensor) -> Tensor:
        return self._as(self.data.dtype)

    def float(self: Tensor) -> Tensor:
        return self._as(np.float32)

    def double(self: Tensor) -> Tensor:
        return self._as(np.float64)

    def _as(self: Tensor, dtype: Any) -> Tensor:
        if np.dtype(dtype).kind != "f":
            return _constant(self.data.astype(dtype))
        return _record(self.data.astype(dtype), (self, lambda grad: grad.astype(self.dtype)))

    # Shapes.

    @property
    def dtype(self: Tensor) -> np.dtype[Any]:
        return self.data.dtype

    def numel(self: Tensor) -> int:
        return self.data.size

    def permute(self: Tensor, *dims: Any) -> Tensor:
        """Put the axes in this order."""
        moved = self.data.transpose(order := as_sizes(dims))
        back = np.argsort([dim % self.ndim for dim in order]).tolist()
        return _record(moved, (self, lambda grad: grad.transpose(back)))

    @property
    def T(self: Tensor) -> Tensor:
        return self.permute(*reversed(range(self.ndim)))

    def flatten(self: Tensor, start_dim: int = 0) -> Tensor:
        start = range(max(1, self.ndim))[start_dim]
        return self.reshape(*self.shape[:start], int(np.prod(self.shape[start:])))

    def unsqueeze(self: Tensor, dim: int) -> Tensor:
        return self.reshape(np.expand_dims(self.data, dim).shape)

    def squeeze(self: Tensor, dim: int | None = None) -> Tensor:
        """Drop that axis if its size is 1, or else every axis of size 1."""
        axis = as_dims(dim, self.ndim)
        is_kept = axis is not None and self.shape[axis] != 1
        return self if is_kept else self.reshape(self.data.squeeze(axis).shape)

    # More operations.

    def __rpow__(self: Tensor, base: Any) -> Tensor:
        return any_power(self.wrap(base), self)

    def sqrt(self: Tensor) -> Tensor:
        return self**0.5

    def abs(self: Tensor) -> Tensor:
        return _record(np.abs(self.data), (self, lambda grad: grad * np.sign(self.data)))

    __abs__ = abs

    def sigmoid(self: Tensor) -> Tensor:
        """Squash each element to between 0 and 1."""
        x = self.data + np.float32(0)
        result = np.exp(-np.logaddexp(0, -x))
        return _record(result, (self, lambda grad: grad * result * (1 - result)))

    # The largest and the smallest.

    def any(self: Tensor, dim: int | None = None) -> Tensor:
        return _constant(self.data.any(dim))

    def all(self: Tensor, dim: int | None = None) -> Tensor:
        return _constant(self.data.all(dim))

    def argmax(self: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
        return _constant(self.data.argmax(as_dims(dim, self.ndim), keepdims=keepdim))

    def argmin(self: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
        return _constant(self.data.argmin(as_dims(dim, self.ndim), keepdims=keepdim))

    def max(self: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
        """Return the largest element or, along `dim`, the largest elements and their places."""
        return self._extremes(self.argmax(dim, keepdim=True).data, dim, keepdim)

    def min(self: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
        """As `max`, for the smallest."""
        return self._extremes(self.argmin(dim, keepdim=True).data, dim, keepdim)

    def _extremes(self: Tensor, places: Array, dim: int | None, keepdim: bool) -> Any:
        """As in PyTorch, ties share the gradient, except along an axis, where the first has it."""
        if dim is None or self.ndim == 0:
            best = self.data.flat[places.item()]
            ties = self.data == best
            share = (ties / max(1, ties.sum())).astype(self.dtype)
            value = _record(best, (self, lambda grad: grad * share))
            return value if dim is None else Extremes(value, _constant(places))
        index: list[Array] = list(np.indices(places.shape, sparse=True))
        index[dim] = places
        shape = places.shape if keepdim else places.squeeze(dim).shape
        return Extremes(self[tuple(index)].reshape(shape), _constant(places.reshape(shape)))
