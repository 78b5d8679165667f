import numpy as np

from ember.module import Parameter
from ember.optim import SGD
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.optimiser_twins import Twins


def push(optimizer, parameter, grad):
    parameter.grad = np.array(grad, parameter.data.dtype)
    return optimizer.update_velocity(parameter)


def test_steady_push():
    """With momentum 0.5, gradients of 4, 4, 4 give velocities 4, 6, 7."""
    knob = Parameter(np.array([1.0]))
    optimizer = SGD([knob], lr=0.1, momentum=0.5)
    for number, velocity in enumerate([4.0, 6.0, 7.0], start=1):
        got = push(optimizer, knob, [4])
        expect(f"The velocity after gradient {number} of 4, 4, 4", got, np.array([velocity]))


def test_stored():
    """Each element's new velocity is both stored and returned."""
    knob = Parameter(np.ones(3))
    optimizer = SGD([knob], lr=0.1, momentum=0.75)
    optimizer.velocities[knob] = np.array([8.0, -4.0, 12.0])
    what = "Momentum 0.75, old velocity [8, -4, 12], gradient [-7, 1, 0]"
    expected = np.array([-1.0, -2.0, 9.0])
    expect(f"{what}: what is returned", push(optimizer, knob, [-7, 1, 0]), expected)
    expect(f"{what}: what is stored", optimizer.velocities[knob], expected)


def test_separate():
    """Each parameter has a velocity of its own."""
    a, b = Parameter(np.ones(1)), Parameter(np.ones(1))
    optimizer = SGD([a, b], lr=0.1, momentum=0.25)
    push(optimizer, a, [8])
    expect("b's velocity after its first gradient, 3", push(optimizer, b, [3]), np.array([3.0]))
    expect("a's after 8 and 1, with momentum 0.25", push(optimizer, a, [1]), np.array([3.0]))


def test_parameter_unchanged():
    """The parameter's data and gradient are left as they were."""
    knob = Parameter(np.array([1.0, 2.0]))
    knob.grad = np.array([3.0, -5.0])
    optimizer = SGD([knob], lr=0.1, momentum=0.75)
    optimizer.update_velocity(knob)
    optimizer.update_velocity(knob)
    expect("data after two updates", knob.data, np.array([1.0, 2.0]))
    expect("grad after two updates", knob.grad, np.array([3.0, -5.0]))


def test_whole_arrays():
    """It has no loop over elements, and float32 stays float32."""
    small, large = (Parameter(np.ones((size, size), np.float32)) for size in (2, 200))
    optimizer = SGD([small, large], lr=0.1, momentum=0.9)
    expect_no_loop(
        lambda: push(optimizer, small, small.data), lambda: push(optimizer, large, large.data)
    )
    expect_float32("The velocity of a float32 parameter", push(optimizer, small, small.data))


@generated(cases=20)
def test_generated(draw):
    """It is right on many more runs of gradients, with any momentum."""
    twins = Twins(draw, SGD, lr=0.1, momentum=draw.choice([0.5, 0.25, 0.9, 0.99, 0.0]))
    for _ in range(draw.count(1, 4)):
        got, expected = twins.update("update_velocity")
        expect(f"{twins.story}\nWhat the last call returns", got, expected)
