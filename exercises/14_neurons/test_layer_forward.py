import math
from random import Random

from ember.neurons import Layer, identity
from ember.value import Value
from ember_cli.kit.checks import call, expect, expect_slopes, note
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import require_values
from exercises.support.network_checks import Twins, set_knobs


def make(settings, activation=identity):
    """Each setting is a neuron's weights, and then its bias."""
    layer = Layer(len(settings[0]) - 1, len(settings), Random(0), activation)
    for neuron, (*weights, bias) in zip(layer.neurons, settings):
        set_knobs(neuron, weights, bias)
    return layer


def outputs_of(layer, inputs):
    outputs = call(layer.forward, inputs).result()
    note(outputs)
    require_values("the result of Layer.forward", outputs, len(layer.neurons))
    return outputs


def test_three_neurons():
    """Neurons for a + b, a - b and 2 * b + 1 turn [5, 3] into 8, 2 and 7."""
    outputs = outputs_of(make([(1, 1, 0), (1, -1, 0), (0, 2, 1)]), [5.0, 3.0])
    expect("the outputs' data for [5, 3]", [output.data for output in outputs], [8, 2, 7])


def test_one_neuron():
    """A layer of one neuron still returns a list."""
    outputs = outputs_of(make([(1, 2, 3, 4)]), (1.0, 0.5, -1.0))
    expect("the outputs' data for [1, 0.5, -1]", [output.data for output in outputs], [3])


def test_bent_once():
    """Each output is bent once, by its own neuron."""
    outputs = outputs_of(make([(2, -5), (-1, 1)], Value.tanh), [3.0])
    expected = [math.tanh(1), math.tanh(-2)]
    expect("the data of two tanh neurons' outputs", [output.data for output in outputs], expected)


def test_slopes():
    """backward gets from the outputs to the inputs."""
    a, b = Value(5.0), Value(3.0)
    first, second = outputs_of(make([(1, 2, 0), (3, -1, 1)]), [a, b])
    (first * second).backward()
    expect_slopes(
        "backward on the product of two outputs, a + 2 * b and 3 * a - b + 1",
        lambda a, b: (a + 2 * b) * (3 * a - b + 1),
        {"a": 5.0, "b": 3.0},
        {"a": a.grad, "b": b.grad},
    )


@generated(cases=20)
def test_generated(draw):
    """Its outputs and their slopes are right for many more layers."""
    input_count, output_count = draw.count(1, 3), draw.count(1, 4)
    Twins(draw, Layer, input_count, output_count).expect_forward(input_count)
