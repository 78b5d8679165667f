import numpy as np

from ember.module import Parameter
from ember.optim import AdamW
from ember_cli.kit.checks import expect, expect_float32, expect_no_loop
from ember_cli.kit.generated import generated
from exercises.support.optimiser_twins import Twins


def knob(data, grad):
    parameter = Parameter(np.array(data))
    parameter.grad = None if grad is None else np.full_like(parameter.data, grad)
    return parameter


def test_one_weight():
    """With lr 0.01 and a decay of 3, a weight of 2 becomes 1.94."""
    weight = knob([2.0], grad=5)
    AdamW([weight], lr=0.01, weight_decay=3).decay_weights()
    expect("A weight of 2, with lr 0.01 and decay 3", weight.data, np.array([1.94]))


def test_towards_zero():
    """Every weight loses the same fraction, and no gradient changes."""
    table, row = knob([[8.0, -4.0, 0.0]], grad=7), knob([-12.0], grad=0)
    AdamW([table, row], lr=0.5, weight_decay=0.5).decay_weights()
    expect("[[8, -4, 0]], with lr 0.5 and decay 0.5", table.data, np.array([[6.0, -3.0, 0.0]]))
    expect("A second parameter, [-12], whose gradient is 0", row.data, np.array([-9.0]))
    expect("The first one's gradient afterwards", table.grad, np.full((1, 3), 7.0))


def test_skipped():
    """A parameter whose grad is None is skipped, but later ones are not."""
    idle, busy = knob([10.0], grad=None), knob([10.0], grad=1)
    AdamW([idle, busy], lr=0.1, weight_decay=2).decay_weights()
    expect("A weight of 10 whose grad is None", idle.data, np.array([10.0]))
    expect("The weight of 10 after it, with lr 0.1 and decay 2", busy.data, np.array([8.0]))


def test_whole_arrays():
    """It has no loop over elements, and float32 stays float32."""
    small, large = (knob(np.ones((size, size), np.float32), grad=1) for size in (2, 200))
    expect_no_loop(AdamW([small]).decay_weights, AdamW([large]).decay_weights)
    expect_float32("A float32 parameter's data after the decay", small.data)


@generated(cases=20)
def test_generated(draw):
    """It is right on many more weights, with any lr and decay."""
    lr, decay = draw.choice([0.001, 0.1, 0.5, 1]), draw.choice([0.01, 0.25, 1, 3, 0.0])
    twins = Twins(draw, AdamW, lr=lr, weight_decay=decay)
    for _ in range(draw.count(1, 2)):
        twins.step("decay_weights")
