import numpy as np

from ember.metrics import confusion_matrix
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated
from exercises.support.drawn_scores import scores_and_targets


def expect_counts(logits, targets, expected):
    call(confusion_matrix, np.array(logits, float), np.array(targets)).gives(np.array(expected))


def test_small():
    """A class 0 that is guessed as 1 is counted in row 0, column 1."""
    expect_counts([[5, 1], [0, 2], [1, 3]], [0, 0, 1], [[1, 1], [0, 1]])


def test_repeats():
    """The same mistake made three times is counted three times."""
    expect_counts([[2, 1], [-1, -4], [3, 0], [0, 1], [2, 7]], [1] * 5, [[0, 0], [3, 2]])


def test_missing_class():
    """A class that never occurs still has its row and its column."""
    expect_counts([[5, 1, 0], [0, 2, 1]], [0, 1], [[1, 0, 0], [0, 1, 0], [0, 0, 0]])


def test_ties():
    """In a tie, the guess is the lowest-numbered class, and no other."""
    expect_counts([[0, 3, 3], [4, 4, 4]], [2, 0], [[1, 0, 0], [0, 0, 0], [0, 1, 0]])


def test_whole_numbers():
    """The counts are whole numbers, with room for large ones."""
    logits, targets = np.tile([1.0, 0.0], (300, 1)), np.ones(300, int)
    counts = call(confusion_matrix, logits, targets).gives(np.array([[0, 0], [300, 0]]))
    require(counts.dtype.kind in "iu", f"The counts are {counts.dtype}, not whole numbers.")


@generated(cases=40)
def test_generated(draw):
    """It is right on many more tables of scores."""
    logits, targets = scores_and_targets(draw)
    call(confusion_matrix, logits, targets).gives(draw.reference(confusion_matrix)(logits, targets))
