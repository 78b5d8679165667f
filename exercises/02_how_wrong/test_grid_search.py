import sys
from contextlib import suppress

from ember.basics import grid_search
from ember_cli.kit.checks import call, expect, note, require
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import sequence


def pairs(ys, preds):
    """Each target with its prediction, once it is clear that the two belong together."""
    for given in (ys, preds):
        if not (hasattr(given, "__len__") and hasattr(given, "__getitem__")):
            note("one number" if isinstance(given, int | float) else "no sequence")
            require(False, f"loss needs two lists or tuples, and got a {type(given).__name__}.")
    if len(preds) != len(ys):
        note("too many" if len(preds) > len(ys) else "too few")
        require(False, f"loss was given sequences of lengths {len(ys)} and {len(preds)}.")
    return zip(ys, preds)


def squared_loss(ys, preds):
    return sum((y - pred) ** 2 for y, pred in pairs(ys, preds)) / len(ys)


def too_low_costs_more(ys, preds):
    return sum(max(y - pred, (pred - y) / 10) for y, pred in pairs(ys, preds)) / len(ys)


def search(ws, bs, table):
    """Search with a loss that reads each line's score from a table: a row a w, a column a b."""
    scores = {(b, w + b): score for w, row in zip(ws, table) for b, score in zip(bs, row)}

    def loss_from_table(ys, preds):
        return scores.get(tuple(y + pred for y, pred in pairs(ys, preds)), 99)

    return call(grid_search, (0, 1), (0, 0), ws, bs, loss_from_table).result()


def expect_winner(ws, bs, table, winner):
    rows = [f"  w = {w:<8} {row}" for w, row in zip(ws, table)]
    what = "\n".join([f"With ws = {ws} and bs = {bs}, the loss gave these scores:", *rows])
    expect(what, search(ws, bs, table), winner)


def test_finds_the_line():
    """Among 16 lines, it finds the one through all four points."""
    xs, ys = [1, 2, 3, 4], [3, 5, 7, 9]
    call(grid_search, xs, ys, [1, 2, 3, 4], [-1, 0, 1, 2], squared_loss).gives((2, 1))


def test_uses_the_loss():
    """It scores with the loss that it is given, called as loss(ys, preds)."""
    xs, ys = [5, 1, 3, 2, 1], [20, 2, 7, 6, 9]
    call(grid_search, xs, ys, [2], [2, 18, 10, 0, 4], too_low_costs_more).gives((2, 10))


def test_every_pair():
    """Every w is tried with every b, afresh in each call. Tuples work too."""
    expect_winner((4, 0), (-3, 5, 0), [[3, 4, 1], [2, 6, 5]], (4, 0))
    expect_winner((4, 0), (-3, 5, 0), [[3, 4, 5], [2, 6, 7]], (0, -3))
    expect_winner((4, 0), (-3, 5, 0), [[1, 4, 5], [2, 6, 7]], (4, -3))
    expect_winner((4, 0, -2), (-3, 5), [[2, 3], [4, 5], [6, 1]], (-2, 5))
    many = tuple(range(25))
    call(grid_search, (1,), (24,), many, (0,), squared_loss).gives((24, 0))
    call(grid_search, (1,), (24,), (0,), many, squared_loss).gives((0, 24))


def test_ties():
    """A tie goes to the earliest w in ws, and then to the earliest b in bs."""
    table = [[2, 3, 2, 4], [5, 1, 1, 1], [3, 2, 1, 2], [1, 1, 1, 3]]
    expect_winner([5, 3, 1, 4], [6, 8, 7, 9], table, (3, 8))


def test_negative_scores():
    """A score may be negative, and then it beats a score of 0."""
    expect_winner([1, 2], [3, 4, 5], [[4, -2, 1], [-7, -3, 5]], (2, 3))
    expect_winner([1, 2], [3, 4, 5], [[4, 0, 2], [3, -1, 5]], (2, 4))


def test_close_scores():
    """The lower score wins, however close the two are."""
    expect_winner([0.03125], [1.5, -0.25, 2], [[1.0000000000000002, 1.0, 3]], (0.03125, -0.25))
    expect_winner([0.03125], [1.5, -0.25, 2], [[2e-30, 3e-30, 1e-30]], (0.03125, 2))


def test_huge_scores():
    """It finds the best line even when every score is huge."""
    found = False
    with suppress(UnboundLocalError, TypeError):  # what a search raises if it kept no pair
        best = search([1, 2], [3, 4], [[1.79e308, 1.78e308], [1.76e308, 1.77e308]])
        found = best == (2, 3) and search([5], [6], [[sys.float_info.max]]) == (5, 6)
    require(found, "Every score was above 1e308, and the pair with the lowest was not returned.")


def largest_error(ys, preds):
    return max(y - pred for y, pred in pairs(ys, preds))


def count_preds_below_target(ys, preds):
    return sum(pred < y for y, pred in pairs(ys, preds))


@generated(cases=30)
def test_generated(draw):
    """It is right on many more grids, with other losses."""
    count = draw.count(1, 3)
    xs, ys = sequence(draw, count), sequence(draw, count)
    ws, bs = sequence(draw, draw.count(1, 3)), sequence(draw, draw.count(1, 3))
    # A count gives many ties, often at a score of 0.
    loss = count_preds_below_target if draw.chance() else draw.choice([squared_loss, largest_error])
    best = draw.reference(grid_search)(xs, ys, ws, bs, loss)
    call(grid_search, xs, ys, ws, bs, loss).gives(best)
