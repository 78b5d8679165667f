import numpy as np

from ember.rotary import rotary_angles
from ember_cli.kit.checks import call, expect_no_loop, require
from ember_cli.kit.generated import generated


def expect_angles(positions, size, base, angles):
    made = call(rotary_angles, np.array(positions), size, base)
    got = made.gives(np.array(angles, float), rel=1e-6)
    require(got.dtype.kind == "f", f"The angles should be floats, and their dtype is {got.dtype}.")


def test_three_pairs():
    """With size 6 and base 1000, the speeds are 1, 0.1 and 0.01."""
    expect_angles([0, 1, 2], 6, 1000, [[0, 0, 0], [1, 0.1, 0.01], [2, 0.2, 0.02]])


def test_later_positions():
    """Positions need not start at 0, and angles may pass a whole turn."""
    expect_angles([40, 41], 8, 16, [[40, 20, 10, 5], [41, 20.5, 10.25, 5.125]])


def test_one_pair():
    """A lone pair turns by 1 for each position, whatever the base."""
    expect_angles([0, 1, 2], 2, 50.0, [[0], [1], [2]])


def test_whole_arrays():
    """There is no loop over positions or pairs."""
    few, many = np.arange(2), np.arange(200)
    expect_no_loop(lambda: rotary_angles(few, 4, 100.0), lambda: rotary_angles(many, 400, 100.0))


@generated(cases=30)
def test_generated(draw):
    """It is right for many more positions, sizes and bases."""
    start = draw.choice([0, 0, 3, 8000])
    positions = [start + draw.whole(0, 6) for _ in range(draw.count())]
    size, base = 2 * draw.count(), draw.choice([1, 2.5, 16, 100.0, 100_000.0])
    angles = draw.reference(rotary_angles)(np.array(positions), size, base)
    expect_angles(positions, size, base, angles)
