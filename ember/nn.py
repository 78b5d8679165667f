"""The first layers of a neural network: lesson 23."""

import math

import numpy as np
from numpy.random import Generator

from .arrays import Array, Shape
from .module import Module, Parameter
from .tensor import Tensor


def initial_weights(shape: Shape, rng: Generator) -> Array:
    """Return random starting weights, small enough that a layer's outputs do not blow up.

    Each is drawn from `rng` on its own, evenly between -bound and bound. The bound is 1 for a
    fan-in of 1. For any other, it is the one that gives the outputs that same spread: 0.5 for a
    fan-in of 4, and 0.1 for 100.

    The first size in `shape` counts outputs, and the fan-in is the number of weights that each
    output has. It is 5 for the shape (8, 5), and 18 for (8, 2, 3, 3).

    Returns:
        A float32 array of that shape. NumPy draws float64, which would slow all training down.
    """
    # --- gap L23.initial_weights ---
    raise NotImplementedError("Draw float32 weights evenly, within a bound that suits the fan-in.")
    # --- end ---


class Linear(Module):
    """A layer of neurons with no bend: each output is a weighted sum of the inputs, plus a bias.

    Attributes:
        weight: One row for each output, of shape (out_features, in_features).
        bias: One number for each output, of shape (out_features,).
    """

    def __init__(self, in_features: int, out_features: int, rng: Generator) -> None:
        self.in_features = in_features
        self.out_features = out_features
        self.weight = Parameter(initial_weights((out_features, in_features), rng))
        self.bias = Parameter(np.zeros(out_features, np.float32))

    def __call__(self, x: Tensor) -> Tensor:
        """Take any shape (..., in_features), and return (..., out_features).

        `forward` gets all the rows as one table: one big product is faster than many small ones.
        """
        rows = x.reshape(-1, x.shape[-1])
        return self.forward(rows).reshape(*x.shape[:-1], self.out_features)

    def forward(self, x: Tensor) -> Tensor:
        """Turn a table of shape (n, in_features) into one of shape (n, out_features).

        Each neuron has one row of `weight` and one `bias`. With the weights [[1, 0], [2, -1]] and
        the biases [0, 10], the table [[4, 5]] gives [[4, 13]].

        Use tensor operations and no loop, so that gradients reach `x`, `weight` and `bias`.
        """
        # --- gap L23.Linear.forward ---
        raise NotImplementedError("Return every neuron's output for every row of x.")
        # --- end ---


class ReLU(Module):
    """The bend `relu`, as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return x.relu()


class Tanh(Module):
    """The bend `tanh`, as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return x.tanh()


class Flatten(Module):
    """Lay each example out as one row: the shape (n, 4, 5) becomes (n, 20)."""

    def forward(self, x: Tensor) -> Tensor:
        return x.reshape(len(x), -1)


class Sequential(Module):
    """Layers in a row: `Sequential(Linear(2, 8, rng), ReLU(), Linear(8, 1, rng))`."""

    def __init__(self, *layers: Module) -> None:
        self.layers = layers

    def members(self) -> dict[str, object]:
        """Name the layers "0", "1", "2" and so on."""
        return {str(place): layer for place, layer in enumerate(self.layers)}

    def forward(self, x: Tensor) -> Tensor:
        """Return what comes out when x goes through the whole row of `self.layers`.

        If the first layer doubles and the second adds 1, then 5 gives 11. With no layers, the
        result is x itself. A layer must be used as `layer(...)`, not through its `forward`.
        """
        # --- gap L23.Sequential.forward ---
        raise NotImplementedError("Return what the whole row of layers makes of x.")
        # --- end ---
