import math

from ember.binary import sigmoid
from ember_cli.kit.generated import generated
from exercises.support.operations import expect_example, expect_like_reference, expect_promises
from exercises.support.own_rule import expect_one_link
from exercises.support.tensor_inputs import small_shape


def expect_sigmoid(x, gives, grad, shares):
    expect_example("sigmoid(x)", sigmoid, at={"x": x}, gives=gives, grad=grad, shares={"x": shares})


def test_small():
    """At the probabilities 0.5 and 0.9, a gradient of 10 becomes 2.5 and 0.9."""
    expect_sigmoid([0, math.log(9)], gives=[0.5, 0.9], grad=[10, 10], shares=[2.5, 0.9])


def test_places():
    """Each score's share comes from the gradient at its own place."""
    x = [[-math.log(4), 0], [0, math.log(4)]]
    expect_sigmoid(x, [[0.2, 0.5], [0.5, 0.8]], [[1, -4], [0, 100]], [[0.16, -1], [0, 16]])


def test_sure():
    """At 1000 and -1000 it is flat."""
    expect_sigmoid([1000, -1000], gives=[1, 0], grad=[3, 3], shares=[0, 0])


def test_one_link():
    """It is one operation, linked straight to x."""
    expect_one_link("sigmoid(x)", sigmoid, [1, -2])


def test_promises():
    """It keeps the four promises at the top of tensor.py."""
    expect_promises("sigmoid(x)", sigmoid, grow=40, x=(2, 3))


@generated(cases=18)
def test_generated(draw):
    """It is right on many more tensors, of any shape."""
    x = draw.array(*small_shape(draw, most=3, elements=12)) * draw.choice([1, 1, 4, 300])
    expect_like_reference(draw, "sigmoid(x)", sigmoid, draw.reference(sigmoid), tol=1e-8, x=x)
