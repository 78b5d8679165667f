from ember.value import Value
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import draw_number, expect_bend


def expect_power(base, exponent):
    expect_bend(Value.__pow__, lambda x: x**exponent, base, exponent)


def test_square():
    """3 squared is 9, with the local slope 6."""
    expect_power(3.0, 2)


def test_cube():
    """2 cubed is 8, with the local slope 12."""
    expect_power(2.0, 3)


def test_negative_base():
    """A negative number can be squared and cubed."""
    expect_power(-1.5, 2)
    expect_power(-1.5, 3)


def test_other_exponents():
    """The exponent may be a fraction, or negative."""
    expect_power(9.0, 0.5)
    expect_power(4.0, -1)


def test_zero():
    """At 0, a square has the slope 0, and a first power the slope 1."""
    expect_power(0.0, 2)
    expect_power(0.0, 1)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more powers."""
    base = draw_number(draw)
    exponents = [1, 2, 3, 4, 1.0, 3.0]
    if base != 0:
        exponents += [-1, -2, -3, -2.0]
    if base > 0:
        exponents += [0.5, 0.25, 1.5, 2.5, -0.5, -1.5]
    exponent = draw.choice(exponents)
    expect_bend(Value.__pow__, lambda x: x**exponent, base, exponent, used=draw.chance())
