import numpy as np

from ember.attention import causal_mask
from ember_cli.kit.checks import call, expect, expect_no_loop, require
from ember_cli.kit.generated import generated


def test_by_hand():
    """Of three positions, the first sees one, the next two, the last all."""
    call(causal_mask, 3).gives(np.array([[0, -np.inf, -np.inf], [0, 0, -np.inf], [0, 0, 0]]))


def test_one_position():
    """A single position may look at itself, and the mask holds floats."""
    mask = call(causal_mask, 1).gives(np.zeros((1, 1)))
    require(mask.dtype.kind == "f", f"The mask's dtype is {mask.dtype}, not a kind of float.")


def test_no_later_position():
    """Among eight positions, none can see a later one."""
    expected = [[0 if key <= query else -np.inf for key in range(8)] for query in range(8)]
    expect("causal_mask(8)", causal_mask(8), np.array(expected))


def test_no_loop():
    """There is no Python loop over positions."""
    expect_no_loop(lambda: causal_mask(2), lambda: causal_mask(200))


@generated(cases=24)
def test_generated(draw):
    """It is right for many more lengths."""
    length = draw.whole(1, 4 * draw.size**2)
    call(causal_mask, length).gives(draw.reference(causal_mask)(length))
