"""Layers that help a network to generalise and to grow deep: lessons 28 and 29."""

import numpy as np
from numpy.random import Generator

from .arrays import Array
from .guards import at_least, fractions, generator, last_size, sizes
from .module import Module, Parameter
from .tensor import Tensor, record


class Dropout(Module):
    """Silences random elements in training, so that the network cannot lean on any one."""

    def __init__(self, p: float, rng: Generator) -> None:
        fractions(p=p)
        generator(rng)
        self.p = p
        self.rng = rng

    def forward(self, x: Tensor) -> Tensor:
        """In training, silence each element with probability `self.p`, but keep its average.

        With p = 0.25, a 3 comes out as 0 or as 4. Every call draws afresh
        from `self.rng`, for each element on its own. When `self.training`
        is false, return x as it is. Use tensor operations and no loop; the
        result has the shape and dtype of x.
        """
        # --- gap L28.Dropout.forward ---
        raise NotImplementedError("In training, silence elements at random, but keep each one's average.")
        # --- end ---


def normalise(x: Array, eps: float) -> tuple[Array, Array]:
    """Standardise each row, along the last axis: give it a mean of 0 and a spread of about 1.

    The spread is that of lesson 05 (over n, not n - 1), except that `eps`
    is added to the variance. With eps 0, the row 1, 7 has the spread 3 and
    becomes -1, 1. With eps 16, it has the spread 5 and becomes -0.6, 0.6.
    This works on plain arrays of floats, with any number of axes and no
    Python loop.

    Returns:
        A pair of arrays with the dtype of x. The first is the new rows, in
        the shape of x. The second is the spreads, in the shape of x but
        with a last axis of size 1.
    """
    # --- gap L29.normalise ---
    raise NotImplementedError("Give each row a mean of 0 and a spread of about 1; return rows and spreads.")
    # --- end ---


def layer_norm(x: Tensor, eps: float = 1e-5) -> Tensor:
    """Return the rows that `normalise` makes of a tensor, as one operation with a rule of its own.

    The result has one link, straight to x, and keeps the four promises of
    `tensor.py`. If the row 3, 9, 11, 17 gets the gradient 10, 0, 5, 5 and
    eps is 0, its shares are 0.58, -1.06, 0.06, 0.42. x may have any number
    of axes, and its rows lie along the last.
    """
    at_least(0, eps=eps)
    rows, spread = normalise(x.data, eps)

    # --- gap L29.layer_norm ---
    raise NotImplementedError("Record the normalised rows as one operation, with a rule for the way back.")
    # --- end ---


class LayerNorm(Module):
    """Normalises each row, and then lets training choose a scale and a shift for each column."""

    def __init__(self, width: int, eps: float = 1e-5) -> None:
        sizes(width=width)
        self.eps = eps
        self.weight = Parameter(np.ones(width, np.float32))
        self.bias = Parameter(np.zeros(width, np.float32))

    def forward(self, x: Tensor) -> Tensor:
        """Return x's rows, normalised with `self.eps`, at the scale and shift that the knobs set.

        With weight [2, 3] and bias [10, 20], the row 1, 7 gives about 8,
        23. x and the result have the shape (..., width), where ... is any
        number of axes. Gradients reach x, `weight` and `bias`.
        """
        last_size(x, len(self.weight), self)
        # --- gap L29.LayerNorm.forward ---
        raise NotImplementedError("Return the normalised rows, at the scale and shift that the knobs set.")
        # --- end ---


class Residual(Module):
    """Wraps a layer, so that it has only to learn a change to its input."""

    def __init__(self, layer: Module) -> None:
        self.layer = layer

    def forward(self, x: Tensor) -> Tensor:
        """Return x as changed by `self.layer`, whose output has the shape of x and is the change.

        If the layer makes [0.5, -1] of [3, 4], the result is [3.5, 3].
        Call the layer once. Gradients reach x by both ways: through the
        layer, and past it.
        """
        # --- gap L29.Residual.forward ---
        raise NotImplementedError("Return the input, changed by as much as the wrapped layer says.")
        # --- end ---
