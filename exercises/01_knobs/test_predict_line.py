from ember.basics import predict_line
from ember_cli.kit.checks import call
from ember_cli.kit.generated import generated
from exercises.support.plain_inputs import number


def test_taxi():
    """A ride of 4 km, at 1.5 a km and 2 for getting in, costs 8."""
    call(predict_line, 4, 1.5, 2).gives(8)


def test_zero():
    """When x is 0 or w is 0, the prediction is b."""
    call(predict_line, 0, 2.5, 3).gives(3)
    call(predict_line, 7, 0, 5).gives(5)


def test_other_knobs():
    """The same x gets a new prediction when w or b changes."""
    call(predict_line, 4, 3, 0.5).gives(12.5)
    call(predict_line, 4, 3, 0).gives(12)


def test_negative():
    """Any of x, w and b may be negative, and so may the prediction."""
    call(predict_line, 3, -2, 1).gives(-5)
    call(predict_line, -2.5, 3, -4).gives(-11.5)
    call(predict_line, -3, -2, -1).gives(5)


def test_tiny_and_huge():
    """Tiny and huge predictions come back whole, with no rounding."""
    call(predict_line, 1.23456789e-20, 2, 3e-20).gives(5.46913578e-20, tol=0)
    call(predict_line, 3e20, 2e10, 5e29).gives(6.5e30)


@generated(cases=40)
def test_generated(draw):
    """It is right on many more lines."""
    x, w, b = number(draw), number(draw), number(draw)
    call(predict_line, x, w, b).gives(w * x + b)
