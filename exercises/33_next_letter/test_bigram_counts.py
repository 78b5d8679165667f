import numpy as np

from ember.text import bigram_counts
from ember_cli.kit.checks import call, expect_no_loop, require
from ember_cli.kit.generated import generated


def test_two_pairs():
    """The ids 0, 1, 2 count once in row 0, column 1 and in row 1, column 2."""
    call(bigram_counts, np.array([0, 1, 2]), 3).gives(np.array([[0, 1, 0], [0, 0, 1], [0, 0, 0]]))


def test_repeats():
    """A pair counts every time it occurs, and pairs may overlap."""
    call(bigram_counts, np.array([1, 1, 1, 1, 0, 1, 0]), 2).gives(np.array([[0, 1], [2, 3]]))
    call(bigram_counts, np.zeros(301, int), 1).gives(np.array([[300]]))


def test_unused_ids():
    """Ids that never occur still have their row and column of zeros."""
    call(bigram_counts, np.array([1, 0]), 3).gives(np.array([[0, 0, 0], [1, 0, 0], [0, 0, 0]]))
    call(bigram_counts, np.array([0]), 2).gives(np.zeros((2, 2), int))


def test_whole_numbers():
    """The table holds whole numbers, not floats."""
    dtype = np.asarray(call(bigram_counts, np.array([0, 1]), 2).result()).dtype
    require(dtype.kind in "iu", f"The table's dtype is {dtype}. It should be a kind of int.")


def test_no_loop():
    """There is no Python loop over the text or the vocabulary."""
    few, many = np.arange(4) % 2, np.arange(500) % 200
    expect_no_loop(lambda: bigram_counts(few, 2), lambda: bigram_counts(many, 200))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more texts and vocabularies."""
    vocab_size = draw.count()
    ids = np.array([draw.whole(0, vocab_size - 1) for _ in range(draw.whole(1, 3 * draw.size))])
    call(bigram_counts, ids, vocab_size).gives(draw.reference(bigram_counts)(ids, vocab_size))
