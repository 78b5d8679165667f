"""Arrays that remember where they came from: lessons 19 to 22, and `no_grad` from lesson 32.

A `Tensor` is to an array what a `Value` is to a number. Each operation
works out its result and hands it to `record`, with one rule for each
input. A rule is a function: given the gradient of the result, it returns
that input's share, in that input's shape. `lambda grad: -grad` is a short
way to write a function that takes `grad` and returns `-grad`. `__neg__` is
a whole example.

Every operation keeps four promises, or training would crawl or go wrong:

1. It has no Python loop over elements.
2. float32 stays float32 and float64 stays float64, in results and in
   gradients.
3. It changes neither an input's array nor a gradient in place: several
   tensors may share one.
4. No rule mentions the result tensor. The two would hold on to each other,
   and to their memory.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Shape, unbroadcast
from .conveniences import Conveniences, any_power
from .guards import as_dims, as_floats, as_index, as_sizes, plain
from .value import topological_order
from .wrappers import leaves_own_their_grads

Rule = Callable[[Array], Array]
Dims = int | tuple[int, ...] | None  # One axis, several, or None for all of them.


def record(data: Array, *links: tuple[Tensor, Rule]) -> Tensor:
    """Return the result of an operation as a tensor that is linked to its inputs.

    The star gathers any number of (input, rule) pairs. An input that needs
    no gradient is left out, so its rule never runs.
    """
    result = Tensor(data)
    if Tensor.recording:
        result.links = [(parent, rule) for parent, rule in links if parent.requires_grad]
        result.requires_grad = bool(result.links)
    return result


class Tensor(Conveniences):
    """An array, and the way back to the tensors that it was made from.

    `Conveniences` adds comparisons, `max`, `sqrt` and more, which the
    lessons do without.

    Attributes:
        data: The numbers. NumPy floats keep their dtype; anything else
            becomes float32.
        requires_grad: Whether `backward` should find a gradient for this
            tensor.
        grad: None until `backward` gives it an array in the shape of
            `data`.
        links: The (parent, rule) pairs. A tensor with none is called a
            leaf.
    """

    recording = True  # One switch for all tensors: see `no_grad`.

    def __init__(self, data: ArrayLike, requires_grad: bool = False) -> None:
        self.data = as_floats(data)
        self.requires_grad = requires_grad
        self.grad: Any = None
        self.links: list[tuple[Tensor, Rule]] = []

    @property  # A property is read like an attribute, with no brackets: `x.shape`.
    def shape(self) -> Shape:
        return self.data.shape

    @property
    def ndim(self) -> int:
        return self.data.ndim

    @property
    def parents(self) -> tuple[Tensor, ...]:
        return tuple(parent for parent, _ in self.links)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"Tensor({np.array2string(self.data, separator=', ', prefix='Tensor(')})"

    def item(self) -> float:
        """Return the only element as a Python number."""
        return self.data.item()

    def wrap(self, other: Tensor | ArrayLike) -> Tensor:
        """Return `other` as a tensor. A number or an array takes this tensor's dtype."""
        if isinstance(other, Tensor):
            return other if other.data.dtype.kind == "f" else self.wrap(other.data)
        dtype = self.data.dtype if self.data.dtype.kind == "f" else np.float32
        return Tensor(np.asarray(other if type(other) is float else plain(other), dtype))

    # Lesson 19: arithmetic, and the way back.

    def __neg__(self) -> Tensor:
        """Return `-self`. This one is solved, to show an operation with one input."""
        return record(-self.data, (self, lambda grad: -grad))

    def __truediv__(self, other: Tensor | ArrayLike) -> Tensor:
        """Return `self / other`. This one is solved too, to show two inputs that broadcast."""
        other = self.wrap(other)
        quotient = self.data / other.data
        return record(
            quotient,
            (self, lambda grad: unbroadcast(grad / other.data, self.shape)),
            (other, lambda grad: unbroadcast(-grad * quotient / other.data, other.shape)),
        )

    def __add__(self, other: Tensor | ArrayLike) -> Tensor:
        """Return `self + other`, element by element, with broadcasting, and a link to each input.

        [1, 2] + 10 is [11, 12]. If its gradient is [3, 4], the shares are
        [3, 4] and 7.
        """
        other = self.wrap(other)
        # --- gap L19.Tensor.__add__ ---
        raise NotImplementedError("Record the sum, with a rule for each of the two inputs.")
        # --- end ---

    def __mul__(self, other: Tensor | ArrayLike) -> Tensor:
        """Return `self * other`, element by element, with broadcasting, and a link to each input.

        [1, 2] * 10 is [10, 20]. If its gradient is [3, 4], the shares are
        [30, 40] and 11.
        """
        other = self.wrap(other)
        # --- gap L19.Tensor.__mul__ ---
        raise NotImplementedError("Record the product, with a rule for each of the two inputs.")
        # --- end ---

    @leaves_own_their_grads
    def backward(self, gradient: ArrayLike | None = None) -> None:
        """Add this tensor's gradient to the `grad` of every leaf behind it that requires one.

        The given lines set this tensor's own `grad`: to `gradient`, or to
        1 for a single number.

        Afterwards a leaf's `grad` is what it held before, if anything,
        plus every share that reached it. Every tensor that is not a leaf
        has a `grad` of None. For x = 3 and y = x * x, `(y + y).backward()`
        leaves 12 in `x.grad` and None in `y.grad`. Links stay, so a second
        call makes that 24.

        Each rule runs once. No array is changed in place: one may be the
        `grad` of several tensors.
        """
        if not self.requires_grad:
            raise RuntimeError("backward() needs a result of some tensor with requires_grad=True.")
        if gradient is None and self.data.size != 1:
            raise RuntimeError(f"backward() needs a single number, not the shape {self.shape}.")
        if gradient is not None and np.shape(gradient) not in ((), self.shape):
            raise ValueError(
                f"The gradient needs the shape {self.shape}, not {np.shape(gradient)}."
            )
        start = np.full(self.shape, 1 if gradient is None else gradient, self.data.dtype)
        self.grad = start if self.grad is None else self.grad + start
        # --- gap L19.Tensor.backward ---
        raise NotImplementedError("Give every leaf behind this tensor its gradient.")
        # --- end ---

    def __pow__(self, exponent: float) -> Tensor:
        """Raise each element to the power n, a plain number, with a link to `self`.

        [2, 10] ** 3 is [8, 1000]. If its gradient is [5, 1], the share is
        [60, 300]. You need not handle a power or a slope that does not
        exist, and the given lines see to the power 0.
        """
        if not isinstance(exponent, int | float | np.number) or exponent == 0:
            return any_power(self, self.wrap(exponent))
        n = float(exponent)  # A NumPy number here could turn float32 into float64.
        # --- gap L19.Tensor.__pow__ ---
        raise NotImplementedError("Record each element to the power n, with the rule for its slope.")
        # --- end ---

    def __sub__(self, other: Tensor | ArrayLike) -> Tensor:
        return self + -self.wrap(other)

    # Python calls these four when the tensor stands on the right, as in `2 * x`.

    def __radd__(self, other: ArrayLike) -> Tensor:
        return self + other

    def __rmul__(self, other: ArrayLike) -> Tensor:
        return self * other

    def __rsub__(self, other: ArrayLike) -> Tensor:
        return -self + other

    def __rtruediv__(self, other: ArrayLike) -> Tensor:
        return self.wrap(other) / self

    # Lesson 20: shapes. What NumPy calls `axis` and `keepdims`, PyTorch calls `dim` and `keepdim`.
    # A negative axis counts from the end, so -1 is the last.

    def sum(self, dim: Dims = None, keepdim: bool = False) -> Tensor:
        """Add up along `dim`: one axis, a tuple of axes, or all of them if it is None.

        The summed axes vanish, or stay with size 1 if `keepdim` is true.
        Along axis 1, [[1, 2], [3, 4]] gives [3, 7]. If its gradient is
        [5, 6], the share is [[5, 5], [6, 6]].
        """
        dim = as_dims(dim, self.ndim)

        # --- gap L20.Tensor.sum ---
        raise NotImplementedError("Record the totals, with a rule for the way back.")
        # --- end ---

    def mean(self, dim: Dims = None, keepdim: bool = False) -> Tensor:
        """Average along `dim`, with the arguments and the result's shape of `sum`.

        [[1, 2, 6], [3, 4, 8]] gives [3, 5] along axis 1, [2, 3, 7] along
        axis 0, and 4 if `dim` is None or (0, 1). Gradients must reach
        `self`.
        """
        dim = as_dims(dim, self.ndim)
        if self.data.size == 0:
            return self.sum(dim, keepdim) * np.nan  # Nothing has no average.
        # --- gap L20.Tensor.mean ---
        raise NotImplementedError("Return the averages along dim, as a tensor that gradients pass through.")
        # --- end ---

    def reshape(self, *shape: Any) -> Tensor:
        """Return the same elements, read row by row, in a new shape: `x.reshape(2, 3)`.

        The sizes arrive as the tuple `shape`. One may be -1, for "whatever
        is left", as in NumPy. No sizes at all mean the shape ().
        [1, 2, 3, 4] in the shape (2, 2) is [[1, 2], [3, 4]]. If its
        gradient is [[5, 6], [7, 8]], the share is [5, 6, 7, 8].
        """
        shape = as_sizes(shape)
        # --- gap L20.Tensor.reshape ---
        raise NotImplementedError("Record the elements in a new shape, with a rule for the way back.")
        # --- end ---

    def transpose(self, dim0: int, dim1: int) -> Tensor:
        """Let the axes `dim0` and `dim1` change places, and leave any others where they are.

        With the axes 0 and 1, [[1, 2], [3, 4]] becomes [[1, 3], [2, 4]].
        If its gradient is [[5, 6], [7, 8]], the share is [[5, 7], [6, 8]].
        """
        # --- gap L20.Tensor.transpose ---
        raise NotImplementedError("Record the transposed tensor, with a rule for the way back.")
        # --- end ---

    # Lesson 21: matrix products.

    def matrix_product(self, other: Tensor) -> Tensor:
        """Multiply two matrices, or two batches of them, with a link to each input.

        Both tensors have at least two axes, and their batch axes
        broadcast. [[1, 2]] times [[3, 4, 5], [6, 7, 8]] is [[15, 18, 21]].
        If its gradient is [[1, 0, 10]], the shares are [[53, 86]] and
        [[1, 0, 10], [2, 0, 20]].
        """
        if self.shape[-1] != other.shape[-2]:
            raise ValueError(f"The shapes {self.shape} and {other.shape} have no matrix product.")
        # --- gap L21.Tensor.matrix_product ---
        raise NotImplementedError("Record the matrix product, with a rule for each of the two inputs.")
        # --- end ---

    def __matmul__(self, other: Tensor | ArrayLike) -> Tensor:
        """Return `self @ other`: `matrix_product`, but either side may also be a vector.

        A vector on the right has a dot product with each row:
        [[1, 2], [3, 4]] @ [1, 10] is [21, 43]. One on the left has a dot
        product with each column: [1, 10] @ [[1, 2], [3, 4]] is [31, 42].
        The shapes are NumPy's: (7, n, k) @ (k,) gives (7, n), and (k,) @
        (7, k, m) gives (7, m), even if n or m is 1. (k,) @ (k,) gives ().
        Gradients must reach both inputs.
        """
        other = self.wrap(other)
        # --- gap L21.Tensor.__matmul__ ---
        raise NotImplementedError("Return the matrix product, where either side may also be a vector.")
        # --- end ---

    def __rmatmul__(self, other: ArrayLike) -> Tensor:
        return self.wrap(other) @ self

    # Lesson 22: more operations.

    def exp(self) -> Tensor:
        """Return e to the power of each element, with a link to `self`.

        [0, 1] gives about [1, 2.72]. If its gradient is [5, 10], the share
        is about [5, 27.2].
        """
        # --- gap L22.Tensor.exp ---
        raise NotImplementedError("Return e to the power of each element, with a rule for the way back.")
        # --- end ---

    def log(self) -> Tensor:
        """Return the natural logarithm of each element, all positive, with a link to `self`.

        [1, 4] gives about [0, 1.39]. If its gradient is [5, 10], the share
        is [5, 2.5].
        """
        # --- gap L22.Tensor.log ---
        raise NotImplementedError("Return the natural logarithm of each element, with its rule.")
        # --- end ---

    def relu(self) -> Tensor:
        """Replace each negative element by 0, with a link to `self`.

        [-2, 0, 3] gives [0, 0, 3]. If its gradient is [5, 6, 7], the share
        is [0, 0, 7]: at the corner itself, the slope counts as 0.
        """
        # --- gap L22.Tensor.relu ---
        raise NotImplementedError("Replace each negative element by 0, with a rule for the way back.")
        # --- end ---

    def __getitem__(self, index: Any) -> Tensor:
        """Return `self[index]`, for any index that NumPy takes: numbers, slices, arrays, tuples.

        From [4, 5, 6], the index [2, 0, 2] picks [6, 4, 6]. If its
        gradient is [1, 10, 100], the share is [10, 0, 101].
        """
        index = as_index(index)

        # --- gap L22.Tensor.__getitem__ ---
        raise NotImplementedError("Pick elements by an index, with a rule for the way back.")
        # --- end ---

    def tanh(self) -> Tensor:
        """Squash each element to between -1 and 1. The slope at x is 1 / cosh(x) ** 2."""
        # Past 20 the slope is as good as 0, and the clip keeps cosh from overflowing.
        return record(
            np.tanh(self.data), (self, lambda grad: grad / np.cosh(self.data.clip(-20, 20)) ** 2)
        )


@contextmanager  # Makes it work in a `with` line: the block runs where the function says `yield`.
def no_grad() -> Iterator[None]:
    """Inside `with no_grad():`, operations link nothing, so no graph takes up memory.

    `Tensor.recording` is False while the block runs. However the block
    ends, the setting is then what it was before, and an error from the
    block still reaches the caller. Blocks can be nested.
    """
    # --- gap L32.no_grad ---
    raise NotImplementedError("Keep recording off for the length of a with block.")
    # --- end ---
