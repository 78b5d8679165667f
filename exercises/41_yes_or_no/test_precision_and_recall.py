import numpy as np

from ember.binary import precision_and_recall
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated


def expect_pair(probabilities, targets, expected, **threshold):
    arrays = np.array(probabilities, float), np.array(targets)
    with np.errstate(all="ignore"):
        call(precision_and_recall, *arrays, **threshold).gives(expected, rel=1e-6)


def test_small():
    """One hit, one false alarm and two misses give 1/2 and 1/3."""
    expect_pair([0.9, 0.8, 0.3, 0.2], [1, 0, 1, 1], (1 / 2, 1 / 3))


def test_right_noes():
    """Examples that are rightly called no change neither number."""
    expect_pair([0.9, 0.8, 0.3, 0.2, 0.1, 0.1], [1, 0, 1, 1, 0, 0], (1 / 2, 1 / 3))


def test_threshold():
    """A lower threshold says yes more often."""
    expect_pair([0.9, 0.8, 0.3, 0.2], [1, 0, 1, 1], (3 / 4, 1), threshold=0.1)


def test_on_the_threshold():
    """A probability equal to the threshold is a yes, and one just below is not."""
    expect_pair([0.5, 0.75, 0.4999], [1, 0, 0], (1 / 2, 1))


def test_never_says_yes():
    """A model that never says yes has a precision of 0."""
    expect_pair([0.1, 0.2], [1, 0], (0, 0))


def test_nothing_to_find():
    """If no target is yes, the recall is 0."""
    expect_pair([0.9, 0.2], [0, 0], (0, 0))
    expect_pair([0.2], [0], (0, 0))


def test_no_loop():
    """There is no loop over the examples."""
    small, large = ((np.linspace(0, 1, n), np.arange(n) % 2) for n in (4, 400))
    expect_no_loop(lambda: precision_and_recall(*small), lambda: precision_and_recall(*large))


@generated(cases=50)
def test_generated(draw):
    """It is right on many more examples, at any threshold."""
    count, threshold = draw.count() + draw.count(0), draw.whole(0, 4) / 4
    probabilities = [draw.whole(0, 8) / 8 for _ in range(count)]
    targets = [draw.whole(0, 1) for _ in range(count)]
    expected = draw.reference(precision_and_recall)(probabilities, targets, threshold)
    expect_pair(probabilities, targets, expected, threshold=threshold)
