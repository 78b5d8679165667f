import numpy as np

from ember.text import context_windows
from ember_cli.kit.checks import call, expect_no_loop, require
from ember_cli.kit.generated import generated


def gives(ids, context, inputs, targets):
    return call(context_windows, np.array(ids), context).gives(
        (np.array(inputs), np.array(targets))
    )


def test_by_hand():
    """In 5, 6, 7, 8 the window 5, 6 leads to 7, and 6, 7 leads to 8."""
    gives([5, 6, 7, 8], 2, [[5, 6], [6, 7]], [7, 8])


def test_shortest_and_longest():
    """A context of 1 works, and so does one that leaves a single example."""
    gives([4, 0, 4], 1, [[4], [0]], [0, 4])
    gives([3, 9, 1, 2], 3, [[3, 9, 1]], [2])


def test_no_peeking():
    """A window holds neither its own target nor anything later."""
    inputs, targets = call(context_windows, np.arange(10, 18), 3).result()
    for window, target in zip(inputs, targets):
        require(
            np.max(window) < target,
            f"In the text 10, 11, ..., 17, the window {window} has the target {target}.",
        )


def test_whole_numbers():
    """Both arrays hold whole numbers, so that they can be used as indices."""
    for array in gives([9, 2, 2, 7, 0], 2, [[9, 2], [2, 2], [2, 7]], [2, 7, 0]):
        require(array.dtype.kind in "iu", f"An array has the dtype {array.dtype}, not an int.")


def test_no_loop():
    """There is no Python loop over the windows or their places."""
    few, many = np.arange(4), np.arange(400)
    expect_no_loop(lambda: context_windows(few, 2), lambda: context_windows(many, 200))


@generated(cases=40)
def test_generated(draw):
    """It is right on many more texts and contexts."""
    context, tokens = draw.count(), draw.choice([[0, 1], range(10), [0, 7, 300, 70_000]])
    ids = np.array([draw.choice(tokens) for _ in range(context + draw.count())])
    gives(ids, context, *draw.reference(context_windows)(ids, context))
