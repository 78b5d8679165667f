import numpy as np

from ember.text import bigram_probabilities
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated


def gives(counts, expected, **settings):
    call(bigram_probabilities, np.array(counts), **settings).gives(np.array(expected), rel=1e-6)


def test_by_hand():
    """The row 2, 0 becomes 3/4, 1/4, and the row 1, 5 becomes 2/8, 6/8."""
    gives([[2, 0], [1, 5]], [[3 / 4, 1 / 4], [2 / 8, 6 / 8]])


def test_other_smoothing():
    """A smoothing of 0.5 adds a half to each count, and 0 adds nothing."""
    gives([[3, 0], [2, 7]], [[3.5 / 4, 0.5 / 4], [0.25, 0.75]], smoothing=0.5)
    gives([[3, 0], [2, 8]], [[1, 0], [0.2, 0.8]], smoothing=0)


def test_empty_row():
    """A row with no counts gives every id the same chance."""
    gives(
        [[0, 0, 0], [4, 0, 1], [0, 1, 0]], [[1 / 3] * 3, [5 / 8, 1 / 8, 2 / 8], [0.25, 0.5, 0.25]]
    )


def test_counts_unchanged():
    """The counts are left as they were, even if they are floats."""
    gives([[1.0, 0.0], [0.0, 4.0]], [[0.6, 0.4], [0.25, 0.75]], smoothing=2.0)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more tables, with any smoothing."""
    vocab_size = draw.count()
    counts = np.abs(draw.array(vocab_size, vocab_size)).astype(draw.choice([int, int, float]))
    settings = draw.choice([{}, {"smoothing": draw.choice([0, 0.001, 0.25, 1, 3])}])
    if settings == {"smoothing": 0}:
        counts[counts.sum(axis=1) == 0, -1] = 1  # No row may add up to 0.
    gives(counts, draw.reference(bigram_probabilities)(counts, **settings), **settings)
