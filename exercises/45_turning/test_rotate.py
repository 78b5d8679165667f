import numpy as np

from ember.rotary import rotate
from ember_cli.kit.checks import expect
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_example, expect_like_reference, expect_promises
from exercises.support.own_rule import expect_one_link
from exercises.support.tensor_inputs import small_shape


def test_quarter_turn():
    """After a quarter turn, the gradient 10, 20 has the share 20, -10."""
    expect_example(
        "rotate(x, a quarter turn)",
        lambda x: rotate(x, np.array([[np.pi / 2]])),
        at={"x": [[1, 3]]},
        gives=[[-3, 1]],
        grad=[[10, 20]],
        shares={"x": [[20, -10]]},
    )


def test_two_pairs():
    """Each pair's share depends on that pair's own angle."""
    expect_example(
        "rotate(x, [[0.6435, 0]])",
        lambda x: rotate(x, np.array([[np.arctan2(0.6, 0.8), 0]])),
        at={"x": [[5, 1, 10, 2]]},
        gives=[[-2, 1, 11, 2]],
        grad=[[10, 7, 5, 9]],
        shares={"x": [[11, 7, -2, 9]]},
    )


def test_one_link():
    """It is one operation, linked straight to x."""
    expect_one_link("rotate(x, [[1.0]])", lambda x: rotate(x, np.ones((1, 1))), [[1, 3]])


def test_promises():
    """It keeps the four promises, also when the angles are float64."""

    def by_one(x):
        return rotate(x, np.ones((x.shape[-2], x.shape[-1] // 2)))

    expect_promises("rotate(x, angles of 1)", by_one, grow=16, x=(2, 2, 4))


@generated(cases=14)
def test_generated(draw):
    """Results and shares are right for many more points and angles."""
    length, pairs = draw.count(1, 3), draw.count(1, 3)
    x = draw.array(*small_shape(draw, 0, 2, elements=4), length, 2 * pairs)
    angles = draw.array(length, pairs)
    given = angles.copy()
    expect_like_reference(
        draw,
        f"rotate(x, {angles.tolist()})",
        lambda x: rotate(x, given),
        lambda x: draw.reference(rotate)(x, angles),
        x=x,
    )
    expect("The angles, which should be left as they were", given, angles)
