from ember.value import Value
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import draw_number, expect_bend


def corner(x):
    return max(0, x)


def test_positive():
    """4 stays 4, with the local slope 1."""
    expect_bend(Value.relu, corner, 4.0)


def test_negative():
    """-3 becomes 0, with the local slope 0 and self as its parent."""
    expect_bend(Value.relu, corner, -3.0)


def test_near_the_corner():
    """0.001 is kept, and -0.001 becomes 0."""
    expect_bend(Value.relu, corner, 0.001)
    expect_bend(Value.relu, corner, -0.001)


def test_corner():
    """At exactly 0, the local slope is 0."""
    expect_bend(Value.relu, corner, 0.0, slope=0)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more numbers, tiny and huge ones too."""
    at = draw_number(draw) * draw.choice([1, 1, 2**-32, 10**9])
    expect_bend(Value.relu, corner, at, slope=1 if at > 0 else 0, used=draw.chance())
