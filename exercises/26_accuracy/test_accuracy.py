import numpy as np

from ember.metrics import accuracy
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.drawn_scores import scores_and_targets


def expect_accuracy(logits, targets, expected):
    call(accuracy, np.array(logits, float), np.array(targets)).gives(expected, rel=1e-6)


def test_small():
    """Three right guesses out of four give 0.75."""
    expect_accuracy([[5, 0, 1], [0, 5, 2], [1, 0, 5], [1, 0, 2]], [0, 1, 2, 0], 0.75)


def test_along_rows():
    """Each guess is the highest score in its own row, even a negative one."""
    expect_accuracy([[-1, -5, -3], [9, 2, 4], [0, 3, 1]], [0, 0, 2], 2 / 3)


def test_ends():
    """All right gives 1 and all wrong gives 0, even for one example."""
    expect_accuracy([[0.1, 0.3, 0.2]], [1], 1)
    expect_accuracy([[0, 1], [2, 1], [4, 3]], [0, 1, 1], 0)


def test_ties():
    """In a tie, the guess is the lowest-numbered class."""
    expect_accuracy([[2, 2, 0], [1, 3, 3], [4, 4, 4]], [0, 1, 2], 2 / 3)


def test_no_loop():
    """There is no loop over examples or classes."""
    small = np.ones((3, 3)), np.zeros(3, int)
    large = np.ones((200, 200)), np.zeros(200, int)
    expect_no_loop(lambda: accuracy(*small), lambda: accuracy(*large))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more tables of scores."""
    logits, targets = scores_and_targets(draw)
    call(accuracy, logits, targets).gives(draw.reference(accuracy)(logits, targets), rel=1e-6)
