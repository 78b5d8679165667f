import math
from functools import reduce
from operator import add, mul

from ember.value import Value, backward_gradient
from ember_cli.kit.checks import call, expect, expect_slopes
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import draw_row


def product(knobs):
    return knobs[0] * knobs[1]


def test_product():
    """For a * b at [2, 7], the slopes are [7, 2]."""
    call(backward_gradient, product, [2.0, 7.0]).gives([7, 2])


def test_bends():
    """The slopes of a formula with bends match the measured ones."""

    def bent(knobs):
        a, b, c = knobs
        return (a * b).tanh() + a * c**3

    def plain(knobs):
        a, b, c = knobs
        return math.tanh(a * b) + a * c**3

    knobs = [0.5, -1.25, 2.0]
    slopes = call(backward_gradient, bent, knobs).result()
    expect_slopes(
        f"tanh(a * b) + a * c ** 3 at {knobs}", plain, {"knobs": knobs}, {"knobs": slopes}
    )


def test_equal_and_unused_knobs():
    """Equal knobs each get their own slope, and an unused knob gets 0."""
    call(backward_gradient, product, (3.0, 3.0, 5.0)).gives([3, 3, 0])


def test_slopes_come_from_backward():
    """f is called once, and its local slopes are taken at their word."""
    calls = []

    def claims_a_slope_of_10(knobs):
        calls.append(knobs)
        return Value(knobs[0].data, (knobs[0],), (10.0,))

    call(backward_gradient, claims_a_slope_of_10, [4.0, 1.0]).gives([10, 0])
    expect("the number of times that f was called", len(calls), 1)


@generated(cases=30)
def test_generated(draw):
    """It is right on many more formulas."""
    knobs = draw_row(draw, draw.count(1, 5))
    # Each term multiplies some of the knobs, which are given by their places.
    terms = [
        [draw.whole(0, len(knobs) - 1) for _ in range(draw.count(1, 3))]
        for _ in range(draw.count(1, 3))
    ]

    def formula(inputs):
        return reduce(add, (reduce(mul, (inputs[place] for place in term)) for term in terms))

    formula.__name__ = " + ".join(" * ".join("abcde"[place] for place in term) for term in terms)
    expected = draw.reference(backward_gradient)(formula, knobs)
    call(backward_gradient, formula, knobs).gives(expected)
