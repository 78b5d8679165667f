import numpy as np

from ember.module import Parameter
from ember.optim import SGD
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show


def knob(data, grad, dtype=np.float64):
    parameter = Parameter(np.array(data, dtype))
    parameter.grad = None if grad is None else np.array(grad, dtype)
    return parameter


def expect_data(what, parameter, expected):
    expect(what, parameter.data, np.array(expected, float))


def test_small():
    """At rate 0.1, knobs 2 and 5 with gradients -6 and 10 go to 2.6 and 4."""
    parameter = knob([2, 5], [-6, 10])
    SGD([parameter], lr=0.1).step()
    expect_data("[2, 5] with gradient [-6, 10], after a step at rate 0.1", parameter, [2.6, 4])


def test_several():
    """Every parameter moves, but one with no gradient is skipped."""
    first, unused, last = knob([[1, 2]], [[4, -8]]), knob([7], None), knob(3, 2)
    SGD([first, unused, last], lr=0.25).step()
    expect_data("[[1, 2]] with gradient [[4, -8]], at rate 0.25", first, [[0, 4]])
    expect_data("[7] with no gradient", unused, [7])
    expect_data("3 with gradient 2, at rate 0.25, after a parameter with none", last, 2.5)


def test_gradient_kept():
    """The gradient is left as it is, and each step reads the rate afresh."""
    parameter = knob([2, 5], [-6, 10])
    optimizer = SGD([parameter], lr=0.1)
    optimizer.step()
    expect("The gradient [-6, 10], after a step", parameter.grad, np.array([-6.0, 10.0]))
    optimizer.lr = 0.5
    optimizer.step()
    expect_data("[2, 5] with that gradient, after steps at rates 0.1 and 0.5", parameter, [5.6, -1])


def test_direction():
    """The step follows self.direction, which it asks once per parameter."""
    asked, uphill = [], np.array([20.0, -30.0])

    class Steered(SGD):
        def direction(self, parameter):
            asked.append(parameter)
            return uphill

    parameter = knob([2, 5], [1, 1])
    Steered([parameter, knob([7, 7], None)], lr=0.1).step()
    expect_data("[2, 5] at rate 0.1, when direction returns [20, -30]", parameter, [0, 8])
    expect("Calls of direction, for one parameter with a gradient and one without", len(asked), 1)


def test_lean():
    """float32 stays float32, and there is no loop over elements."""

    def step(shape):
        parameter = knob(np.ones(shape), np.ones(shape), np.float32)
        SGD([parameter], lr=0.1).step()
        return parameter.data

    expect_float32("A float32 parameter, after a step", step((2, 3)))
    expect_no_loop(lambda: step((2, 3)), lambda: step((150, 140)))


class Drifting(SGD):
    """Its direction is the gradient plus 1, so even a gradient of 0 moves a parameter."""

    def direction(self, parameter):
        return parameter.grad + 1


@generated(cases=24)
def test_generated(draw):
    """It is right on many more parameters, step after step."""
    drift, dtype = draw.whole(0, 1), draw.choice([np.float32, np.float64])
    arrays = [draw.array(*draw.shape(0, 2)) for _ in range(draw.count(1, 3))]
    parameters = [knob(array, None, dtype) for array in arrays]
    optimizer = (Drifting if drift else SGD)(parameters, lr=1.0)
    for step in (1, 2):
        optimizer.lr = rate = draw.choice([0.0, 0.25, 0.5, 1, 2.0])
        grads = [draw.array(*array.shape) * draw.choice([0, 1, 1, 100]) + 0.0 for array in arrays]
        grads = [None if draw.chance(0.25) else np.array(grad, dtype) for grad in grads]
        for parameter, grad in zip(parameters, grads):
            parameter.grad = None if grad is None else grad.copy()
        what = f"step {step}, at rate {rate}, with\ndata       {show(arrays)}"
        what += f"\nuphill     {show(grads)}" + ", to which direction adds 1" * drift
        optimizer.step()
        arrays = [
            array if grad is None else np.array(array - rate * (grad + drift))
            for array, grad in zip(arrays, grads)
        ]
        expect(f"The data after {what}", [each.data for each in parameters], arrays)
        expect(f"The grads after {what}", [each.grad for each in parameters], grads)
        kinds = [each.data.dtype.name for each in parameters]
        expect(f"The dtypes after {what}", kinds, [dtype.__name__] * len(arrays))
