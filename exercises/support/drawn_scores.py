"""Generated scores and right classes, for the checks of lesson 26."""

import numpy as np


def scores_and_targets(draw):
    """Logits of shape (n, classes), often with a tie for the highest score, and n targets."""
    n, classes = draw.count(), draw.count()
    if draw.size == 6 and draw.chance():
        classes += 10
    logits = draw.array(n, classes) * draw.choice([1, 1, 1000, 0.001])
    targets = [draw.whole(0, classes - 1) for _ in range(n)]
    for row, target in zip(logits, targets):
        if draw.chance():
            row[target] = row.max()
    return logits, np.array(targets)
