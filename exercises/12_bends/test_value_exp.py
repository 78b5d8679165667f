import math

from ember.value import Value
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import draw_number, expect_bend


def test_zero():
    """At 0, the height is 1 and so is the local slope."""
    expect_bend(Value.exp, math.exp, 0.0)


def test_two():
    """At 2, the height and the local slope are both about 7.389."""
    expect_bend(Value.exp, math.exp, 2.0)


def test_negative():
    """Below 0, the height and the local slope are small but positive."""
    expect_bend(Value.exp, math.exp, -1.5)


def test_large():
    """At 10, the height and the local slope are both about 22,026."""
    expect_bend(Value.exp, math.exp, 10.0)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more numbers."""
    at = draw_number(draw) * draw.choice([1, 1, 1 / 1024, 50])
    expect_bend(Value.exp, math.exp, at, used=draw.chance())
