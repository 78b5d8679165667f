from ember.value import Value, gradient_check
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.graph_checks import draw_row


def square_without_its_2(x):
    return Value(x.data**2, (x,), (x.data,))


def test_wrong_square():
    """A square that claims the slope 3 in place of 6 has the error 0.5."""

    def wrong_square(knobs):
        return square_without_its_2(knobs[0])

    call(gradient_check, wrong_square, [3.0]).gives([0.5], tol=1e-7)


def test_right_slopes():
    """A formula with right slopes has an error near 0 for every knob."""

    def right_formula(knobs):
        a, b, c = knobs
        return (a * b).tanh() + c.exp() * a

    call(gradient_check, right_formula, [0.5, -1.25, 2.0]).gives([0, 0, 0], tol=1e-7)


def test_one_wrong_knob():
    """Only the knob behind the wrong slope gets a large error."""

    def wrong_for_the_last(knobs):
        a, b, c = knobs
        return a * b + square_without_its_2(c) + c * -2

    call(gradient_check, wrong_for_the_last, (2.0, 5.0, -4.0)).gives([0, 0, 0.4], tol=1e-7)


def test_nudge():
    """With a nudge of 1, a cube at 2 measures 13 against backward's 12."""

    def cube(knobs):
        return knobs[0] ** 3

    call(gradient_check, cube, [2.0], nudge=1.0).gives([1 / 13])


@generated(cases=25)
def test_generated(draw):
    """It is right on many more formulas, with right and wrong slopes."""
    knobs = draw_row(draw, draw.count(1, 4))
    claims = [draw.choice([3 * knob**2, draw.number()]) for knob in knobs]
    nudge = draw.choice([{}, {"nudge": 0.5}, {"nudge": 2}, {"nudge": 0.01}])

    def formula(inputs):
        total = inputs[0] * inputs[-1]
        for x, claim in zip(inputs, claims):
            total = total + type(x)(x.data**3, (x,), (claim,))
        return total

    names = "abcd"[: len(knobs)]
    cubes = " + ".join(f"{name} ** 3" for name in names)
    formula.__name__ = f"<a * {names[-1]} + {cubes}, whose cubes claim the slopes {show(claims)}>"
    expected = draw.reference(gradient_check)(formula, knobs, **nudge)
    call(gradient_check, formula, knobs, **nudge).gives(expected, tol=1e-6)
