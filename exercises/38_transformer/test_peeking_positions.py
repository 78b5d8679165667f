import numpy as np

from ember.looking import peeking_positions
from ember.module import Module
from ember.tensor import Tensor
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated


class Peeker(Module):
    """Has honest logits, but for the pairs in `peeks`: a position, and a later one that it uses."""

    def __init__(self, peeks, shift=(1, 0, 0), rounding=0):
        self.peeks, self.shift, self.rounding = peeks, np.array(shift), rounding

    def __repr__(self):
        habits = [f"position {place} uses position {later}" for place, later in self.peeks.items()]
        return f"<a model in which {', '.join(habits) or 'no position peeks'}>"

    def forward(self, ids):
        require(
            isinstance(ids, np.ndarray) and ids.ndim == 2 and ids.size > 0,
            "The model needs an array of shape (batch, length), with at least one id in it.",
        )
        length = ids.shape[1]
        logits = ids.cumsum(axis=1)[..., None] * np.array([0.5, -0.25, 0.125])
        logits += self.rounding * (length % 2)
        for place, later in self.peeks.items():
            if later < length:
                logits[:, place] += self.shift * (1 + ids[:, later, None])
        return Tensor(logits)


def test_honest():
    """A model that only looks back has no peeking positions."""
    call(peeking_positions, Peeker({}), np.array([2, 1, 1])).gives([])
    call(peeking_positions, Peeker({}), np.array([1])).gives([])


def test_next():
    """A position that uses the next id is found."""
    call(peeking_positions, Peeker({1: 2}), np.array([2, 1, 1, 2])).gives([1])
    call(peeking_positions, Peeker({0: 1, 1: 2, 2: 3}), np.array([2, 1, 1, 2])).gives([0, 1, 2])


def test_far():
    """So is one that uses an id further on."""
    call(peeking_positions, Peeker({0: 4, 2: 4}), np.array([1, 2, 0, 1, 2])).gives([0, 2])


def test_any_logit():
    """Any logit may give a peek away, by rising or by falling."""
    for shift in (0, 0, 1), (0, -1, 0), (1, -1, 0):
        call(peeking_positions, Peeker({1: 2}, shift), np.array([2, 1, 1])).gives([1])


def test_rounding():
    """A move of 0.00009 is rounding, and one of 0.011 is a peek."""
    model = Peeker({1: 2}, shift=(0, 0.011, 0), rounding=0.00009)
    call(peeking_positions, model, np.array([2, 1, 0, 1])).gives([1])


@generated(cases=30)
def test_generated(draw):
    """It is right for many more models and texts."""
    length = draw.count()
    ids = np.array([draw.whole(0, 2) for _ in range(length)])
    places = [place for place in range(length - 1) if draw.chance()]
    peeks = {place: draw.whole(place + 1, length - 1) for place in places}
    shift = draw.shuffled([draw.choice([-2, -0.02, 0.02, 2]), 0, 0])
    call(peeking_positions, Peeker(peeks, shift, draw.choice([0, 0.00009])), ids).gives(places)
