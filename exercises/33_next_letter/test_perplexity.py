import numpy as np

from ember.text import perplexity
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated

TABLE = np.array([[0.25, 0.5, 0.25], [0.8, 0.075, 0.125], [0.0, 0.9, 0.1]])


def test_even_chances():
    """A table that chooses evenly among 4 ids has a perplexity of 4."""
    call(perplexity, np.full((4, 4), 0.25), np.array([0, 3, 1])).gives(4, rel=1e-6)


def test_by_hand():
    """Chances of 1/2 and then 1/8 give 4, the square root of 2 * 8."""
    table = np.array([[0.25, 0.5, 0.25], [0.8, 0.075, 0.125], [0.05, 0.9, 0.05]])
    call(perplexity, table, np.array([0, 1, 2])).gives(4, rel=1e-6)


def test_repeated_pairs():
    """A pair counts each time, and a 0 elsewhere in the table does no harm."""
    expected = (0.5 * 0.8 * 0.5 * 0.8 * 0.25) ** (-1 / 5)
    call(perplexity, TABLE, np.array([0, 1, 0, 1, 0, 0])).gives(expected, rel=1e-6)


def test_long_text():
    """A text of 2,000 ids works, though its chances multiply to almost 0."""
    call(perplexity, TABLE, np.full(2000, 2)).gives(10, rel=1e-6)


def test_no_loop():
    """There is no Python loop over the text."""
    few, many = np.arange(4) % 2, np.arange(500) % 2
    expect_no_loop(lambda: perplexity(TABLE, few), lambda: perplexity(TABLE, many))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more tables and texts."""
    vocab_size = draw.count(1, 4)
    ids = np.array([draw.whole(0, vocab_size - 1) for _ in range(draw.count(2))])
    counts = np.abs(draw.array(vocab_size, vocab_size))
    counts[ids[:-1], ids[1:]] += draw.choice([1, 1, 1e-5])  # Rare, perhaps, but never impossible.
    counts[counts.sum(axis=1) == 0] = 1
    table = counts / counts.sum(axis=1, keepdims=True)
    call(perplexity, table, ids).gives(draw.reference(perplexity)(table, ids), rel=1e-6)
