"""Very small Llamas, and blocks that only take notes, for the checks of lesson 46."""

import numpy as np

from ember.llama import Llama, Sizes
from ember.module import Module

SIZES = Sizes(vocab_size=3, context=32, width=2, hidden=2, layers=0, heads=2, groups=1, head_size=2)
TABLE = [[1.0, 0.0], [0.0, 2.0], [1.0, 1.0]]


def llama(**sizes):
    """A float32 model with random knobs. It has no blocks, unless `layers` says so."""
    return Llama(SIZES._replace(**sizes), np.random.default_rng(0))


def twins(draw, **sizes):
    """The student's Llama and that of the solutions, with the same float64 knobs."""
    mine, theirs = (kind(SIZES._replace(**sizes)) for kind in (Llama, draw.reference(Llama)))
    rng = np.random.default_rng(draw.seed())
    for knob, twin in zip(mine.parameters(), theirs.parameters()):
        twin.data = rng.normal(0.1, 0.6, twin.shape).round(2)
        knob.data = twin.data.copy()
    return mine, theirs


class StandIn(Module):
    """A block that doubles its rows and adds a number, and notes what else it was given."""

    def __init__(self, added):
        self.added, self.calls = added, []

    def forward(self, x, angles, mask, cache):
        self.calls.append({"angles": angles, "mask": mask, "cache": cache})
        return x * 2 + self.added
