import math

from ember.value import Value
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import draw_number, expect_bend


def test_zero():
    """At 0, the height is 0 and the local slope is 1."""
    expect_bend(Value.tanh, math.tanh, 0.0)


def test_half():
    """At 0.5, the height is about 0.462 and the local slope about 0.786."""
    expect_bend(Value.tanh, math.tanh, 0.5)


def test_negative():
    """At -2, the height is negative but the local slope is positive."""
    expect_bend(Value.tanh, math.tanh, -2.0)


def test_far_from_zero():
    """At 1000 and -1000, the curve is flat at heights of 1 and -1."""
    expect_bend(Value.tanh, math.tanh, 1000.0)
    expect_bend(Value.tanh, math.tanh, -1000.0)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more numbers."""
    at = draw_number(draw) * draw.choice([1, 1, 1, 1 / 1024, 4, 500])
    expect_bend(Value.tanh, math.tanh, at, used=draw.chance())
