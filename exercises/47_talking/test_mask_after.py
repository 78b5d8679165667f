import numpy as np

from ember.caching import mask_after
from ember_cli.kit.checks import call, expect_no_loop, require
from ember_cli.kit.generated import generated
from exercises.support.talking import expect_no_large_table

HIDE = -np.inf


def expect_mask(old, new, rows):
    mask = call(mask_after, old, new).gives(np.array(rows, float))
    require(mask.dtype.kind == "f", f"The mask must hold floats, not {mask.dtype}.")


def test_small():
    """After 1 old position, the first of 2 new ones cannot see the second."""
    expect_mask(1, 2, [[0, 0, HIDE], [0, 0, 0]])


def test_one_new():
    """A single new position sees all the old ones, and itself."""
    expect_mask(3, 1, [[0, 0, 0, 0]])


def test_nothing_old():
    """With no old positions, it is the usual causal mask."""
    expect_mask(0, 3, [[0, HIDE, HIDE], [0, 0, HIDE], [0, 0, 0]])


def test_lean():
    """It has no loop, and builds no rows for the old positions."""
    expect_no_loop(lambda: mask_after(1, 2), lambda: mask_after(150, 150))
    expect_no_large_table(
        lambda: mask_after(400, 2),
        "mask_after(400, 2) built something far larger than its 2 rows.",
    )


@generated(cases=30)
def test_generated(draw):
    """It is right for many more counts."""
    old, new = draw.count(0), draw.count()
    expect_mask(old, new, draw.reference(mask_after)(old, new))
