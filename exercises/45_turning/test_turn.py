import numpy as np

from ember.rotary import turn
from ember_cli.kit.checks import call, expect_float32, expect_no_loop, require
from ember_cli.kit.generated import generated
from exercises.support.tensor_inputs import small_shape

QUARTER = np.pi / 2
GENTLE = np.arctan2(0.6, 0.8)


def expect_turned(x, angles, turned):
    x = np.array(x, float)
    got = call(turn, x, np.array(angles, float)).gives(np.array(turned, float), tol=1e-9)
    require(not np.shares_memory(got, x), "The result should be a new array, and it is x itself.")


def test_one_point():
    """The angle with cosine 0.8 and sine 0.6 sends (5, 10) to (-2, 11)."""
    expect_turned([[5, 10]], [[GENTLE]], [[-2, 11]])


def test_two_pairs():
    """The row 1, 2, 3, 4 is the points (1, 3) and (2, 4), each with its angle."""
    expect_turned([[1, 2, 3, 4]], [[QUARTER, 0]], [[-3, 2, 1, 4]])


def test_positions():
    """Each position has its own angle, which every text of a batch uses."""
    x = [[[1, 0], [1, 0], [1, 0]], [[0, 2], [0, 2], [0, 2]]]
    turned = [[[1, 0], [0, 1], [0.8, -0.6]], [[0, 2], [-2, 0], [1.2, 1.6]]]
    expect_turned(x, [[0], [QUARTER], [-GENTLE]], turned)


def test_whole_arrays():
    """float32 stays float32, and there is no Python loop."""
    small, large = np.ones((1, 2, 4), np.float32), np.ones((40, 40, 80), np.float32)
    few, many = np.ones((2, 2)), np.ones((40, 40))
    expect_float32("Turning a float32 array", turn(small, few))
    expect_no_loop(lambda: turn(small, few), lambda: turn(large, many))


@generated(cases=25)
def test_generated(draw):
    """It is right for many more points, angles and batch axes."""
    length, pairs = draw.count(1, 3), draw.count(1, 3)
    x = draw.array(*small_shape(draw, 0, 3, elements=4), length, 2 * pairs)
    angles = draw.array(length, pairs) * draw.choice([1, 1, 100])
    expect_turned(x, angles, draw.reference(turn)(x, angles))
