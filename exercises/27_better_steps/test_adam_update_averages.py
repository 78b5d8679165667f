import numpy as np

from ember.module import Parameter
from ember.optim import Adam
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.optimiser_twins import Twins


def take_in(optimizer, parameter, grad):
    parameter.grad = np.array(grad, parameter.data.dtype)
    optimizer.update_averages(parameter)


def expect_memory(what, optimizer, parameter, m, v, t):
    expect(f"{what}: m, in means", optimizer.means[parameter], np.array(m))
    expect(f"{what}: v, in squares", optimizer.squares[parameter], np.array(v))
    expect(f"{what}: t, in counts", optimizer.counts[parameter], t)


def test_first_gradient():
    """A first gradient of 4 makes m 0.4, v 0.016 and t 1."""
    knob = Parameter(np.ones(1))
    optimizer = Adam([knob])
    take_in(optimizer, knob, [4])
    expect_memory("Betas (0.9, 0.999), gradient 4", optimizer, knob, [0.4], [0.016], 1)


def test_second_gradient():
    """The old averages fade, each by the beta that Adam was given for it."""
    knob = Parameter(np.ones(2))
    optimizer = Adam([knob], betas=(0.25, 0.75))
    take_in(optimizer, knob, [8, -4])
    take_in(optimizer, knob, [-6, 0])
    what = "Betas (0.25, 0.75), gradients [8, -4] and then [-6, 0]"
    expect_memory(what, optimizer, knob, [-3, -0.75], [21, 3], 2)


def test_others_left_alone():
    """Only this parameter's entries change, and not its data or gradient."""
    a, b = Parameter(np.array([7.0])), Parameter(np.array([2.0]))
    b.grad = np.array([5.0])
    optimizer = Adam([a, b])
    take_in(optimizer, a, [3])
    expect_memory("b, after an update of a", optimizer, b, [0], [0], 0)
    expect("a's data after the update", a.data, np.array([7.0]))
    expect("a's grad after the update", a.grad, np.array([3.0]))


def test_whole_arrays():
    """It has no loop over elements, and float32 stays float32."""
    small, large = (Parameter(np.ones((size, size), np.float32)) for size in (2, 200))
    optimizer = Adam([small, large])
    expect_no_loop(
        lambda: take_in(optimizer, small, small.data), lambda: take_in(optimizer, large, large.data)
    )
    expect_float32("m for a float32 parameter", optimizer.means[small])
    expect_float32("v for a float32 parameter", optimizer.squares[small])


@generated(cases=24)
def test_generated(draw):
    """It is right on many more runs of gradients, with any betas."""
    betas = draw.choice([0.5, 0.25, 0.9, 0.0]), draw.choice([0.5, 0.75, 0.999, 0.0])
    twins = Twins(draw, Adam, betas=betas)
    for _ in range(draw.count(1, 4)):
        twins.update("update_averages")
