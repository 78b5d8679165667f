import numpy as np

from ember.chatting import keep_top_p
from ember_cli.kit.checks import call, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.talking import expect_no_large_table


def expect_kept(probabilities, p, kept):
    call(keep_top_p, np.array(probabilities, float), p).gives(np.array(kept, float))


def test_small():
    """0.5 is short of 0.75, so 0.375 is kept too. Both keep their places."""
    expect_kept([0.125, 0.5, 0.375], 0.75, [0, 0.5, 0.375])


def test_favourite():
    """The favourite is always kept, even if it is far more than p."""
    expect_kept([0.125, 0.625, 0.25], 0.25, [0, 0.625, 0])


def test_exactly():
    """Reaching p exactly is enough."""
    expect_kept([0.25, 0.0625, 0.5625, 0.125], 0.8125, [0.25, 0, 0.5625, 0])


def test_ties():
    """All that tie with the least of those kept are kept."""
    expect_kept([0.1875, 0.5, 0.125, 0.1875], 0.625, [0.1875, 0.5, 0, 0.1875])


def test_short():
    """They need not add up to 1. If they fall short of p, all are kept."""
    expect_kept([0.25, 0.5, 0.125], 0.625, [0.25, 0.5, 0])
    expect_kept([0.25, 0.5, 0.125], 1, [0.25, 0.5, 0.125])


def test_lean():
    """It has no loop over the tokens, and no table of their pairs."""
    few, many = (np.arange(1, size + 1) / sum(range(size + 1)) for size in (4, 400))
    expect_no_loop(lambda: keep_top_p(few, 0.75), lambda: keep_top_p(many, 0.75))
    expect_no_large_table(
        lambda: keep_top_p(many, 0.75),
        "For 400 tokens, it built something far larger than a row of 400.",
    )


@generated(cases=30)
def test_generated(draw):
    """It is right on many more probabilities, with any p."""
    whole = draw.choice([8, 16, 16, 2**24])
    cuts = sorted(draw.whole(0, whole) for _ in range(draw.count(0)))
    shares = np.diff([0, *cuts, whole]) / whole
    if draw.chance(0.3):
        shares = np.array(draw.shuffled([*shares, *shares])) / draw.choice([2, 4])
    reached = np.cumsum(sorted(shares, reverse=True)).tolist()
    p = draw.choice([draw.choice(reached), draw.whole(1, whole) / whole, 1 / whole, 1])
    if p < 1 and draw.chance(0.2):
        p += 2**-26
    expect_kept(shares, p, draw.reference(keep_top_p)(shares, p))
