from random import Random

from ember.neurons import MLP, identity
from ember.value import Value
from ember_cli.kit.checks import call, expect, expect_slopes, note
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import require_values
from exercises.support.network_checks import (
    Twins,
    draw_sizes,
    knobs_of,
    network,
    numbers_of,
    plain_outputs,
)


def outputs_of(model, row):
    outputs = call(model.forward, row).result()
    note(outputs)
    require_values("the result of MLP.forward", outputs, len(model.layers[-1].neurons))
    return outputs


def expect_outputs(sizes, row):
    model = network(sizes)
    expected = plain_outputs(sizes, numbers_of(model), row)
    got = [output.data for output in outputs_of(model, row)]
    expect(f"the outputs' data for {row}, from a network of sizes {sizes}", got, expected)


def test_xor():
    """The lesson's network gives -1, 1, 1 and -1 for the two switches."""
    model = MLP([2, 2, 1], Random(0), Value.relu)
    for knob, number in zip(knobs_of(model), [1, 1, 0, 1, 1, -1, 2, -4, -1]):
        knob.data = number
    got = [outputs_of(model, row)[0].data for row in ([0, 0], [0, 1], [1, 0], [1, 1])]
    expect("the answers for [0, 0], [0, 1], [1, 0] and [1, 1]", got, [-1, 1, 1, -1])


def test_one_layer():
    """A network of one layer returns that layer's outputs."""
    expect_outputs([3, 2], (0.5, -1.0, 2.0))


def test_three_layers():
    """The inputs pass through three layers of different sizes, in order."""
    expect_outputs([2, 4, 3, 2], [1.5, -0.5])


def test_slopes():
    """backward gets from the output to the knobs of every layer."""
    sizes, row = [2, 2, 1], [1.5, -0.5]
    model = network(sizes)
    outputs_of(model, row)[0].backward()
    expect_slopes(
        f"backward on the output of a network of sizes {sizes}",
        lambda knobs: plain_outputs(sizes, knobs, row)[0],
        {"knobs": numbers_of(model)},
        {"knobs": [knob.grad for knob in knobs_of(model)]},
    )


@generated(cases=15)
def test_generated(draw):
    """Its outputs and their slopes are right for many more networks."""
    sizes = draw_sizes(draw, most_layers=4)
    Twins(draw, MLP, sizes, bends=[Value.tanh, Value.relu, identity]).expect_forward(sizes[0])
