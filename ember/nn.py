"""The first layers of a neural network: lesson 23. Those of later lessons are found here too."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from .arrays import Array, Shape
from .guards import generator, last_size, sizes
from .module import Module, Parameter
from .tensor import Tensor


def initial_weights(shape: Shape, rng: Generator) -> Array:
    """Return random starting weights, small enough that a layer's outputs do not blow up.

    Each is drawn from `rng` on its own, evenly between -bound and bound.
    The bound is 1 for a fan-in of 1. For any other, it is the one that
    gives the outputs that same spread: 0.5 for a fan-in of 4, and 0.1 for
    100.

    The first size in `shape` counts outputs, and the fan-in is the number
    of weights that each output has. It is 5 for the shape (8, 5), and 18
    for (8, 2, 3, 3).

    Returns:
        A float32 array of that shape. NumPy draws float64, which would
        slow all training down.
    """
    generator(rng)
    # --- gap L23.initial_weights ---
    raise NotImplementedError("Draw float32 weights evenly, within a bound that suits the fan-in.")
    # --- end ---


class Linear(Module):
    """A layer of neurons with no bend: each output is a weighted sum of the inputs, plus a bias.

    Attributes:
        weight: One row for each output, of shape
            (out_features, in_features).
        bias: One number for each output, of shape (out_features,).
    """

    def __init__(self, in_features: int, out_features: int, rng: Generator) -> None:
        sizes(in_features=in_features, out_features=out_features)
        self.in_features = in_features
        self.out_features = out_features
        self.weight = Parameter(initial_weights((out_features, in_features), rng))
        self.bias = Parameter(np.zeros(out_features, np.float32))

    def __call__(self, x: Tensor) -> Tensor:
        """Take any shape (..., in_features), and return (..., out_features).

        `forward` gets all the rows as one table: one big product is faster
        than many small ones.
        """
        last_size(x, self.in_features, self)
        rows = x.reshape(-1, x.shape[-1])
        return self.forward(rows).reshape(*x.shape[:-1], self.out_features)

    def forward(self, x: Tensor) -> Tensor:
        """Turn a table of shape (n, in_features) into one of shape (n, out_features).

        Each neuron has one row of `weight` and one `bias`. With the
        weights [[1, 0], [2, -1]] and the biases [0, 10], the table
        [[4, 5]] gives [[4, 13]].

        Use tensor operations and no loop, so that gradients reach `x`,
        `weight` and `bias`.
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


class Sigmoid(Module):
    """The bend `sigmoid`, as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return x.sigmoid()


class Flatten(Module):
    """Lay each example out as one row: the shape (n, 4, 5) becomes (n, 20)."""

    def forward(self, x: Tensor) -> Tensor:
        return x.reshape(len(x), math.prod(x.shape[1:]))


class Sequential(Module):
    """Layers in a row: `Sequential(Linear(2, 8, rng), ReLU(), Linear(8, 1, rng))`."""

    def __init__(self, *layers: Module) -> None:
        if any(isinstance(layer, type) or not callable(layer) for layer in layers):
            raise TypeError("Give the layers one by one, each already made: `ReLU()`, not `ReLU`.")
        self.layers = layers

    def __len__(self) -> int:
        return len(self.layers)

    def __iter__(self) -> Iterator[Module]:
        return iter(self.layers)

    def __getitem__(self, place: Any) -> Any:
        """Return one layer or, for a slice, a `Sequential` of some."""
        return Sequential(*self.layers[place]) if isinstance(place, slice) else self.layers[place]

    def members(self) -> dict[str, object]:
        """Name the layers "0", "1", "2" and so on."""
        return {str(place): layer for place, layer in enumerate(self.layers)}

    def forward(self, x: Tensor) -> Tensor:
        """Return what comes out when x goes through the whole row of `self.layers`.

        If the first layer doubles and the second adds 1, then 5 gives 11.
        With no layers, the result is x itself. A layer must be used as
        `layer(...)`, not through its `forward`.
        """
        # --- gap L23.Sequential.forward ---
        raise NotImplementedError("Return what the whole row of layers makes of x.")
        # --- end ---


LATER_LAYERS = {
    "layers": ["Dropout", "LayerNorm", "Residual"],
    "vision": ["Conv2d", "MaxPool2d"],
    "text": ["Embedding"],
    "attention": ["MultiheadAttention"],
    "transformer": ["FeedForward", "Block", "GPT"],
    "blocks": ["Projection", "RMSNorm", "GatedFeedForward"],
    "rotary": ["GroupedAttention"],
    "llama": ["LlamaBlock", "Llama"],
    "lora": ["LoRA"],
}
__all__ = ["Flatten", "Linear", "Module", "Parameter", "ReLU", "Sequential", "Sigmoid", "Tanh"]
__all__ += ["initial_weights", *(name for names in LATER_LAYERS.values() for name in names)]


def __getattr__(name: str) -> Any:
    """Python calls this for a name that the file does not have, such as `nn.Conv2d`."""
    if name not in __all__:
        raise AttributeError(f"ember.nn has no {name!r}.")
    from .finding import fetch

    return fetch(name, LATER_LAYERS)


def __dir__() -> list[str]:
    return __all__
