"""What has changed inside a transformer's block since the GPT of lesson 38: lesson 44.

In a shape, `...` stands for any number of batch axes. Use tensor
operations, so that gradients flow and dtypes are kept, and no Python loop.
"""

import numpy as np
from numpy.random import Generator

from .binary import sigmoid
from .guards import last_size
from .module import Module, Parameter
from .nn import initial_weights
from .tensor import Tensor


class Projection(Module):
    """A `Linear` with no bias. Without an `rng` its weights are 0, and wait to be loaded."""

    def __init__(self, in_features: int, out_features: int, rng: Generator | None = None) -> None:
        shape = out_features, in_features
        self.weight = Parameter(initial_weights(shape, rng) if rng else np.zeros(shape, np.float32))

    def forward(self, x: Tensor) -> Tensor:
        """Turn the shape (..., in_features) into (..., out_features)."""
        return x @ self.weight.transpose(0, 1)


class RMSNorm(Module):
    """Brings each row to a standard size, and then lets training choose each column's scale."""

    def __init__(self, width: int, eps: float = 1e-5) -> None:
        self.eps = eps
        self.weight = Parameter(np.ones(width, np.float32))

    def forward(self, x: Tensor) -> Tensor:
        """Return x's rows, each with a root mean square of about 1, at the scale of `weight`.

        A row is only shrunk or stretched, never shifted. `self.eps` is
        added to its mean square. With eps 0 and the weight [1, 1], the row
        1, 7 becomes 0.2, 1.4. With eps 75 and the weight [2, 3], it
        becomes 0.2, 2.1. x and the result have the shape (..., width).
        Gradients reach x and `weight`.
        """
        last_size(x, len(self.weight), self)
        # --- gap L44.RMSNorm.forward ---
        raise NotImplementedError("Bring each row to a root mean square of about 1, and scale each column by its weight.")
        # --- end ---


def silu(x: Tensor) -> Tensor:
    """Return a smooth relu: of each element, the fraction gets through that its sigmoid gives.

    The elements -2, 0 and 2 give about -0.238, 0 and 1.762. Nothing
    overflows at 1000 or -1000. The shape is kept, and gradients reach x.
    """
    # --- gap L44.silu ---
    raise NotImplementedError("Return the part of each element that its own sigmoid lets through.")
    # --- end ---


class GatedFeedForward(Module):
    """A small network for each position, in which each neuron has a gate on what it says."""

    def __init__(self, width: int, hidden: int, rng: Generator | None = None) -> None:
        self.hidden = hidden
        self.expand = Projection(width, 2 * hidden, rng)
        self.shrink = Projection(hidden, width, rng)

    def forward(self, x: Tensor) -> Tensor:
        """Return the network's outputs, in the shape of x, which is (..., width).

        `expand` gives each position the gates of its `self.hidden`
        neurons, followed by their messages. A gate sets how loudly its
        message is passed on. Only the gate is bent, with `silu`: a message
        of 3 behind a gate of 2 comes through as about 5.28. `shrink` reads
        what came through. Call each of the two layers once.
        """
        # --- gap L44.GatedFeedForward.forward ---
        raise NotImplementedError("Pass each neuron's message through its gate, and return what shrink makes of them.")
        # --- end ---
