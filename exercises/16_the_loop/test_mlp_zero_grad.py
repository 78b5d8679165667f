import math

from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from ember_cli.kit.values import show
from exercises.support.network_checks import draw_sizes, knobs_of, network, numbers_of


def used_network(sizes):
    model = network(sizes)
    for place, knob in enumerate(knobs_of(model)):
        knob.grad = place - 1.5
    return model


def expect_cleared(sizes):
    model = used_network(sizes)
    call(model.zero_grad).gives(None)
    grads = [knob.grad for knob in knobs_of(model)]
    expect(f"the grads after zero_grad, for the sizes {sizes}", grads, [0] * len(grads))


def test_one_neuron():
    """The grads of a neuron's two weights and its bias all become 0."""
    expect_cleared([2, 1])


def test_every_layer():
    """The grads of every layer become 0."""
    expect_cleared([2, 3, 2, 2])


def test_data_kept():
    """Every knob keeps its number."""
    model = used_network([2, 2, 1])
    before = numbers_of(model)
    model.zero_grad()
    expect("the knobs' data after zero_grad", numbers_of(model), before)


def test_same_values():
    """The knobs are still the same Values."""
    model = used_network([2, 2, 1])
    before = knobs_of(model)
    model.zero_grad()
    require(knobs_of(model) == before, "zero_grad replaced a knob with another Value.")


@generated(cases=20)
def test_generated(draw):
    """It clears many more networks, time after time."""
    sizes = draw_sizes(draw, most_layers=4)
    model = network(sizes)
    knobs = knobs_of(model)
    for turn in ("first", "second"):
        numbers, grads = draw.numbers(len(knobs)), draw.numbers(len(knobs))
        if draw.chance(0.2):
            grads[-1] = math.inf  # as a rate that is too large leaves it
        for knob, number, grad in zip(knobs, numbers, grads):
            knob.data, knob.grad = number, grad
        call(model.zero_grad).gives(None)
        what = f"after the {turn} zero_grad, for the sizes {sizes}"
        got = [knob.grad for knob in knobs]
        expect(f"the grads, which were {show(grads)}, {what}", got, [0] * len(knobs))
        expect(f"the knobs' data {what}", numbers_of(model), numbers)
        require(knobs_of(model) == knobs, f"A knob is another Value {what}.")
