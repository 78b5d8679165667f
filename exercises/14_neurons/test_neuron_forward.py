import math
from random import Random

from ember.neurons import Neuron, identity
from ember.value import Value, topological_order
from ember_cli.kit.checks import call, expect, expect_slopes, require
from ember_cli.kit.generated import generated
from exercises.support.graph_checks import expect_value, require_value
from exercises.support.network_checks import Twins, set_knobs

WEIGHTS, BIAS, ROW = [0.5, -0.25, 0.75], -0.5, [1.5, 2.0, 1.25]


def make(weights, bias, activation=Value.tanh):
    return set_knobs(Neuron(len(weights), Random(0), activation), weights, bias)


def plain(weights, bias, inputs):
    return math.tanh(sum(w * x for w, x in zip(weights, inputs)) + bias)


def test_no_bend():
    """Unbent, weights 2 and -1 and bias 0.5 turn [3, 4] into 2.5."""
    output = call(make([2.0, -1.0], 0.5, identity).forward, [3.0, 4.0]).result()
    expect_value("forward([3, 4]) with weights [2, -1], bias 0.5 and no bend", output, 2.5)


def test_tanh():
    """With tanh, the whole total is bent, bias included."""
    output = call(make([2.0], -5.0).forward, (3.0,)).result()
    expect_value("forward([3]) with weights [2], bias -5 and tanh", output, math.tanh(1))


def test_relu():
    """A neuron that was given relu bends with relu."""
    neuron = make([1.0, -2.0], 3.0, Value.relu)
    for row, expected in ([4.0, 2.5], 2), ([1.0, 5.0], 0):
        what = f"forward({row}) with weights [1, -2], bias 3 and relu"
        expect_value(what, neuron.forward(row), expected)


def test_slopes():
    """backward reaches every weight, the bias, and inputs that are Values."""
    neuron, inputs = make(WEIGHTS, BIAS), [Value(x) for x in ROW]
    output = neuron.forward(inputs)
    require_value("the result of forward", output)
    output.backward()
    at = {"weights": WEIGHTS, "bias": BIAS, "inputs": ROW}
    grads = {
        "weights": [weight.grad for weight in neuron.weights],
        "bias": neuron.bias.grad,
        "inputs": [x.grad for x in inputs],
    }
    expect_slopes("backward on a tanh neuron's output", plain, at, grads)


def test_neuron_unchanged():
    """Using a neuron leaves its knobs as they were."""
    neuron = make(WEIGHTS, BIAS)
    before = neuron.parameters()
    neuron.forward(list(ROW))
    expect("the knobs after forward", [knob.data for knob in neuron.parameters()], [*WEIGHTS, BIAS])
    require(neuron.parameters() == before, "forward replaced a knob with another Value.")


@generated(cases=25)
def test_generated(draw):
    """It is right for many more neurons, and its graph reaches every knob."""
    count = draw.count(1, 5)
    twins = Twins(draw, Neuron, count, bends=[Value.tanh, Value.relu, identity])
    what, output, sources = twins.expect_forward(count)
    reached = draw.reference(topological_order)(output)
    require(
        set(sources) <= set(reached),
        f"The graph of {what} leaves out a knob, or an input that is a Value.",
    )
