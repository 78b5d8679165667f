import math

from ember.looking import look_up
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated

CLOSE = {"rel": 1e-5, "tol": 1e-5}


def test_tie():
    """Two keys that match equally well give the plain average of their values."""
    call(look_up, [1], [[2], [2]], [[4], [8]]).gives([6], **CLOSE)


def test_bob():
    """Scores of 0, 4 and 0 gather nearly all of the middle value."""
    expected = (4 + 9 * math.exp(4) + 2) / (2 + math.exp(4))
    keys = [[2, 0, 0], [0, 2, 0], [0, 0, 2]]
    call(look_up, [0, 2, 0], keys, [[4], [9], [2]]).gives([expected], **CLOSE)


def test_longer_values():
    """A key's one weight serves every number of its value."""
    weight = math.e / (1 + math.e)
    gathered = call(look_up, [1, 2], [[0, 0], [3, -1]], [[10, 0], [20, 1]])
    gathered.gives([10 + 10 * weight, weight], **CLOSE)


def test_one_key():
    """A lone key gets all the weight, even if it matches badly."""
    call(look_up, [1, 1], [[-2, -1]], [[5, -3, 7]]).gives([5, -3, 7], **CLOSE)


@generated(cases=40)
def test_generated(draw):
    """It is right for many more queries, keys and values."""
    count, size, value_size = draw.count(1, 5), draw.count(1, 4), draw.count(1, 4)
    query = [number / 4 for number in draw.numbers(size)]
    keys = [draw.numbers(size) for _ in range(count)]
    values = [draw.numbers(value_size) for _ in range(count)]
    call(look_up, query, keys, values).gives(draw.reference(look_up)(query, keys, values), **CLOSE)
