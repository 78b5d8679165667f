from ember.basics import descend
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import sequence


def hill(knobs):
    return (3 - knobs[0]) ** 2


def valley(knobs):
    first, second, third = knobs
    return (first + 2 * second - 1) ** 2 + second * third


def cubed(knobs):
    return knobs[0] ** 3


def test_one_step():
    """On (3 - w) ** 2, one step at a rate of 0.25 goes from 0 to 1.5."""
    call(descend, hill, [0], 0.25, 1).gives([1.5], rel=1e-6)


def test_three_steps():
    """Each step measures the slope afresh: 1.5, then 2.25, then 2.625."""
    call(descend, hill, [0], 0.25, 3).gives([2.625], rel=1e-6)


def test_three_knobs():
    """All slopes are measured before any knob moves. A tuple works too."""
    call(descend, valley, (2, 1, -4), 0.1, 2).gives([1.24, 0.29, -4.12], rel=1e-6)


def test_no_steps():
    """With 0 steps, the result is a new list that equals start."""
    start = [5]
    knobs = call(descend, hill, start, 0.25, 0).gives([5])
    require(knobs is not start, "You returned start itself. Return a copy: list(start).")
    call(descend, hill, (5,), 0.25, 0).gives([5])


def test_every_step():
    """It takes every step, even if the loss rises or hardly changes."""
    call(descend, hill, [2], 1.5, 3).gives([11], rel=1e-6)
    call(descend, cubed, [0], 0.5, 4).gives([-2e-10], rel=1e-6, tol=0)


def sum_of_squares(knobs):
    return sum(knob * knob for knob in knobs)


def first_times_last(knobs):
    return knobs[0] * knobs[-1]


def square_of_mean(knobs):
    return (sum(knobs) / len(knobs)) ** 2


@generated(cases=30)
def test_generated(draw):
    """It is right on many more walks."""
    f = draw.choice([sum_of_squares, first_times_last, square_of_mean, sum])
    start = sequence(draw, draw.count(1, 5))
    rate, steps = draw.choice([0.1, 0.25, 0.5, 1]), draw.count(0)
    knobs = draw.reference(descend)(f, start, rate, steps)
    call(descend, f, start, rate, steps).gives(knobs, rel=1e-5, tol=1e-5)
