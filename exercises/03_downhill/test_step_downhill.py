from ember.basics import step_downhill
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import sequence


def test_one_knob():
    """A knob at 1 with a slope of -4 moves to 2, at a rate of 0.25."""
    call(step_downhill, [1], [-4], 0.25).gives([2])


def test_own_slopes():
    """Each knob moves against its own slope. A slope of 0 leaves it alone."""
    call(step_downhill, [5, -2, 7], [30, -5, 0], 0.1).gives([2, -1.5, 7])


def test_tuples():
    """Tuples and equal knobs work too, and the result is still a list."""
    call(step_downhill, (1, 1, 1, 1), (2, -3, 2, 0.5), 2).gives([-3, 7, -3, 0])


def test_tiny_step():
    """A tiny step is not rounded away."""
    call(step_downhill, [0, 0], [3, -7], 1e-13).gives([-3e-13, 7e-13], tol=0)


def test_new_list():
    """The result is a new list, even when nothing moves."""
    knobs = [4, 9]
    moved = call(step_downhill, knobs, [0, 0], 0.5).gives([4, 9])
    require(moved is not knobs, "You returned the list that you were given. Build a new one.")


@generated(cases=40)
def test_generated(draw):
    """It is right for any number of knobs, even none."""
    count = draw.count(0)
    knobs, gradient, rate = sequence(draw, count), sequence(draw, count), draw.positive()
    moved = draw.reference(step_downhill)(knobs, gradient, rate)
    call(step_downhill, knobs, gradient, rate).gives(moved)
