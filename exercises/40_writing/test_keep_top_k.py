import numpy as np

from ember.writing import keep_top_k
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated

OUT = -np.inf


def expect_kept(logits, k, kept):
    call(keep_top_k, np.array(logits, float), k).gives(np.array(kept, float))


def test_top_two():
    """The top 2 of 1, 3, -2, 2 are 3 and 2, and they keep their places."""
    expect_kept([1, 3, -2, 2], 2, [OUT, 3, OUT, 2])


def test_negative():
    """It keeps the top 1 or the top 4, even when all are negative."""
    expect_kept([-4, -0.5, -9, -1, -2], 1, [OUT, -0.5, OUT, OUT, OUT])
    expect_kept([-4, -0.5, -9, -1, -2], 4, [-4, -0.5, OUT, -1, -2])


def test_ties():
    """All that tie with the k-th highest are kept."""
    expect_kept([2, 5, 1, 2, 2], 2, [2, 5, OUT, 2, 2])
    expect_kept([5, 1, 5, 3], 2, [5, OUT, 5, OUT])


def test_large_k():
    """If k is the number of logits, or more, all are kept."""
    for k in 3, 4, 10:
        expect_kept([2, -1, 7], k, [2, -1, 7])


@generated(cases=40)
def test_generated(draw):
    """It is right on many more logits, with any k."""
    logits = draw.array(draw.count()) * draw.choice([1, 1, 1e-9, 1e12])
    logits = np.array(draw.shuffled([*logits, *[OUT] * draw.choice([0, 0, 0, 2])]))
    k = draw.whole(1, len(logits) + 1)
    expect_kept(logits, k, draw.reference(keep_top_k)(logits, k))
