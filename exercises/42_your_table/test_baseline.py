import numpy as np

from ember.tables import baseline
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated


def expect_score(seen, held_out, are_classes, score):
    arrays = (np.array(targets, int if are_classes else float) for targets in (seen, held_out))
    call(baseline, *arrays, are_classes=are_classes).gives(score, rel=1e-6, tol=1e-9)


def test_classes():
    """Always saying the commonest class, 2, is right for 3 of these 4."""
    expect_score([2, 0, 2], [2, 2, 1, 2], True, 0.75)


def test_chosen_on_seen():
    """The class is chosen on `seen`, however badly it then does."""
    expect_score([1, 1, 4], [4, 4, 1, 4, 4], True, 0.2)
    expect_score([3], [0, 1], True, 0)


def test_tie():
    """A tie goes to the lowest class, wherever it stands."""
    expect_score([3, 1, 2, 3, 1, 2, 0], [1, 1, 1, 2, 2, 3], True, 0.5)


def test_numbers():
    """Always saying 4 misses 5 and 11 by an RMSE of 5."""
    expect_score([1, 2, 9], [5, 11], False, 5)


def test_fractions():
    """The answer need not be a whole number, or one that was seen."""
    expect_score([-1, 0], [2], False, 2.5)


@generated(cases=50)
def test_generated(draw):
    """It is right on many more targets, of both kinds."""
    are_classes = draw.chance()
    classes = [draw.whole(0, 12) for _ in range(3)]
    seen, held_out = (
        np.array([draw.choice(classes) if are_classes else draw.number() for _ in range(count)])
        for count in (draw.count(), draw.count())
    )
    expect_score(seen, held_out, are_classes, draw.reference(baseline)(seen, held_out, are_classes))
